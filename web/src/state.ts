// The state of the page: the fields of the address, and over them whatever is typed or edited but not yet set.
// The board and the views are drawn from both, so what is on the screen is what is counted and explained.

import { type Changes, changed, follow, hashOf, write } from "./address";
import { type Link, readLink, type Unread } from "./link";
import type { Draft, Square } from "./protocol";
import { fieldsOf, type Scene, sceneOf, withMoves } from "./scene";
import { redraw } from "./screen";
import { pieceOn, SQUARES } from "./squares";
import { ask, attempt, Refusal, unlessRefused } from "./workshop";

/** Each has the name of the field that it is to become. */
export interface Drafts {
  position?: { text: string } | { chess960: string } | { board: Draft } | undefined;
  depth?: string | undefined;
  set?: string | undefined;
  /** A move, which only Enter plays. */
  ply?: string | undefined;
  /** No draft itself, but what was chosen for the position that a draft has replaced. It comes back with that. */
  replaced?: { fen: string; chosen: Changes } | undefined;
}

export interface State {
  fields: URLSearchParams;
  drafts: Drafts;
  link: Link;
  unread: Unread[];
  view: NonNullable<Link["view"]>;
  scene: Scene | Refusal;
  depth: string;
  /** The bitboard, by its name or as a number in our order. */
  set: string | Refusal;
}

/** Of the drafts as the browser's history keeps them. */
const VERSION = 1;

export let state: State;

function stateOf(fields: URLSearchParams, drafts: Drafts): State {
  const [link, unread] = readLink(fields);
  const linked = attempt(() => sceneOf(withMoves(link.position ?? "startpos", link.moves ? [link.moves] : [])));
  const { position, set } = drafts;
  const typedSet = (typed: string): string =>
    ask("bitboard", { position: "startpos", set: "0", order: link.order ?? "a1", change: { typed } }).set;
  return {
    fields,
    drafts,
    link,
    unread,
    view: link.view ?? (link.topic ? "explore" : "count"),
    scene: position ? attempt(() => draftedScene(position, linked)) : linked,
    depth: drafts.depth ?? link.depth ?? "6",
    set: set === undefined ? (link.set ?? "white pawns") : attempt(() => typedSet(set)),
  };
}

function draftedScene(draft: NonNullable<Drafts["position"]>, linked: Scene | Refusal): Scene | Refusal {
  if ("chess960" in draft) return draft.chess960.trim() ? sceneOf(`960:${draft.chess960.trim()}`) : linked;
  const { fen, fault } = "board" in draft ? ask("edit", draft.board) : { fen: draft.text.trim(), fault: null };
  if (fen === null) return new Refusal(fault ?? "");
  // A position that has not changed keeps the moves that led to it.
  return fen === unlessRefused(linked)?.game.fen ? linked : sceneOf(fen);
}

/** What sets each draft that can be set. */
function settled(): Changes {
  const { drafts, scene, depth, set } = state;
  return {
    ...(drafts.position && !(scene instanceof Refusal) && fieldsOf(scene)),
    ...(drafts.depth?.trim() && { depth: depth.trim() }),
    ...(drafts.set !== undefined && !(set instanceof Refusal) && { set }),
  };
}

/** Where the piece that a topic is about has gone. An empty square stays where it is. */
function followed(square: Square, before: Scene, after: Scene): Square | null {
  const [from, to] = [before.game.drawing, after.game.drawing];
  const piece = pieceOn(from, square);
  if (!piece || piece === pieceOn(to, square)) return square;
  const [only, other] = SQUARES.filter((it) => pieceOn(to, it) === piece && pieceOn(from, it) !== piece);
  return other ? null : (only ?? null);
}

function chosenIn({ fields, scene }: State): Drafts["replaced"] {
  const fen = unlessRefused(scene)?.game.fen;
  const chosen = Object.fromEntries(["toggled", "move", "square", "slider"].map((key) => [key, fields.get(key)]));
  return fen ? { fen, chosen } : undefined;
}

/** What was chosen for one position does not hold for the next. */
function leftBehind({ link, scene, drafts: { replaced } }: State, next: State): Changes {
  const [before, after] = [unlessRefused(scene), unlessRefused(next.scene)];
  if (before?.game.fen === after?.game.fen) return {};
  if (replaced && replaced.fen === after?.game.fen) return replaced.chosen;
  const isFollowed = link.topic === "magic" || link.topic === "0x88";
  const square = isFollowed && link.square && before && after ? followed(link.square, before, after) : null;
  return { toggled: null, move: null, square, ...(!square && { slider: null }) };
}

function change(changes: Changes, typed: Drafts, isStep: boolean): void {
  const merged = { ...state.drafts, ...typed };
  const replaced = merged.position && !("position" in changes) ? (merged.replaced ?? chosenIn(state)) : undefined;
  const all = Object.entries({ ...merged, replaced });
  const drafts: Drafts = Object.fromEntries(all.filter(([key, it]) => it !== undefined && !(key in changes)));
  const next = stateOf(changed(state.fields, changes), drafts);
  state = stateOf(changed(state.fields, { ...leftBehind(state, next), ...changes }), drafts);
  write(state.fields, Object.keys(drafts).length ? JSON.stringify({ version: VERSION, drafts }) : null, isStep);
  redraw();
}

/** Draws the page now, and whenever the reader goes to another address. */
export function start(): void {
  follow((fields, beside) => {
    const { version, drafts } = JSON.parse(beside ?? "{}");
    state = stateOf(fields, version === VERSION ? drafts : {});
    redraw();
  });
}

/** Notes what the reader has typed or edited. `undefined` drops a draft. */
export function draft(typed: Drafts): void {
  change({}, typed, false);
}

/** Makes a change that is too small for a step of its own. */
export function adjust(changes: Changes): void {
  change(changes, {}, false);
}

/** Takes a step that Back undoes. The drafts are set with it. */
export function go(changes: Changes = {}, typed: Drafts = {}): void {
  change({ ...settled(), ...changes }, typed, true);
}

/** Where `go` would lead. */
export function linkTo(changes: Changes): string {
  return hashOf(changed(state.fields, { ...settled(), ...changes }));
}
