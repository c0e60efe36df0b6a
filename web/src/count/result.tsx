// A count as it goes on, and when it has ended. A part of a count is never shown as the whole.

import type { JSX } from "preact";
import { Button, CopyButton, Table } from "../controls";
import type { Plan, Ply } from "../protocol";
import { grouped, noun, plural } from "../words";
import { ask, catalogue } from "../workshop";
import type { Run } from "./run";

/** A smaller count spends most of its time on starting. */
const NODES_FOR_A_RATE = 1e7;

interface Props {
  run: Run;
  plan: Plan;
}

export function percent({ fraction }: Run): string {
  return `${(Math.min(999, Math.floor(1000 * fraction)) / 10).toFixed(1)}%`;
}

function Summary({ run, plan }: Props): JSX.Element {
  const nodes = run.sum(0);
  const pace = ask("pace", { nodes: Number(nodes), seconds: run.seconds, fraction: run.fraction });
  const table = plan.hashMib ? "with" : run.order.hash ? "too small a tree for" : "without";
  const means = `${plural(plan.workers, "worker")}, ${table} a hash table`;
  const line = (...parts: (string | false | null)[]): JSX.Element => (
    <p class="faint" id="pace">
      {parts.filter(Boolean).join(" · ")}
    </p>
  );
  if (run.state !== "done") {
    const isStopped = run.state === "stopped";
    return (
      <>
        <p class="total">
          <strong>{percent(run)}</strong>
          {isStopped ? " done, then stopped. There is no total." : ` of about ${plan.size} nodes`}
        </p>
        <progress value={run.fraction} aria-label="Counted so far" />
        {line(pace.spent, means, !isStopped && pace.left && `${pace.left} to go`)}
      </>
    );
  }
  const tile = ([title]: [string, string], index: number): JSX.Element => (
    <div>
      <dt>{title}</dt>
      <dd>{grouped(run.sum(index + 1))}</dd>
    </div>
  );
  return (
    <>
      <p class="total">
        <strong id="total">{grouped(nodes)}</strong> {`${noun(nodes, "node")}\u00a0at\u00a0depth\u00a0${plan.depth}`}
      </p>
      {line(pace.spent, nodes >= NODES_FOR_A_RATE && pace.rate, means)}
      {run.order.statistics && <dl class="tiles">{catalogue.columns.map(tile)}</dl>}
    </>
  );
}

function Divide({ run, plan, descend }: Props & { descend: (ply: Ply) => void }): JSX.Element {
  const titles = run.order.statistics ? ["nodes", ...catalogue.columns.map(([, short]) => short)] : ["nodes"];
  const nodes = plan.firstMoves.map(({ uci }) => run.below(uci, 0));
  const [isDone, most] = [run.state === "done", Math.max(1, ...nodes.map((it) => Number(it ?? 0)))];
  const row = (ply: Ply, index: number): JSX.Element => (
    <tr style={{ "--share": isDone ? `${(100 * Number(nodes[index])) / most}%` : "0%" }}>
      <th scope="row">
        <Button press={() => descend(ply)} isOnce class="link">
          <code>{ply.uci}</code>
          <span class="faint">{ply.san}</span>
        </Button>
      </th>
      {titles.map((_, column) => (
        <td>{nodes[index] === undefined ? "…" : grouped(run.below(ply.uci, column) ?? 0n)}</td>
      ))}
    </tr>
  );
  // These are the lines that Stockfish prints.
  const lines = plan.firstMoves.map(({ uci }, index) => `${uci}: ${nodes[index]}\n`);
  const isWide = run.order.statistics;
  return (
    <>
      <div class="row tall">
        <h3>Divide</h3>
        <span class="faint gap">Press a move to count below it.</span>
        {isDone && <CopyButton text={`${lines.join("")}\nNodes searched: ${run.sum(0)}\n`} />}
      </div>
      <Table kind={isWide ? "numbers divide wide" : "numbers divide"} titles={isWide ? ["move", ...titles] : null}>
        {plan.firstMoves.map(row)}
      </Table>
    </>
  );
}

export function Result(props: Props & { descend: (ply: Ply) => void }): JSX.Element {
  return (
    <>
      <Summary {...props} />
      {props.plan.firstMoves.length > 0 && <Divide {...props} />}
    </>
  );
}
