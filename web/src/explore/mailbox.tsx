// The position in an array of 128, and where the steps from one square land.

import type { JSX } from "preact";
import { navigable } from "../board/grid";
import { PieceShape } from "../board/shapes";
import { Button, Menu } from "../controls";
import { STEPPERS } from "../link";
import type { Entry } from "../protocol";
import type { Scene } from "../scene";
import { pieceOn, SQUARES } from "../squares";
import { adjust, state } from "../state";
import { ask } from "../workshop";
import type { Exhibit } from "./topic";

export function mailbox({ position, game }: Scene): Exhibit {
  const from = state.link.square ?? game.movers.findLast((it) => pieceOn(game.drawing, it)?.endsWith("knight")) ?? "g1";
  const stepper = state.link.piece ?? "knight";
  const cell = ({ square, piece, step }: Entry, index: number): JSX.Element => {
    const number = index.toString(16).padStart(2, "0");
    const content = (
      <>
        {piece && <PieceShape piece={piece} />}
        <small>{number}</small>
        {step && <b>{step > 0 ? `+${step}` : `−${-step}`}</b>}
      </>
    );
    if (!square) return <div class={step ? "off reached" : "off"}>{content}</div>;
    return (
      <Button
        press={() => adjust({ square })}
        id={`entry-${square}`}
        class={step ? "reached" : ""}
        aria-label={[square, `0x${number}`, piece, step && `reached by ${step}`].filter(Boolean).join(", ")}
        aria-pressed={square === from}
        tabIndex={square === from ? 0 : -1}
      >
        {content}
      </Button>
    );
  };
  const cells = ask("mailbox", { position, square: from, piece: stepper }).map(cell);
  const ranks = Array.from({ length: 8 }, (_, rank) => cells.slice(16 * rank, 16 * rank + 16));
  const controls = (
    <>
      <div class="row">
        <Menu label="Steps of a" all={STEPPERS} chosen={stepper} choose={(piece) => adjust({ piece })} />
        <Menu label="from" all={SQUARES.toSorted()} chosen={from} choose={(square) => adjust({ square })} />
        <span class="faint">
          The hatched half is off the board. Squares are numbered in hexadecimal, and steps in decimal: +16 is 0x10.
        </span>
      </div>
      <div class="scroller">
        <div class="mailbox" {...navigable("The 0x88 array")}>
          {ranks.toReversed().flat()}
        </div>
      </div>
    </>
  );
  return { controls, page: { mailbox: { square: from } } };
}
