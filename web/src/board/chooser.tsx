// Typing, pasting or picking a position.

import type { JSX } from "preact";
import { Field, Form, idOf, Labelled, type Option, options, VERBATIM } from "../controls";
import { fieldsOf, sceneOf, withMoves } from "../scene";
import { draft, go, state } from "../state";
import { Prose, sentence } from "../words";
import { attempt, catalogue, Refusal, unlessRefused } from "../workshop";

const STANDARD: [string, string][] = [
  ["startpos", "Start position"],
  ["kiwipete", "Kiwipete"],
  ...[3, 4, 5, 6].map((number): [string, string] => [`position${number}`, `Position ${number}`]),
];
/** One past the workshop's limit, so a text that is cut off is refused. Much more would freeze the field. */
const MOST_CHARACTERS = 10_001;

/** A whole position replaces the old one, wherever the caret is. So does a FEN with a fault in it. */
function paste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text").trim().slice(0, MOST_CHARACTERS) ?? "";
  const isPosition = !/^moves/i.test(text) && !(attempt(() => sceneOf(text)) instanceof Refusal);
  if (!isPosition && text.split("/").length < 5) return;
  event.preventDefault();
  draft({ position: { text } });
}

function key(event: KeyboardEvent): void {
  if (event.key === "Escape") draft({ position: undefined });
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  set();
}

function set(): void {
  go();
  document.querySelector(".column .notice")?.scrollIntoView({ block: "nearest" });
}

export function Chooser(): JSX.Element {
  const { drafts, link, scene } = state;
  const game = unlessRefused(scene)?.game;
  const typed = drafts.position && "text" in drafts.position ? drafts.position.text : undefined;
  const number = drafts.position && "chess960" in drafts.position ? drafts.position.chess960 : undefined;
  const linked = drafts.position ? "" : withMoves(link.position ?? "startpos", link.moves ? [link.moves] : []);
  const text = typed ?? game?.fen ?? linked.slice(0, MOST_CHARACTERS);
  const rules = catalogue.rulePositions.map(([name, fen]): [string, string] => [fen, name]);
  const preset = [...STANDARD, ...rules].find(([it]) => it === game?.start && !game.played.length);
  const group = (label: string, all: Option[]): JSX.Element => <optgroup label={label}>{options(all)}</optgroup>;
  const deal = (): void => go(number?.trim() ? {} : fieldsOf(sceneOf(`960:${Math.floor(960 * Math.random())}`)));
  return (
    <>
      <Form submit={set} kind="position">
        <Labelled label="Position">
          <span class="growing" data-text={text}>
            <textarea
              id={idOf("Position")}
              rows={2}
              value={text}
              maxLength={MOST_CHARACTERS}
              placeholder="A FEN, a name, 960:N or a Lichess address"
              onInput={(event) => draft({ position: { text: event.currentTarget.value } })}
              onPaste={paste}
              onKeyDown={key}
              onFocus={(event) => typed === undefined && event.currentTarget.select()}
              {...VERBATIM}
            />
          </span>
        </Labelled>
        <button type="submit">Set</button>
      </Form>
      <div class="row">
        <select
          aria-label="Pick a position"
          value={preset?.[0] ?? ""}
          onChange={({ currentTarget: { value } }) => go(value ? fieldsOf(sceneOf(value)) : {})}
        >
          {options([["", "Pick one…"]])}
          {group("The standard six", STANDARD)}
          {group("One for each rule", rules)}
        </select>
        <Form submit={deal}>
          <Field
            label="Chess960"
            kind="short"
            placeholder="any"
            value={number ?? String(game?.chess960 ?? "")}
            drafts={(chess960) => ({ position: chess960 === undefined ? undefined : { chess960 } })}
          />
          <button type="submit">Deal</button>
        </Form>
      </div>
      {!!game?.notes.length && (
        <div class="notice" role="status">
          {game.notes.map((note) => (
            <Prose text={sentence(note)} />
          ))}
        </div>
      )}
    </>
  );
}
