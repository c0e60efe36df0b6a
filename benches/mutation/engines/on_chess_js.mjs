// A UCI engine around the copy of chess.js in the folder that the argument names.
//
// The public methods write SAN and two FENs for each move, so it calls those that the library's own perft does.

import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";

const { Chess, DEFAULT_POSITION } = createRequire(resolve(process.argv[2], "package.json"))("chess.js");

/** @typedef {{ from: number, to: number, promotion?: string }} Move */

/** @type {(square: number) => string} */
const squareName = (square) => "abcdefgh"[square & 7] + (8 - (square >> 4));

/** @type {(move: Move) => string} */
const moveName = (move) => squareName(move.from) + squareName(move.to) + (move.promotion ?? "");

let board = new Chess();

/** @type {(depth: number) => void} */
function divide(depth) {
  const mover = board.turn();
  const lines = [];
  let total = 0;
  for (const move of board._moves({ legal: false })) {
    board._makeMove(move);
    if (!board._isKingAttacked(mover)) {
      const nodes = depth > 1 ? board.perft(depth - 1) : 1;
      lines.push(`${moveName(move)}: ${nodes}`);
      total += nodes;
    }
    board._undoMove();
  }
  console.log([...lines, "", `Nodes searched: ${total}`].join("\n"));
}

// Stops at a move that the generator does not list, as Stockfish does.
/** @type {(names: string[]) => void} */
function play(names) {
  for (const name of names) {
    const move = board._moves().find((/** @type {Move} */ move) => moveName(move) === name);
    if (!move) return;
    board._makeMove(move);
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const [command, moves] = line.trim().split(" moves ");
  const [verb, kind, ...rest] = command.split(" ");
  if (verb === "uci") console.log("uciok");
  else if (verb === "isready") console.log("readyok");
  else if (verb === "go" && kind === "perft") divide(Number(rest[0]));
  else if (verb === "quit") process.exit();
  else if (verb === "position") {
    board = new Chess(kind === "fen" ? rest.join(" ") : DEFAULT_POSITION);
    play(moves?.split(" ") ?? []);
  }
}
