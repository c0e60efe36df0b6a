// One count, shared out among workers.

import type { Estimated, Order, Plan, Unit } from "../protocol";
import { Helper, type Refusal, refusalOf } from "../workshop";

/** The milliseconds between two reports of progress. */
const TICK = 200;

export class Run {
  state: "planning" | "planned" | "estimating" | "counting" | "done" | "stopped" = "planning";
  plan: Plan | undefined;
  estimated: Estimated | undefined;
  refusal: Refusal | undefined;
  /** For each first move, its nodes and then any statistics. */
  private readonly shares = new Map<string, bigint[]>();
  /** How far each unit has come that is not yet done. */
  private readonly open = new Map<Unit, number>();
  private helpers: Helper[] = [];
  private began = performance.now();
  private ended: number | undefined;
  private ticker: number | undefined;

  /** It goes on to count if the tree has no more than `mostNodes`. `onChange` hears of what happens by itself. */
  constructor(
    readonly order: Order,
    mostNodes: number,
    private readonly onChange: () => void,
  ) {
    this.work(async (planner) => {
      const plan = await planner.ask("plan", order);
      this.plan = plan;
      if (plan.excess || plan.nodes > mostNodes) return "planned";
      await this.count(plan);
      return "done";
    });
  }

  get isBusy(): boolean {
    return this.helpers.length > 0;
  }

  get fraction(): number {
    const left = [...this.open].reduce((sum, [{ share }, fraction]) => sum + share * (1 - fraction), 0);
    return Math.max(0, 1 - left);
  }

  get seconds(): number {
    return ((this.ended ?? performance.now()) - this.began) / 1000;
  }

  /** One column below a first move. Nothing, until that move's whole tree is counted. */
  below(uci: string, column: number): bigint | undefined {
    const isOpen = [...this.open.keys()].some(({ line }) => (line[0] ?? uci) === uci);
    return isOpen ? undefined : (this.shares.get(uci)?.[column] ?? 0n);
  }

  /** One column of the units that are done. */
  sum(column: number): bigint {
    return [...this.shares.values()].reduce((sum, columns) => sum + (columns[column] ?? 0n), 0n);
  }

  estimate(): void {
    this.state = "estimating";
    this.work(async (helper) => {
      this.estimated = await helper.ask("estimate", this.order);
      return "planned";
    });
  }

  stop(): void {
    if (this.isBusy) this.end(this.state === "estimating" ? "planned" : "stopped");
  }

  private work(task: (helper: Helper) => Promise<Run["state"]>): void {
    const helper = new Helper();
    this.helpers = [helper];
    const refuse = (error: unknown): Run["state"] => {
      this.refusal = refusalOf(error);
      return "stopped";
    };
    task(helper)
      .catch(refuse)
      .then((state) => {
        this.end(state);
        this.onChange();
      });
  }

  private async count({ depth, units, workers, hashMib }: Plan): Promise<void> {
    const { position, statistics } = this.order;
    for (const unit of units) this.open.set(unit, 0);
    while (this.helpers.length < workers) this.helpers.push(new Helper());
    await Promise.all(this.helpers.map((helper) => helper.ready));

    // All workers draw from this one iterator, each when it is free.
    const waiting = units.values();
    const work = async (helper: Helper): Promise<void> => {
      for (const unit of waiting) {
        const task = { position, depth, statistics, hashMib, unit };
        for (const [uci, counts] of await helper.ask("count", task, (fraction) => this.open.set(unit, fraction))) {
          const sums = counts.map((count, column) => BigInt(count) + (this.shares.get(uci)?.[column] ?? 0n));
          this.shares.set(uci, sums);
        }
        this.open.delete(unit);
      }
    };
    [this.state, this.began] = ["counting", performance.now()];
    this.ticker = setInterval(this.onChange, TICK);
    // A line is soon counted, so each worker has a second one waiting, and never stands idle while the page draws.
    await Promise.all([...this.helpers, ...(hashMib ? [] : this.helpers)].map(work));
  }

  private end(state: Run["state"]): void {
    [this.state, this.ended] = [state, performance.now()];
    clearInterval(this.ticker);
    for (const helper of this.helpers) helper.stop();
    this.helpers = [];
  }
}
