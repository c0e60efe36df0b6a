// A UCI engine around the copy of kokopu in the folder that the argument names.
//
// The library has no unmake and no perft, so each move is played on a copy of the position.

import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";

import * as tracing from "./tracing.mjs";
import { serve } from "./uci.mjs";

const { Position } = createRequire(resolve(process.argv[2], "package.json"))("kokopu");

const SQUARES = [..."12345678"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));

// The test moves a piece and puts it back, so it is given a copy.
/** @type {(position: any) => string[]} */
function accepted(position) {
  const copy = new Position(position);
  return SQUARES.flatMap((from) =>
    SQUARES.flatMap((to) => {
      const move = from !== to && copy.isMoveLegal(from, to);
      if (!move) return [];
      const moves = move.status === "promotion" ? [..."qrbn"].map((piece) => move(piece)) : [move()];
      return moves.map((move) => copy.uci(move));
    }),
  );
}

/** @type {(position: any) => tracing.State} */
function state(position) {
  const { board, turn, castling, enPassant } = position._impl;
  const rights = [castling[0] & 0x80, castling[0] & 1, castling[1] & 0x80, castling[1] & 1];
  const file = "abcdefgh"[enPassant];
  const passant = file ? file + (turn ? 3 : 6) : "-";
  return {
    fen: tracing.fen((square) => "KkQqRrBbNnPp"[board[square]], turn ? "b" : "w", rights, passant),
    fields: { check: () => Number(position.isCheck()), accepted: () => accepted(position) },
  };
}

// The generator tests a move by code of its own, which moves the piece and puts it back.
/** @type {(position: any, ply: number) => object[]} */
function list(position, ply) {
  const moves = position.moves();
  if (tracing.ENABLED) tracing.listed(state(position), ply);
  return moves;
}

/** @type {(position: any, depth: number, ply: number) => number} */
function perft(position, depth, ply) {
  if (depth === 0) return 1;
  /** @type {object[]} */
  const moves = list(position, ply);
  if (depth === 1 && !tracing.ENABLED) return moves.length;
  return moves.map((move) => countBelow(position, move, depth, ply)).reduce((sum, nodes) => sum + nodes, 0);
}

/** @type {(position: any, move: object, depth: number, ply: number) => number} */
function countBelow(position, move, depth, ply) {
  const next = new Position(position);
  next.play(move);
  if (tracing.ENABLED) tracing.made(state(next), ply + 1, position.uci(move));
  return perft(next, depth - 1, ply + 1);
}

/** @type {(board: any, depth: number) => Iterable<[string, number]>} */
function* divide(board, depth) {
  for (const move of list(board, 0)) {
    const nodes = countBelow(board, move, depth, 0);
    yield [board.uci(move), nodes];
  }
}

await serve({
  readFen: (fen) => new Position(fen),
  moves: (board) => board.moves(),
  name: (board, move) => board.uci(move),
  make: (board, move) => board.play(move),
  divide,
  state,
});
