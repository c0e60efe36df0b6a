// What the topics of Explore have in common.

import { get } from "../address";
import { SQUARES } from "../board/shapes";
import type { Child } from "../dom";
import type { Drawing, Square, Topic } from "../protocol";
import type { Scene } from "../scene";

/** A topic, as it stands for one position. */
export interface Exhibit {
  /** What the reader can play with. */
  controls: Child[];
  /** The workshop's page, if there is anything to explain. */
  page: Topic | null;
  /** For the board. */
  overlay?: Drawing | undefined;
}

export interface Subject {
  title: string;
  chapter: [page: string, title: string];
  show(scene: Scene): Exhibit;
}

/** The square that the reader has picked, on the board or from a menu. */
export function pickedSquare(): Square | undefined {
  return SQUARES.find((square) => square === get("square"));
}

export function pieceOn({ game }: Scene, square: Square): string {
  return game.drawing.pieces[SQUARES.indexOf(square)] ?? "";
}
