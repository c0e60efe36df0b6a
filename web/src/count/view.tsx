// Count: perft of the position on the board.

import type { JSX } from "preact";
import { Button, Checkbox, Field, Form, ManualLink, Menu, Refused } from "../controls";
import { CORES } from "../link";
import type { Estimated, Plan, Ply } from "../protocol";
import { afterMove, atPly, fieldsOf, type Scene } from "../scene";
import { redraw } from "../screen";
import { adjust, go, state } from "../state";
import { NoPosition, type View } from "../view";
import { grouped } from "../words";
import { Result } from "./result";
import type { Run } from "./run";
import { count, follow, hasLongCount, isCountingLong, shownRun, type Wanted } from "./runs";

function wanted(scene: Scene, depth = state.depth): Wanted {
  const { stats = false, hash = true, workers = CORES } = state.link;
  return { scene, order: { position: scene.game.fen, depth: depth.trim(), statistics: stats, hash, workers } };
}

function deeper(by: number): string {
  return String(Math.max(1, (Number.parseInt(state.depth, 10) || 0) + by));
}

function Controls({ scene, run }: { scene: Scene | undefined; run: Run | undefined }): JSX.Element {
  const { stats = false, hash = true, workers = CORES } = state.link;
  const submit = (): void => {
    if (scene) count(wanted(scene));
    go();
  };
  const stop = (): void => {
    run?.stop();
    redraw();
  };
  return (
    <div class="row">
      <Form submit={submit}>
        <Field label="Depth" kind="short" value={state.depth} drafts={(depth) => ({ depth })} />
        <Button press={() => go({ depth: deeper(-1) })} aria-label="One ply less">
          −
        </Button>
        <Button press={() => go({ depth: deeper(1) })} aria-label="One ply more">
          +
        </Button>
        <button type="submit" class="primary" id="count">
          Count
        </button>
        <Button press={stop} isOff={!run?.isBusy}>
          Stop
        </Button>
      </Form>
      <Button
        press={() => scene && go({ ...fieldsOf(atPly(scene, -1)), depth: deeper(1) })}
        isOff={!scene?.game.played.length}
        title="Take the last move back, and count one ply more"
      >
        ↑ Up
      </Button>
      <div class="row">
        <Checkbox label="Statistics" isOn={stats} toggle={(isOn) => go({ stats: isOn ? "1" : null })} />
        <Checkbox label="Hash table" isOn={hash} toggle={(isOn) => adjust({ hash: isOn ? null : "0" })} />
        <Menu
          label="Workers"
          all={Array.from({ length: CORES }, (_, index) => String(index + 1))}
          chosen={String(workers)}
          choose={(it) => adjust({ workers: Number(it) === CORES ? null : it })}
        />
      </div>
    </div>
  );
}

function Estimate({ digits: [low, , high], size, margin }: Estimated): JSX.Element {
  return (
    <>
      <p class="total">
        About <strong id="estimate">{size}</strong> nodes, ±{(100 * margin).toPrecision(2)}%
      </p>
      <p class="faint" id="interval">
        This is an estimate from samples, and no count. Its 95% interval is {grouped(low)} to {grouped(high)}.
      </p>
    </>
  );
}

/** A tree that is too large to count without asking, or at all. */
function Planned({ run, plan }: { run: Run; plan: Plan }): JSX.Element {
  const advice = isCountingLong() ? "Another long count is running. Let it end, or stop it." : "Press Count to begin.";
  const estimate = (): void => {
    run.estimate();
    redraw();
  };
  return (
    <>
      <div class="notice row" role="status">
        <p class="gap">{plan.excess ?? `Depth ${plan.depth} has about ${plan.size} nodes. ${advice}`}</p>
        <Button press={estimate} isOff={run.isBusy || run.estimated !== undefined}>
          Estimate
        </Button>
      </div>
      {run.isBusy && <progress aria-label="Estimating" />}
      {run.estimated && <Estimate {...run.estimated} />}
    </>
  );
}

function Output({ scene, run }: { scene: Scene | undefined; run: Run | undefined }): JSX.Element {
  if (!scene) return <NoPosition />;
  if (!run) return <p class="notice">Press Count to begin.</p>;
  if (run.refusal) return <Refused refusal={run.refusal} />;
  const { plan, state } = run;
  if (!plan || state === "planning") {
    return (
      <p class="total">
        <strong>…</strong> {state === "stopped" && "Stopped."}
      </p>
    );
  }
  if (state === "planned" || state === "estimating") return <Planned run={run} plan={plan} />;
  const descend = ({ uci }: Ply): void => {
    const [below, depth] = [afterMove(scene, uci), deeper(-1)];
    count(wanted(below, depth));
    go({ ...fieldsOf(below), depth });
  };
  return <Result run={run} plan={plan} descend={descend} />;
}

export const countView: View = {
  title: "Count",
  prepare(isShown, scene) {
    // No count starts by itself while the reader is still typing.
    const isTyping = state.drafts.position !== undefined || state.drafts.depth !== undefined;
    follow(isShown && scene ? wanted(scene) : undefined, !isTyping);
  },
  show(scene) {
    const run = shownRun();
    const content = (
      <>
        <p class="faint">
          Perft counts the ways to play so many legal moves.{" "}
          <ManualLink page="guide/05-make-and-perft">The guide</ManualLink> shows how.
        </p>
        <Controls scene={scene} run={run} />
        <section class="stack" aria-label="The count" aria-busy={run?.isBusy ?? false} tabIndex={-1}>
          <Output scene={scene} run={run} />
        </section>
        <p class="unseen" role="status">
          {run?.state === "done" && `The total is ${grouped(run.sum(0))}.`}
        </p>
      </>
    );
    return { content };
  },
  hasWorkToLose: hasLongCount,
};
