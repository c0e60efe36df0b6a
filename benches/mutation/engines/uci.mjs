// The command loop that the adapters in JavaScript share.

import process from "node:process";
import { createInterface } from "node:readline";

import * as tracing from "./tracing.mjs";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/**
 * @template Board, Move
 * @typedef {object} Adapter
 * @property {(fen: string) => Board} readFen
 * @property {(board: Board) => Move[]} moves The legal moves.
 * @property {(board: Board, move: Move) => string} name
 * @property {(board: Board, move: Move) => void} make
 * @property {(board: Board, depth: number) => Iterable<[string, number]>} divide Each move's name and count.
 * @property {(board: Board) => tracing.State} state
 */

/** @type {(counts: Iterable<[string, number]>) => void} */
function print(counts) {
  const lines = [];
  let total = 0;
  for (const [name, nodes] of counts) {
    lines.push(`${name}: ${nodes}`);
    total += nodes;
  }
  console.log([...lines, "", `Nodes searched: ${total}`].join("\n"));
}

// Stops at a move that the generator does not list, as Stockfish does.
/** @type {<Board, Move>(adapter: Adapter<Board, Move>, board: Board, names: string[]) => void} */
function play(adapter, board, names) {
  for (const name of names) {
    const move = adapter.moves(board).find((move) => adapter.name(board, move) === name);
    if (!move) return;
    adapter.make(board, move);
  }
}

/** @type {<Board, Move>(adapter: Adapter<Board, Move>) => Promise<void>} */
export async function serve(adapter) {
  let board = adapter.readFen(START);
  for await (const line of createInterface({ input: process.stdin })) {
    const [command, moves] = line.trim().split(" moves ");
    const [verb, kind, ...rest] = command.split(" ");
    if (verb === "uci") console.log("uciok");
    else if (verb === "isready") console.log("readyok");
    else if (verb === "go" && kind === "perft") {
      if (tracing.ENABLED) tracing.root(adapter.state(board), Number(rest[0]));
      print(adapter.divide(board, Number(rest[0])));
    } else if (verb === "quit") process.exit();
    else if (verb === "position") {
      board = adapter.readFen(kind === "fen" ? rest.join(" ") : START);
      play(adapter, board, moves?.split(" ") ?? []);
    }
  }
}
