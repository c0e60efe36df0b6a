// A UCI engine around the copy of kokopu in the folder that the argument names.
//
// The library has no unmake and no perft, so each move is played on a copy of the position.

import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";

import { serve } from "./uci.mjs";

const { Position } = createRequire(resolve(process.argv[2], "package.json"))("kokopu");

/** @type {(position: any, depth: number) => number} */
function perft(position, depth) {
  if (depth === 0) return 1;
  /** @type {object[]} */
  const moves = position.moves();
  if (depth === 1) return moves.length;
  return moves.map((move) => countBelow(position, move, depth)).reduce((sum, nodes) => sum + nodes, 0);
}

/** @type {(position: any, move: object, depth: number) => number} */
function countBelow(position, move, depth) {
  const next = new Position(position);
  next.play(move);
  return perft(next, depth - 1);
}

/** @type {(board: any, depth: number) => Iterable<[string, number]>} */
function* divide(board, depth) {
  for (const move of board.moves()) {
    const nodes = countBelow(board, move, depth);
    yield [board.uci(move), nodes];
  }
}

await serve({
  readFen: (fen) => new Position(fen),
  moves: (board) => board.moves(),
  name: (board, move) => board.uci(move),
  make: (board, move) => board.play(move),
  divide,
});
