// A UCI engine around the copy of chess.js in the folder that the argument names.
//
// The public methods write SAN and two FENs for each move, so it calls those that the library's own perft does.

import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";

import * as tracing from "./tracing.mjs";
import { serve } from "./uci.mjs";

const { Chess } = createRequire(resolve(process.argv[2], "package.json"))("chess.js");

/** @typedef {{ from: number, to: number, promotion?: string }} Move */

/** @type {(square: number) => string} */
const squareName = (square) => "abcdefgh"[square & 7] + (8 - (square >> 4));

/** @type {(move: Move) => string} */
const moveName = (move) => squareName(move.from) + squareName(move.to) + (move.promotion ?? "");

/** @type {(board: any) => tracing.State} */
function state(board) {
  /** @type {(square: number) => string} */
  const letter = (square) => {
    const piece = board._board[square ^ 0x70];
    return piece?.color === "w" ? piece.type?.toUpperCase() : piece?.type;
  };
  const { w, b } = board._castling;
  const passant = board._epSquare >= 0 ? squareName(board._epSquare) : "-";
  const counters = [board._halfMoves, board._moveNumber];
  return {
    fen: tracing.fen(letter, board._turn, [w & 32, w & 64, b & 32, b & 64], passant, ...counters),
    fields: { key: () => board.hash(), check: () => Number(board.isCheck()) },
  };
}

// Stands in for the board in the library's perft. A move is printed once it has passed the test for check.
/** @type {(board: any, ply: number) => any} */
function traced(board, ply) {
  /** @type {Move} */
  let last;
  return {
    get _turn() {
      return board._turn;
    },
    _moves: (/** @type {object} */ options) => board._moves(options),
    _makeMove(/** @type {Move} */ move) {
      last = move;
      board._makeMove(move);
    },
    _isKingAttacked(/** @type {string} */ color) {
      const attacked = board._isKingAttacked(color);
      if (!attacked) tracing.made(state(board), ply + 1, moveName(last));
      return attacked;
    },
    _undoMove() {
      board._undoMove();
      tracing.undone(state(board), ply);
    },
    perft: (/** @type {number} */ depth) => board.perft.call(traced(board, ply + 1), depth),
  };
}

/** @type {(board: any, depth: number) => Iterable<[string, number]>} */
function* divide(board, depth) {
  const mover = board.turn();
  const root = tracing.ENABLED ? traced(board, 0) : board;
  for (const move of root._moves({ legal: false })) {
    root._makeMove(move);
    if (!root._isKingAttacked(mover)) yield [moveName(move), depth > 1 ? root.perft(depth - 1) : 1];
    root._undoMove();
  }
}

await serve({
  readFen: (fen) => new Chess(fen),
  moves: (board) => /** @type {Move[]} */ (board._moves()),
  name: (_, move) => moveName(move),
  make: (board, move) => board._makeMove(move),
  divide,
  state,
});
