// The trace lines that the adapters in JavaScript print if PERFTWISE_TRACE is set.

import process from "node:process";

export const ENABLED = Boolean(process.env.PERFTWISE_TRACE);

/** @typedef {Record<string, () => string | number | string[]>} Fields */

/**
 * @typedef {object} State
 * @property {string} fen The state as it is stored. Nothing is generated, made or put right.
 * @property {Fields} fields
 */

/** @type {(fields: Fields, wanted: (name: string) => boolean) => string} */
function written(fields, wanted) {
  let text = "";
  for (const name of Object.keys(fields).filter(wanted)) {
    try {
      text += ` ${name}=${fields[name]()}`;
    } catch {
      // The count would have gone on, so a field that fails on a damaged board is left out.
    }
  }
  return text;
}

/** @type {(state: State, depth: number) => void} */
export function root({ fen, fields }, depth) {
  console.log(`trace 0 root ${fen} depth=${depth}${written(fields, () => true)}`);
}

/** @type {(state: State, ply: number, move: string) => void} */
export function made({ fen, fields }, ply, move) {
  console.log(`trace ${ply} ${move} ${fen}${written(fields, (name) => name !== "accepted")}`);
}

/** @type {(state: State, ply: number) => void} */
export function listed({ fen }, ply) {
  console.log(`trace ${ply} listed ${fen}`);
}

/** @type {(state: State, ply: number) => void} */
export function undone({ fen, fields }, ply) {
  console.log(`trace ${ply} undo ${fen}${written(fields, (name) => name === "key")}`);
}

/**
 * @param {(square: number) => string | undefined} letter By 0x88 square, where a1 is 0.
 * @param {string} side
 * @param {number[]} rights In the order KQkq.
 * @param {string} passant
 * @param {number[]} counters
 */
export function fen(letter, side, rights, passant, ...counters) {
  const ranks = [7, 6, 5, 4, 3, 2, 1, 0].map((rank) =>
    [0, 1, 2, 3, 4, 5, 6, 7].map((file) => letter(16 * rank + file) ?? "1").join(""),
  );
  const board = ranks.join("/").replace(/1+/g, (run) => String(run.length));
  const castling = [..."KQkq"].filter((_, index) => rights[index]).join("") || "-";
  return [board, side, castling, passant, ...counters].map(String).join(" ");
}
