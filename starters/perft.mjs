// perft.mjs: lets perftwise talk to your move generator. Complete the five FILL INs.
//
// Build: nothing to do. The ending .mjs tells Node.js that the file uses `import`.
// Check: perftwise debug --engine perft.mjs
//
// If you have no generator yet, fill in 1 to 4 for the knights alone, and run this
// for the next step: perftwise course --engine perft.mjs
//
// With OPTIONAL 6 filled in, this checks the position after every move:
// perftwise trace --engine perft.mjs

import process from "node:process";
import { createInterface } from "node:readline";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

// FILL IN 1: your types. If you have them already, import them under these names.
class Position {
  // The pieces, the side to move, the castling rights and the en-passant square.
}

class Move {
  // The two squares, and the piece that a pawn promotes to.
}

// FILL IN 2: the position that a FEN describes. START shows the six fields.
/** @type {(fen: string) => Position} */
function readFen(fen) {
  throw new Error("fill in readFen");
}

// FILL IN 3: every legal move. Leave out those that leave the mover's king in check.
/** @type {(position: Position) => Move[]} */
function legalMoves(position) {
  throw new Error("fill in legalMoves");
}

// FILL IN 4: the move as UCI text: e2e4, e1g1 for castling, e7e8q for a promotion.
/** @type {(move: Move) => string} */
function moveText(move) {
  throw new Error("fill in moveText");
}

// FILL IN 5: the position after the move. Change a copy, with arrays of its own,
// because the other moves still need the original.
/** @type {(position: Position, move: Move) => Position} */
function makeMove(position, move) {
  throw new Error("fill in makeMove");
}

// OPTIONAL 6: the position as a FEN, for `perftwise trace`. The two counters may be
// left out. You may append fields, such as " key=HEX" for your hash key or " check=1".
/** @type {(position: Position) => string} */
function writeFen(position) {
  throw new Error("fill in writeFen");
}

// OPTIONAL 7: make and unmake. As they stand, these two work on copies.
// If your engine changes one position in place, delete makeMove and write:
//   in doMove:    yourMake(position, move); return position;
//   in undoMove:  yourUnmake(position, move);
// If your make returns something that your unmake needs, keep it on a stack.
/** @type {(position: Position, move: Move) => Position} */
function doMove(position, move) {
  return makeMove(position, move);
}

/** @type {(position: Position, move: Move) => void} */
function undoMove(position, move) {
  // The original was never changed.
}

// The rest is complete.

const TRACING = Boolean(process.env.PERFTWISE_TRACE); // `perftwise trace` sets it.

// Counts are BigInts, such as 1n, because a plain number is exact only up to 2 ** 53.
/** @type {(position: Position, depth: number, ply: number) => bigint} */
function perft(position, depth, ply) {
  if (depth === 0) return 1n;
  const moves = legalMoves(position);
  if (depth === 1 && !TRACING) return BigInt(moves.length); // Each counts 1, so none need be made.
  let nodes = 0n;
  for (const move of moves) nodes += descend(position, move, depth, ply);
  return nodes;
}

// Makes the move, counts the nodes below it, and takes it back.
/** @type {(position: Position, move: Move, depth: number, ply: number) => bigint} */
function descend(position, move, depth, ply) {
  const after = doMove(position, move);
  if (TRACING) console.log(`trace ${ply + 1} ${moveText(move)} ${writeFen(after)}`);
  const nodes = perft(after, depth - 1, ply + 1);
  undoMove(position, move);
  if (TRACING) console.log(`trace ${ply} undo ${writeFen(position)}`);
  return nodes;
}

// Prints each move's count, so that perftwise can follow the wrong one.
/** @type {(position: Position, depth: number) => void} */
function divide(position, depth) {
  if (TRACING) console.log(`trace 0 root ${writeFen(position)} depth=${depth}`);
  let total = depth === 0 ? 1n : 0n;
  for (const move of depth === 0 ? [] : legalMoves(position)) {
    const nodes = depth === 1 && !TRACING ? 1n : descend(position, move, depth, 0);
    console.log(`${moveText(move)}: ${nodes}`);
    total += nodes;
  }
  console.log(`\nNodes searched: ${total}`);
}

// Reads `position startpos` or `position fen FEN`, and any `moves` after it.
/** @type {(words: string[]) => Position} */
function setUp(words) {
  const end = words.includes("moves") ? words.indexOf("moves") : words.length;
  let position = readFen(words[1] === "fen" ? words.slice(2, end).join(" ") : START);
  for (const text of words.slice(end + 1)) {
    const found = legalMoves(position).find((move) => moveText(move) === text);
    if (found === undefined) {
      console.log(`info string ${text} is not among the legal moves`);
      break;
    }
    position = doMove(position, found);
  }
  return position;
}

// console.log keeps nothing in a buffer, so perftwise gets each answer without a flush.
let current = readFen(START);
for await (const input of createInterface({ input: process.stdin })) {
  const words = input.trim().split(/\s+/);
  const line = words.join(" ");
  if (line === "uci") console.log("id name My JavaScript generator\nuciok");
  else if (line === "isready") console.log("readyok");
  else if (line === "ucinewgame") current = readFen(START);
  else if (/^position (startpos|fen)\b/.test(line)) current = setUp(words);
  else if (/^go perft \d+$/.test(line)) divide(current, Number(words[2]));
  else if (line === "quit") break;
}
process.stdin.destroy(); // An open input would keep Node.js running after `quit`.
