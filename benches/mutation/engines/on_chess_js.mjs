// A UCI engine around the copy of chess.js in the folder that the argument names.
//
// The public methods write SAN and two FENs for each move, so it calls those that the library's own perft does.

import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";

import { serve } from "./uci.mjs";

const { Chess } = createRequire(resolve(process.argv[2], "package.json"))("chess.js");

/** @typedef {{ from: number, to: number, promotion?: string }} Move */

/** @type {(square: number) => string} */
const squareName = (square) => "abcdefgh"[square & 7] + (8 - (square >> 4));

/** @type {(move: Move) => string} */
const moveName = (move) => squareName(move.from) + squareName(move.to) + (move.promotion ?? "");

/** @type {(board: any, depth: number) => Iterable<[string, number]>} */
function* divide(board, depth) {
  const mover = board.turn();
  for (const move of board._moves({ legal: false })) {
    board._makeMove(move);
    if (!board._isKingAttacked(mover)) yield [moveName(move), depth > 1 ? board.perft(depth - 1) : 1];
    board._undoMove();
  }
}

await serve({
  readFen: (fen) => new Chess(fen),
  moves: (board) => /** @type {Move[]} */ (board._moves()),
  name: (_, move) => moveName(move),
  make: (board, move) => board._makeMove(move),
  divide,
});
