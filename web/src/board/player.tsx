// Playing moves on the board. The workshop judges each, and gives the reason against an illegal one.

import type { JSX } from "preact";
import { Button, Field, Form, Refused } from "../controls";
import type { Drawing, Ply, PositionText, Square } from "../protocol";
import { afterMove, atPly, fieldsOf, type Scene } from "../scene";
import { focus, redraw } from "../screen";
import { pieceOn } from "../squares";
import { adjust, draft, go, state } from "../state";
import { sentence } from "../words";
import { ask, attempt, Refusal, unlessRefused } from "../workshop";
import { focusGrid, Grid, type Look } from "./grid";
import { PieceShape } from "./shapes";

export interface PlayerProps {
  overlay: Drawing | undefined;
  onPick: (square: Square | null) => void;
}

/** A move that is begun. */
interface Hand {
  picked?: Square;
  promotions?: Ply[];
  refusal?: Refusal;
}

let hand: Hand = {};
/** The hand is empty again in any other position. */
let handFor: PositionText | undefined;

function hold(now: Hand): void {
  hand = now;
  redraw();
}

function play(scene: Scene, text: string): void {
  const after = attempt(() => {
    const plies = ask("play", { position: scene.position, text });
    return plies[0] && plies.length === 1 ? afterMove(scene, plies[0].uci) : plies;
  });
  if (after instanceof Refusal) {
    hold({ refusal: after });
  } else if (Array.isArray(after)) {
    hold({ promotions: after });
    focus(document.querySelector("#promotions button"));
  } else {
    go(fieldsOf(after), { ply: undefined });
  }
}

function Promotions({ scene, plies }: { scene: Scene; plies: Ply[] }): JSX.Element {
  const end = (uci?: string): void => {
    if (uci) play(scene, uci);
    else hold({});
    focusGrid("board");
  };
  return (
    <div class="row" id="promotions">
      Promote to
      {plies.map(({ uci, promotion }) => (
        <Button press={() => end(uci)} class="piece" aria-label={promotion ?? uci}>
          <PieceShape piece={promotion ?? ""} />
        </Button>
      ))}
      <Button press={end}>Cancel</Button>
    </div>
  );
}

/** The list is for the pointer. Undo does the same from the keyboard, without a stop for each move. */
function Line({ scene }: { scene: Scene | undefined }): JSX.Element {
  const item = ({ number, san }: Ply, index: number): JSX.Element => (
    <li>
      <Button press={() => scene && go(fieldsOf(atPly(scene, index + 1)))} tabIndex={-1}>
        {index === 0 || !number.endsWith("...") ? `${number}\u2009${san}` : san}
      </Button>
    </li>
  );
  return (
    <div class="line">
      {scene?.game.played.length ? (
        <ol aria-label="Moves played">{scene.game.played.map(item)}</ol>
      ) : (
        <p class="faint">No moves have been played.</p>
      )}
    </div>
  );
}

export function Player({ overlay, onPick }: PlayerProps): JSX.Element {
  const scene = unlessRefused(state.scene);
  if (scene?.position !== handFor) [hand, handFor] = [{}, scene?.position];
  const { picked, promotions, refusal } = hand;
  const [game, isFlipped] = [scene?.game, state.link.flip ?? false];
  const last = game?.played.at(-1);
  const shown = refusal?.drawing ?? overlay;

  const pick = (square: Square | null): void => {
    hold(square ? { picked: square } : {});
    onPick(square);
  };
  const press = (square: Square): void => {
    if (!scene) return;
    if (!picked || picked === square) {
      pick(!picked && pieceOn(scene.game.drawing, square) ? square : null);
      return;
    }
    // A press on another of one's own pieces picks that, unless it is a way to castle.
    const isIllegal =
      attempt(() => ask("play", { position: scene.position, text: picked + square })) instanceof Refusal;
    if (isIllegal && scene.game.movers.includes(square)) pick(square);
    else play(scene, picked + square);
  };
  const look = (square: Square): Look => ({
    marks: [
      !!game?.movers.includes(square) && "mover",
      square === picked && "picked",
      !!game?.legal.some(({ from, to }) => from === picked && to === square) && "target",
      !shown && (square === last?.from || square === last?.to) && "last-move",
    ],
  });
  const edit = (): void => {
    // Cancel leads back to the position that is on the screen now.
    go();
    if (scene) draft({ position: { board: ask("draft", scene.position) } });
    focusGrid("editor");
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the controls in it.
    <div class="stack" onKeyDown={({ key }) => key === "Escape" && pick(null)}>
      <Grid
        name="board"
        drawing={shown ?? game?.drawing}
        isFlipped={isFlipped}
        look={look}
        press={press}
        drop={(from, to) => (from === to ? press(from) : scene && to && play(scene, from + to))}
      >
        {state.scene instanceof Refusal && <Refused refusal={state.scene} />}
      </Grid>
      <p class="status" role="status">
        {game ? sentence(game.status) : "No position."}
      </p>
      {scene && promotions && <Promotions scene={scene} plies={promotions} />}
      <div class="row">
        <Form submit={() => scene && state.drafts.ply?.trim() && play(scene, state.drafts.ply)}>
          <Field
            label="Move"
            kind="move"
            placeholder="Nf3"
            value={state.drafts.ply ?? ""}
            drafts={(ply) => ({ ply })}
          />
        </Form>
        <span class="gap" />
        <Button press={() => scene && go(fieldsOf(atPly(scene, -1)))} isOff={!last}>
          Undo
        </Button>
        <Button press={() => adjust({ flip: isFlipped ? null : "1" })}>Flip</Button>
        <Button press={edit} isOff={!scene} id="edit">
          Edit
        </Button>
      </div>
      {refusal && <Refused refusal={refusal} />}
      <Line scene={scene} />
    </div>
  );
}
