// A magic look-up whose blockers can be toggled.

import type { JSX } from "preact";
import { Grid, type Look } from "../board/grid";
import { PieceShape } from "../board/shapes";
import { Button, Menu } from "../controls";
import { SLIDERS } from "../link";
import type { Game, Square } from "../protocol";
import type { Scene } from "../scene";
import { pieceOn, SQUARES } from "../squares";
import { adjust, state } from "../state";
import { ask } from "../workshop";
import type { Exhibit } from "./topic";

export function hasSlider({ drawing }: Game, square: Square): boolean {
  return /rook|bishop|queen/.test(pieceOn(drawing, square) ?? "");
}

/** The slider that has just moved, or else one that can move, or else any. */
function someSlider(game: Game): Square | undefined {
  const squares = [...game.played.slice(-1).map(({ to }) => to), ...game.legal.map(({ from }) => from), ...SQUARES];
  return squares.find((square) => hasSlider(game, square));
}

function step([name, value]: string[]): JSX.Element {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}

export function magic({ position, game }: Scene): Exhibit {
  const square = state.link.square ?? someSlider(game) ?? "d4";
  const piece = pieceOn(game.drawing, square);
  const slider = state.link.slider ?? SLIDERS.find((it) => piece?.endsWith(it)) ?? "rook";
  const toggled = state.link.toggled?.filter((it) => it !== square) ?? [];
  const lookUp = { position, slider, square, toggled };
  const { drawing, isImagined, mask, steps } = ask("magic", lookUp);
  const look = (it: Square): Look => ({
    marks: [mask.includes(it) && "in-mask", it === square && "slider", it === square && isImagined && "imagined"],
    content: it === square && isImagined && <PieceShape piece={`white ${slider}`} />,
  });
  const toggle = (pressed: Square): void =>
    adjust({ toggled: SQUARES.filter((it) => it !== square && toggled.includes(it) !== (it === pressed)).join(",") });
  const words = isImagined
    ? `The ${slider} on ${square} is imagined: ${piece ? `a ${piece} stands there` : "that square is empty"}.`
    : `This is the ${piece} on ${square}${piece?.endsWith(slider) ? "" : `, as it moves like a ${slider}`}.`;
  const controls = (
    <div class="pad">
      <Grid name="blockers" drawing={drawing} look={look} press={toggle} />
      <div class="stack">
        <div class="row">
          <Menu label="Slider" all={SLIDERS} chosen={slider} choose={(slider) => adjust({ slider, square })} />
          <Menu label="on" all={SQUARES.toSorted()} chosen={square} choose={(square) => adjust({ square })} />
        </div>
        <p id="slider" role="status">
          {words}
        </p>
        <dl class="steps" id="steps" aria-live="polite">
          {steps.map(step)}
        </dl>
        <p class="faint">
          Press a square to add or remove a blocker. Only those with a dashed frame, the mask, change the index.
        </p>
        <div class="row">
          <Button press={() => adjust({ toggled: null })} isOff={!toggled.length}>
            Restore the pieces
          </Button>
        </div>
      </div>
    </div>
  );
  return { controls, page: { magic: lookUp } };
}
