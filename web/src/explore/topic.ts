// What the topics of Explore have in common.

import type { ComponentChild } from "preact";
import type { Drawing, Topic } from "../protocol";

/** A topic, as it stands for one position. */
export interface Exhibit {
  /** What the reader can play with. */
  controls: ComponentChild;
  /** The workshop's page, if there is anything to explain. */
  page: Topic | null;
  /** For the board. */
  overlay?: Drawing | undefined;
}
