// Putting pieces on the board by hand. The workshop says which rights they allow, and whether they make a position.

import type { JSX } from "preact";
import { Button, Checkbox, Menu, type Option } from "../controls";
import type { Draft, Piece, Square } from "../protocol";
import { focus, redraw } from "../screen";
import { pieceOn, SQUARES } from "../squares";
import { draft, go, state } from "../state";
import { sentence } from "../words";
import { ask, catalogue } from "../workshop";
import { Grid } from "./grid";
import { PieceShape } from "./shapes";

const SIDES: Option[] = [
  ["white", "White"],
  ["black", "Black"],
];

/** What a press puts on a square. With nothing, it clears the square. */
let brush: Piece | null = "white pawn";

function Brush({ piece }: { piece: Piece | null }): JSX.Element {
  const name = piece ?? "eraser";
  const press = (): void => {
    brush = piece;
    redraw();
  };
  return (
    <Button press={press} class="piece" aria-label={name} title={name} aria-pressed={brush === piece}>
      {piece ? <PieceShape piece={piece} /> : "✕"}
    </Button>
  );
}

function close(isKept: boolean): void {
  if (isKept) go();
  else draft({ position: undefined });
  focus(document.getElementById("edit"));
}

/** `wanted` has the rights that the pieces do not allow just now, so that they come back with the pieces. */
export function Editor({ wanted }: { wanted: Draft }): JSX.Element {
  const { draft: allowed, drawing, fault, possibleRooks, possibleEnPassant } = ask("edit", wanted);
  const change = (changes: Partial<Draft>): void => draft({ position: { board: { ...wanted, ...changes } } });
  const put = (...changes: [Square | null, Piece | null][]): void => {
    const changed = new Map(changes);
    change({ pieces: SQUARES.map((it) => (changed.has(it) ? (changed.get(it) ?? null) : pieceOn(wanted, it))) });
  };
  const right = (rook: Square): JSX.Element => {
    const others = allowed.castlingRooks.filter((it) => it !== rook);
    const toggle = (isOn: boolean): void => change({ castlingRooks: isOn ? [...others, rook] : others });
    return <Checkbox key={rook} label={rook} isOn={allowed.castlingRooks.includes(rook)} toggle={toggle} />;
  };
  const clear = (): void => change({ pieces: SQUARES.map(() => null), castlingRooks: [], enPassant: null });
  return (
    <>
      <Grid
        name="editor"
        drawing={drawing}
        isFlipped={state.link.flip ?? false}
        look={(square) => ({ marks: [pieceOn(wanted, square) !== null && "mover"] })}
        press={(square) => put([square, pieceOn(wanted, square) === brush ? null : brush])}
        drop={(from, to) => put([from, null], [to, pieceOn(wanted, from)])}
      />
      <div class="palette">
        {[...catalogue.pieces.map(([piece]) => piece), null].map((piece) => (
          <Brush piece={piece} />
        ))}
      </div>
      <div class="row">
        <Button press={() => close(true)} isOff={fault !== null} class="primary">
          Done
        </Button>
        <Button press={() => close(false)}>Cancel</Button>
        <span class="gap" />
        <Button press={clear}>Clear the board</Button>
      </div>
      {fault && (
        <p class="notice bad" role="alert">
          {sentence(fault)}
        </p>
      )}
      <div class="row rights">
        <Menu label="To move" all={SIDES} chosen={allowed.sideToMove} choose={(sideToMove) => change({ sideToMove })} />
        <Menu
          label="En passant"
          all={[["", "none"], ...possibleEnPassant]}
          chosen={allowed.enPassant ?? ""}
          choose={(square) => change({ enPassant: square || null })}
        />
      </div>
      <div class="row rights">
        <Checkbox label="Chess960" isOn={allowed.isChess960} toggle={(isChess960) => change({ isChess960 })} />
        {possibleRooks.length > 0 && <span class="faint">Castling</span>}
        {possibleRooks.map(right)}
      </div>
    </>
  );
}
