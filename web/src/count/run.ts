// One count, shared out among workers.

import type { Order, Plan } from "../protocol";
import { Helper } from "../workshop";

/** The most memory for one worker's hash table, and for all of them. */
const TABLE_MIB = 128;
const ALL_TABLES_MIB = 1024;
/** A tree of fewer nodes for each worker is counted before the next worker has started. */
const NODES_FOR_A_WORKER = 2e7;

export interface Settings extends Order {
  hash: boolean;
  workers: number;
}

/** One first move's part of the count: its nodes, and then any statistics. */
export interface Share {
  columns: bigint[];
  tasksLeft: number;
}

export class Run {
  state: "planning" | "planned" | "counting" | "done" | "stopped" | "refused" = "planning";
  plan: Plan | undefined;
  error: unknown;
  readonly shares = new Map<string, Share>();
  workers = 0;
  hashMib = 0;
  private readonly planner = new Helper();
  private helpers = [this.planner];
  private tasksDone = 0;
  private began = 0;
  private ended: number | undefined;

  /** It goes on to count if the tree has no more than `mostNodes`. `onChange` hears of each new state. */
  constructor(
    readonly settings: Settings,
    mostNodes: number,
    private readonly onChange: () => void,
  ) {
    this.run(mostNodes).catch((error: unknown) => {
      this.error = error;
      this.end("refused");
    });
  }

  get isBusy(): boolean {
    return this.state === "planning" || this.state === "counting";
  }

  get fraction(): number {
    return this.tasksDone / (this.plan?.lines.length || 1);
  }

  get seconds(): number {
    return ((this.ended ?? performance.now()) - this.began) / 1000;
  }

  /** One column of the tasks that are done. */
  sum(column: number): bigint {
    return [...this.shares.values()].reduce((sum, { columns }) => sum + (columns[column] ?? 0n), 0n);
  }

  stop(): void {
    if (this.isBusy) this.end("stopped");
  }

  private async run(mostNodes: number): Promise<void> {
    const { position, statistics, hash, workers } = this.settings;
    const plan = await this.planner.ask("plan", this.settings);
    if (plan.nodes > mostNodes) {
      this.plan = plan;
      this.end("planned");
      return;
    }
    this.workers = Math.max(1, Math.min(workers, plan.lines.length, Math.floor(plan.nodes / NODES_FOR_A_WORKER)));
    this.hashMib = hash && plan.tablePays ? Math.min(TABLE_MIB, Math.floor(ALL_TABLES_MIB / this.workers)) : 0;
    while (this.helpers.length < this.workers) this.helpers.push(new Helper());
    await Promise.all(this.helpers.map((helper) => helper.ready));

    const linesOf = (uci: string): string[][] => plan.lines.filter((line) => line[0] === uci);
    for (const { uci } of plan.firstMoves) this.shares.set(uci, { columns: [], tasksLeft: linesOf(uci).length });
    // All workers draw from this one iterator, each when it is free.
    const tasks = [...this.shares].flatMap(([uci, share]) => linesOf(uci).map((line) => ({ line, share }))).values();
    const work = async (helper: Helper): Promise<void> => {
      for (const { line, share } of tasks) {
        const counts = await helper.ask("count", {
          position,
          line,
          depth: plan.depth,
          statistics,
          hashMib: this.hashMib,
        });
        share.columns = counts.map((count, column) => BigInt(count) + (share.columns[column] ?? 0n));
        share.tasksLeft -= 1;
        this.tasksDone += 1;
      }
    };
    [this.plan, this.state, this.began] = [plan, "counting", performance.now()];
    // Each has a second task waiting, so it never stands idle while the page draws.
    const working = Promise.all([...this.helpers, ...this.helpers].map(work));
    this.onChange();
    await working;
    this.end("done");
  }

  private end(state: Run["state"]): void {
    [this.state, this.ended] = [state, performance.now()];
    for (const helper of this.helpers) helper.stop();
    this.helpers = [];
    this.onChange();
  }
}
