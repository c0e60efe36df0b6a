// A count as it goes on, and when it has ended. A part of a count is never shown as the whole.

import { copyButton, table } from "../controls";
import { fill, grouped, make, row } from "../dom";
import type { Plan, Ply } from "../protocol";
import { ask, catalogue } from "../workshop";
import type { Run } from "./run";

export class Result {
  readonly element = make("div", { class: "stack" });
  private readonly summary = make("div", { class: "stack" });
  private readonly ending = make("div");
  /** The rows that are still to be filled in. They are built once, so that no click gets lost. */
  private readonly waiting = new Map<string, HTMLElement[]>();
  private readonly bars = new Map<string, HTMLElement>();

  constructor(
    private readonly run: Run,
    private readonly plan: Plan,
    descend: (ply: Ply) => void,
  ) {
    const titles = run.settings.statistics ? catalogue.columns.map(([, short]) => short) : [];
    const tableRow = (ply: Ply): HTMLElement => {
      const name = [make("code", {}, ply.uci), make("span", { class: "faint" }, ply.san)];
      const control = make("button", { type: "button", class: "link", click: () => descend(ply) }, ...name);
      const cells = ["nodes", ...titles].map(() => make("td", {}, "…"));
      const bar = make("tr", {}, make("th", { scope: "row" }, control), ...cells);
      this.waiting.set(ply.uci, cells);
      this.bars.set(ply.uci, bar);
      return bar;
    };
    const rows = plan.firstMoves.map(tableRow);
    const divide = titles.length
      ? table("numbers divide wide", ["move", "nodes", ...titles], rows)
      : table("numbers divide", null, rows);
    const heading = row(
      make("h3", {}, "Divide"),
      make("span", { class: "faint gap" }, "A move leads down the tree."),
      this.ending,
    );
    fill(this.element, this.summary, rows.length > 0 && heading, divide);
  }

  update(): void {
    const { run } = this;
    for (const [uci, cells] of this.waiting) {
      const share = run.shares.get(uci);
      if (share?.tasksLeft !== 0) continue;
      cells.forEach((cell, column) => void fill(cell, grouped(share.columns[column] ?? 0n)));
      this.waiting.delete(uci);
    }
    const pace = ask("pace", { nodes: Number(run.sum(0)), seconds: run.seconds, fraction: run.fraction });
    const means = `${run.workers} ${run.workers === 1 ? "worker" : "workers"}, ${run.hashMib ? "with" : "without"} a hash table`;
    const percent = `${(Math.floor(1000 * run.fraction) / 10).toFixed(1)}%`;
    const line = (...parts: (string | null)[]): HTMLElement =>
      make("p", { class: "faint", id: "pace" }, parts.filter(Boolean).join(" · "));
    if (run.state === "done") {
      const total = make(
        "p",
        { class: "total" },
        make("strong", { id: "total" }, grouped(run.sum(0))),
        ` nodes\u00a0at\u00a0depth\u00a0${this.plan.depth}`,
      );
      fill(this.summary, total, line(pace.spent, pace.rate, means), run.settings.statistics && this.statistics());
      fill(
        this.ending,
        copyButton("Copy", () => this.asText()),
      );
      this.drawBars();
    } else {
      const isStopped = run.state === "stopped";
      const headline = make(
        "p",
        { class: "total" },
        make("strong", {}, percent),
        isStopped ? " done, then stopped. There is no total." : ` of about ${this.plan.size} nodes`,
      );
      const progress = make("progress", { value: String(run.fraction), "aria-label": "Counted so far" });
      fill(
        this.summary,
        headline,
        progress,
        line(pace.spent, pace.left && pace.rate, means, isStopped || !pace.left ? null : `${pace.left} to go`),
      );
    }
  }

  private statistics(): HTMLElement {
    const tile = ([title]: [string, string], index: number): HTMLElement =>
      make("div", {}, make("dt", {}, title), make("dd", {}, grouped(this.run.sum(index + 1))));
    return make("dl", { class: "tiles" }, ...catalogue.columns.map(tile));
  }

  private drawBars(): void {
    const nodes = (uci: string): number => Number(this.run.shares.get(uci)?.columns[0] ?? 0n);
    const most = Math.max(1, ...[...this.bars.keys()].map(nodes));
    for (const [uci, bar] of this.bars) bar.style.setProperty("--share", `${(100 * nodes(uci)) / most}%`);
  }

  /** The lines that Stockfish prints. */
  private asText(): string {
    const lines = [...this.run.shares].map(([uci, { columns }]) => `${uci}: ${columns[0] ?? 0n}\n`);
    return `${lines.join("")}\nNodes searched: ${this.run.sum(0)}\n`;
  }
}
