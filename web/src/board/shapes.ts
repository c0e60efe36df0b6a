// The workshop's drawings, as elements. It puts no text of the reader's into them.

import { make } from "../dom";
import type { Drawing, Piece } from "../protocol";
import { catalogue } from "../workshop";

export function svg(shapes: string, size: number): Element {
  const spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"';
  const source = `<svg ${spaces} viewBox="0 0 ${size} ${size}" aria-hidden="true">${shapes}</svg>`;
  return new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
}

export function pieceShape(piece: Piece): Element {
  return svg(catalogue.pieces.find(([name]) => name === piece)?.[1] ?? "", 100);
}

const FILES = [..."abcdefgh"];
const RANKS = [..."12345678"];
/** In the order of the workshop's lists. */
export const SQUARES = RANKS.flatMap((rank) => FILES.map((file) => file + rank));

/** Row by row, as the reader sees them. */
export function squaresInView(isFlipped: boolean): string[] {
  const squares = RANKS.toReversed().flatMap((rank) => FILES.map((file) => file + rank));
  return isFlipped ? squares.toReversed() : squares;
}

/** The names of the ranks and the files, to stand beside a board. */
export function margins(isFlipped: boolean): HTMLElement[] {
  const strip = (kind: string, names: string[]): HTMLElement =>
    make("div", { class: kind, "aria-hidden": "true" }, ...names.map((name) => make("span", {}, name)));
  return [
    strip("ranks", isFlipped ? RANKS : RANKS.toReversed()),
    strip("files", isFlipped ? FILES.toReversed() : FILES),
  ];
}

/** A board that is only looked at. */
export function diagram({ title, shapes, description }: Drawing): HTMLElement {
  const surface = make("div", { class: "surface", role: "img", "aria-label": description }, svg(shapes, 800));
  return make(
    "figure",
    {},
    title && make("figcaption", {}, title),
    make("div", { class: "board" }, surface, ...margins(false)),
  );
}
