// Which counts run, and which are kept.
//
// A short count follows the screen: it starts by itself, and is dropped for the next. A long one starts only with a
// press, and then goes on until it ends or the reader stops it, whatever else is on the screen.

import type { Order } from "../protocol";
import type { Scene } from "../scene";
import { redraw } from "../screen";
import { Run } from "./run";

/** A tree of some seconds is counted without asking. So a link cannot keep someone's cores busy. */
const SHORT_NODES = 1e10;
/** On a slow machine a smaller tree is long too, once it has taken so many seconds. */
const SHORT_SECONDS = 3;
/** A result that took so many seconds is not dropped without a question. */
const DEAR_SECONDS = 20;
/** So many short counts are kept, for the way back up the tree. */
const MOST_KEPT = 100;

/** A count, and the moves that led to its position. */
export interface Wanted {
  order: Order;
  scene: Scene;
}

const runs = new Map<string, Run>();
/** Those that a press has started, and whose end the reader has not yet seen. */
const asked = new Map<Run, Scene>();
let onScreen: Run | undefined;

/** The means make no difference to the result. */
function keyOf({ position, depth, statistics }: Order): string {
  return JSON.stringify([position, depth, statistics]);
}

function isLong(run: Run): boolean {
  return asked.has(run) && (!run.plan || run.plan.nodes > SHORT_NODES || run.seconds > SHORT_SECONDS);
}

function begin(order: Order, mostNodes: number): Run {
  const run = new Run(order, mostNodes, redraw);
  runs.delete(keyOf(order));
  runs.set(keyOf(order), run);
  const spare = [...runs].filter(([, it]) => !asked.has(it) && it.seconds < SHORT_SECONDS);
  for (const [key] of spare.slice(0, -MOST_KEPT)) runs.delete(key);
  return run;
}

export function shownRun(): Run | undefined {
  return onScreen;
}

/** The long counts that are not on the screen. */
export function runsElsewhere(): [Run, Scene][] {
  return [...asked].filter(([run]) => run !== onScreen && (run.refusal || !run.state.startsWith("plan")));
}

export function isCountingLong(): boolean {
  return [...asked.keys()].some((run) => run.isBusy && run.plan && isLong(run));
}

/** Whether a reload would lose a long count, or its result. */
export function hasLongCount(): boolean {
  return isCountingLong() || [...runs.values()].some((run) => run.state === "done" && run.seconds > DEAR_SECONDS);
}

/** Brings the counts into line with the screen. */
export function follow(wanted: Wanted | undefined, mayStart: boolean): void {
  onScreen = wanted && runs.get(keyOf(wanted.order));
  for (const [key, run] of runs) {
    const hasCounted = run.isBusy || run.state !== "planned";
    if (run === onScreen ? !run.isBusy : !(isLong(run) && hasCounted)) asked.delete(run);
    // A long count that was stopped has finished lines of its divide to show.
    const hasResult = run.state === "done" || (run.state === "stopped" && run.seconds > SHORT_SECONDS);
    if (run === onScreen || asked.has(run) || hasResult || run.estimated) continue;
    run.stop();
    runs.delete(key);
  }
  if (wanted && mayStart) onScreen ??= begin(wanted.order, SHORT_NODES);
}

/** Only one long count runs at a time. */
export function count({ order, scene }: Wanted): void {
  const old = runs.get(keyOf(order));
  // The second click of a double click changes nothing.
  if (old?.isBusy && asked.has(old)) return;
  if (old?.state === "counting") {
    asked.set(old, scene);
    return;
  }
  if (old) dismiss(old);
  asked.set(begin(order, isCountingLong() ? SHORT_NODES : Number.POSITIVE_INFINITY), scene);
}

export function dismiss(run: Run): void {
  run.stop();
  asked.delete(run);
}
