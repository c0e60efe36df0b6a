// Putting pieces on the board by hand. The workshop says which rights they allow, and whether they make a position.

import { get } from "../address";
import { button, checkbox, menu, type Option } from "../controls";
import { fill, make, row, sentence } from "../dom";
import type { Draft, Edited, Piece, PositionText, Square } from "../protocol";
import { ask, catalogue } from "../workshop";
import { draggable } from "./drag";
import { Grid } from "./grid";
import { pieceShape, SQUARES } from "./shapes";

export class Editor {
  readonly element = make("div", { class: "stack" });
  private readonly grid = new Grid("editor", (square) => this.press(square));
  private readonly controls = make("div", { class: "stack" });
  /** With the rights that the pieces do not allow just now, so that they come back with the pieces. */
  private wanted: Draft;
  private edited: Edited;
  /** What a press puts on a square. With nothing, it clears the square. */
  private brush: Piece | null = "white pawn";

  /** `close` gets the new FEN, unless the edit is cancelled. */
  constructor(
    position: PositionText,
    private readonly close: (fen: string | null) => void,
  ) {
    this.wanted = ask("draft", position);
    this.edited = ask("edit", this.wanted);
    draggable(this.grid, (from, to) => this.put([from, null], [to, this.pieceOn(from)]));
    this.element.append(this.grid.element, this.controls);
    this.show();
  }

  focus(): void {
    this.grid.focus();
  }

  private pieceOn(square: Square): Piece | null {
    return this.edited.draft.pieces[SQUARES.indexOf(square)] ?? null;
  }

  private press(square: Square): void {
    this.put([square, this.pieceOn(square) === this.brush ? null : this.brush]);
  }

  private put(...changes: [Square | null, Piece | null][]): void {
    const changed = new Map(changes);
    this.change({ pieces: SQUARES.map((it) => (changed.has(it) ? (changed.get(it) ?? null) : this.pieceOn(it))) });
  }

  private change(changes: Partial<Draft>): void {
    this.wanted = { ...this.wanted, ...changes };
    this.edited = ask("edit", this.wanted);
    this.show();
  }

  private show(): void {
    const { draft, drawing, fen, fault, possibleRooks, possibleEnPassant } = this.edited;
    this.grid.show(drawing, get("flip") !== null, (square) => ({ marks: [this.pieceOn(square) !== null && "mover"] }));
    const right = (rook: Square): HTMLElement =>
      checkbox(rook, draft.castlingRooks.includes(rook), (isOn) => {
        const others = draft.castlingRooks.filter((it) => it !== rook);
        this.change({ castlingRooks: isOn ? [...others, rook] : others });
      });
    const sides: Option[] = [
      ["white", "White"],
      ["black", "Black"],
    ];
    fill(
      this.controls,
      make(
        "div",
        { class: "palette" },
        ...catalogue.pieces.map(([piece]) => this.brushButton(piece)),
        this.brushButton(null),
      ),
      row(
        menu("To move", sides, draft.sideToMove, (sideToMove) => this.change({ sideToMove })),
        menu("En passant", [["", "none"], ...possibleEnPassant], draft.enPassant ?? "", (it) =>
          this.change({ enPassant: it || null }),
        ),
      ),
      row(
        checkbox("Chess960", draft.isChess960, (isChess960) => this.change({ isChess960 })),
        possibleRooks.length > 0 && make("span", { class: "faint" }, "Castling"),
        ...possibleRooks.map(right),
      ),
      fault && make("p", { class: "notice bad", role: "alert" }, sentence(fault)),
      row(
        button("Done", () => fen && this.close(fen), { class: "primary", "aria-disabled": String(!fen) }),
        button("Cancel", () => this.close(null)),
        make("span", { class: "gap" }),
        button("Clear the board", () =>
          this.change({ pieces: SQUARES.map(() => null), castlingRooks: [], enPassant: null }),
        ),
      ),
    );
  }

  private brushButton(piece: Piece | null): HTMLElement {
    const name = piece ?? "eraser";
    const click = (): void => {
      this.brush = piece;
      this.show();
    };
    const state = { "aria-label": name, title: name, "aria-pressed": String(this.brush === piece) };
    const id = `brush-${name.replace(" ", "-")}`;
    return make("button", { type: "button", class: "piece", id, click, ...state }, piece ? pieceShape(piece) : "✕");
  }
}
