// A UCI engine around the copy of kokopu in the folder that the argument names.
//
// The library has no unmake and no perft, so each move is played on a copy of the position.

import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";

const { Position } = createRequire(resolve(process.argv[2], "package.json"))("kokopu");

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

let board = new Position(START);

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

/** @type {(depth: number) => void} */
function divide(depth) {
  const lines = [];
  let total = 0;
  for (const move of board.moves()) {
    const nodes = countBelow(board, move, depth);
    lines.push(`${board.uci(move)}: ${nodes}`);
    total += nodes;
  }
  console.log([...lines, "", `Nodes searched: ${total}`].join("\n"));
}

// Stops at a move that the generator does not list, as Stockfish does.
/** @type {(names: string[]) => void} */
function play(names) {
  for (const name of names) {
    const move = board.moves().find((/** @type {object} */ move) => board.uci(move) === name);
    if (!move) return;
    board.play(move);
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
    board = new Position(kind === "fen" ? rest.join(" ") : START);
    play(moves?.split(" ") ?? []);
  }
}
