import type { Drawing, Piece, Square } from "./protocol";

export const FILES = [..."abcdefgh"];
export const RANKS = [..."12345678"];
/** In the order of the workshop's lists. */
export const SQUARES = RANKS.flatMap((rank) => FILES.map((file) => file + rank));

export function pieceOn({ pieces }: Pick<Drawing, "pieces">, square: Square): Piece | null {
  return pieces[SQUARES.indexOf(square)] ?? null;
}
