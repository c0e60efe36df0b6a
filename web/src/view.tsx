// What the three views have in common.

import type { ComponentChild, JSX } from "preact";
import type { Drawing, Square } from "./protocol";
import type { Scene } from "./scene";

/** There is no scene while the position cannot be read. */
export interface View {
  title: string;
  /** Starts and stops its workers. It is called before each redraw, whichever view is shown. */
  prepare?(isShown: boolean, scene: Scene | undefined): void;
  /** The overlay is for the board. */
  show(scene: Scene | undefined): { content: ComponentChild; overlay?: Drawing | undefined };
  /** Hears that a piece on the board was picked, or let go. */
  pick?(square: Square | null, scene: Scene): void;
  /** Whether the reader is to be asked before the page is left. */
  hasWorkToLose?(): boolean;
}

export function NoPosition(): JSX.Element {
  return <p class="notice">There is no position on the board. Correct it, or pick another.</p>;
}
