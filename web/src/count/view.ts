// Count: perft of the position on the board.

import { adjust, type Changes, get, go } from "../address";
import { button, checkbox, form, labelled, manualLink, menu, ONE_VALUE, refusal } from "../controls";
import { fill, grouped, make, row } from "../dom";
import type { Ply } from "../protocol";
import { afterMove, atPly, type Scene, type View } from "../scene";
import { Result } from "./result";
import { Run, type Settings } from "./run";

/** A tree of some seconds is counted without asking. So a link cannot keep someone's cores busy. */
const UNASKED_NODES = 1e10;
/** So many finished counts are kept, for the way back up the tree. */
const MOST_KEPT = 100;
/** The milliseconds between two reports of progress. */
const TICK = 200;
const CORES = navigator.hardwareConcurrency || 1;

export class CountView implements View {
  readonly element = make("div", { class: "stack" });
  private readonly depth = make("input", { inputmode: "numeric", class: "short", ...ONE_VALUE });
  private readonly start = make("button", { class: "primary", id: "count" }, "Count");
  private readonly choices = row();
  private readonly up = button("↑ Up", () => this.ascend(), {
    title: "Take the last move back, and count one ply more",
  });
  private readonly output = make("div", { class: "stack" });
  private readonly announcer = make("p", { class: "unseen", role: "status" });
  private readonly kept = new Map<string, Run>();
  private scene: Scene | undefined;
  private run: Run | undefined;
  private result: Result | undefined;
  /** Whether the reader has asked for the count that the next address brings. */
  private isAsked = false;
  private ticker: number | undefined;

  constructor() {
    const step = (sign: string, by: number, label: string): HTMLElement =>
      button(sign, () => go({ depth: this.deeper(by) }), { id: `depth-${by}`, "aria-label": label });
    const depth = [labelled("Depth", this.depth), step("−", -1, "One ply less"), step("+", 1, "One ply more")];
    const about = make(
      "p",
      { class: "faint" },
      "Perft counts the ways to play so many legal moves. ",
      manualLink("guide/05-make-and-perft", "The guide"),
      " shows how.",
    );
    const controls = row(
      form(() => this.submit(), ...depth, this.start, this.up),
      this.choices,
    );
    this.element.append(make("h2", { class: "unseen" }, "Count"), about, controls, this.output, this.announcer);
  }

  show(scene: Scene): undefined {
    this.scene = scene;
    const cores = Array.from({ length: CORES }, (_, index) => String(index + 1));
    const settings: Settings = {
      position: scene.position,
      depth: get("depth") ?? "6",
      statistics: get("stats") === "1",
      hash: get("hash") !== "0",
      workers: Number(cores.find((it) => it === get("workers")) ?? CORES),
    };
    const typed = (): Changes => ({ depth: this.depth.value });
    fill(
      this.choices,
      checkbox("Statistics", settings.statistics, (isOn) => go({ ...typed(), stats: isOn ? "1" : null })),
      checkbox("Hash table", settings.hash, (isOn) => adjust({ ...typed(), hash: isOn ? null : "0" })),
      menu("Workers", cores, String(settings.workers), (it) =>
        adjust({ ...typed(), workers: Number(it) === CORES ? null : it }),
      ),
    );
    this.up.ariaDisabled = String(scene.game.played.length === 0);

    const key = JSON.stringify(settings);
    if (!this.isAsked && key === JSON.stringify(this.run?.settings)) return;
    this.run?.stop();
    this.depth.value = settings.depth;
    this.result = undefined;
    const known = this.isAsked ? undefined : this.kept.get(key);
    this.run = known ?? new Run(settings, this.isAsked ? Number.POSITIVE_INFINITY : UNASKED_NODES, () => this.update());
    this.isAsked = false;
    this.update();
  }

  stop(): void {
    this.run?.stop();
  }

  private deeper(by: number): string {
    return String(Math.max(1, (Number.parseInt(this.depth.value, 10) || 0) + by));
  }

  private countAt(changes: Changes): void {
    this.isAsked = true;
    go(changes);
  }

  /** The button stops a count, unless Enter has brought a new depth. */
  private submit(): void {
    const isNewDepth = document.activeElement === this.depth && this.depth.value !== this.run?.settings.depth;
    if (this.run?.isBusy && !isNewDepth) this.run.stop();
    else this.countAt({ depth: this.depth.value });
  }

  private ascend(): void {
    if (this.scene?.game.played.length) go({ ...atPly(this.scene, -1), depth: this.deeper(1) });
  }

  private descend(scene: Scene, depth: number, { uci }: Ply): void {
    try {
      this.countAt({ ...afterMove(scene, uci), depth: String(Math.max(1, depth - 1)) });
      this.up.focus();
    } catch (error) {
      fill(this.output, refusal(error));
    }
  }

  private update(): void {
    const { run, scene } = this;
    if (!run || !scene) return;
    const { plan, state } = run;
    this.start.textContent = run.isBusy ? "Stop" : "Count";
    this.output.ariaBusy = String(run.isBusy);
    this.announcer.textContent = state === "done" ? `${grouped(run.sum(0))} nodes` : "";
    clearTimeout(this.ticker);
    if (state === "refused") {
      fill(this.output, refusal(run.error));
    } else if (!plan || (state === "counting" && run.seconds < TICK / 1000 / 2)) {
      // Laying the table out would take longer than a small count, and hold its workers up.
      fill(this.output, make("p", { class: "total" }, make("strong", {}, "…"), state === "stopped" ? " Stopped." : ""));
    } else if (state === "planned") {
      fill(
        this.output,
        make(
          "p",
          { class: "notice", role: "status" },
          `Depth ${plan.depth} has about ${plan.size} nodes. Press Count to begin.`,
        ),
      );
    } else {
      this.result ??= new Result(run, plan, (ply) => this.descend(scene, plan.depth, ply));
      if (!this.output.contains(this.result.element)) fill(this.output, this.result.element);
      this.result.update();
    }
    if (state === "counting") this.ticker = setTimeout(() => this.update(), TICK);
    if (state === "done") this.keep(run);
  }

  private keep(run: Run): void {
    this.kept.set(JSON.stringify(run.settings), run);
    for (const key of [...this.kept.keys()].slice(0, -MOST_KEPT)) this.kept.delete(key);
  }
}
