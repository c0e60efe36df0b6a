// What the reader has pasted, kept for as long as the tab lives. So a reload loses nothing.

import type { Paste, PositionText } from "../protocol";

const KEY = "perftwise-pastes";
const VERSION = 1;

export interface Saved {
  pastes: Paste[];
  /** Whether the reader has asked for the verdict before the evidence was complete. */
  isOver: boolean;
  trace: string | null;
  /** What was on the board before the first paste. */
  board: PositionText | null;
  /** What is in the box. */
  typed: string;
}

export const NOTHING: Saved = { pastes: [], isOver: false, trace: null, board: null, typed: "" };

export function restore(): Saved {
  try {
    const { version, ...saved } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    return version === VERSION ? saved : NOTHING;
  } catch {
    return NOTHING;
  }
}

/** It fails if the browser forbids storage, or a trace is too large for it. */
export function save(saved: Saved): boolean {
  try {
    // What is old must not come back in place of what could not be saved.
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...saved }));
    return true;
  } catch {
    return !saved.pastes.length && !saved.trace && !saved.typed;
  }
}
