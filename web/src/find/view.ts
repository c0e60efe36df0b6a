// Find my bug: from whatever counts the reader has to the rule that is broken.

import { get, go, refresh } from "../address";
import { button, copyable, limitPastes, manualLink, refusal, VERBATIM } from "../controls";
import { type Child, fill, make, row } from "../dom";
import type { Drawing, Next, Question } from "../protocol";
import { type Scene, sceneOf, toPosition, type View } from "../scene";
import { attempt, Refusal } from "../workshop";
import { candidates, comparison } from "./comparison";
import { Dialogue, type Turn } from "./dialogue";
import { finding } from "./finding";

/** Wrong counts that people have reported. Each names its position, whatever is on the board. */
const EXAMPLES: [name: string, text: string][] = [
  ["a number", "startpos\nperft(5) = 4,865,351"],
  ["a table", "startpos\ndepth  nodes\n1      20\n2      400\n3      8902\n4      197742"],
  [
    "a divide",
    "8/8/8/K2pP2r/8/8/8/7k w - d6 0 2\na5a4: 1\na5a6: 1\na5b4: 1\na5b5: 1\na5b6: 1\ne5d6: 1\ne5e6: 1\n\nNodes searched: 7",
  ],
];
const TASKS = {
  compare: "Counting…",
  next: "Weighing the evidence…",
  candidates: "Trying the classic mistakes…",
};

/** The position that a step is about. */
function placeOf(next: Next): string | undefined {
  if (next.step === "nothingFound") return undefined;
  return next.step === "ask" ? next.position : next.fen;
}

export class FindView implements View {
  readonly element = make("div", { class: "stack" });
  private readonly box = make("textarea", {
    id: "paste",
    rows: "5",
    wrap: "off",
    "aria-label": "Your counts",
    ...VERBATIM,
  });
  private readonly lead = make("div", { class: "stack" });
  private readonly actions = make("div", { class: "stack" });
  private readonly card = make("section", { class: "card stack" }, this.lead, this.box, this.actions);
  private readonly past = make("div", { class: "stack" });
  private readonly fits = make("div");
  /** They are built once, so that a fold which the reader has opened stays open. */
  private readonly cards = new WeakMap<Turn, HTMLDetailsElement>();
  private readonly dialogue = new Dialogue(refresh, (next) => this.follow(next));
  private position = "";

  constructor() {
    this.box.addEventListener(
      "keydown",
      (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && this.submit(),
    );
    limitPastes(this.box, 1_000_000, (error) => {
      this.dialogue.error = error;
      refresh();
    });
    this.element.append(make("h2", { class: "unseen" }, "Find my bug"), this.past, this.card, this.fits);
  }

  show(scene: Scene): Drawing | undefined {
    const { turns, next, error } = this.dialogue;
    this.position = scene.position;
    this.box.hidden = turns.length > 0 && next?.step !== "ask";
    this.box.placeholder = turns.length ? "e2e4: 13160\n…" : "4865351";
    this.card.dataset.step = next?.step ?? (turns.length ? "waiting" : "opening");
    fill(this.lead, ...(turns.length ? this.step(next) : this.opening(scene)));
    fill(this.actions, error !== undefined && refusal(error), this.buttons(scene), this.progress());
    fill(this.past, ...turns.map((turn, index) => this.turnCard(turn, index)));
    const fits = turns.length === 1 && next?.step === "ask" && this.dialogue.candidates;
    fill(this.fits, fits && make("section", { class: "card stack" }, ...candidates(fits)));
    return next?.step === "found" && next.fen === scene.game.fen ? next.drawing : undefined;
  }

  private opening({ game }: Scene): Child[] {
    const example = ([name, text]: [string, string]): HTMLElement =>
      button(
        name,
        () => {
          this.box.value = text;
          this.submit();
        },
        { class: "link" },
      );
    return [
      make(
        "p",
        {},
        "Paste what your perft printed: one number, a table of depths, statistics or a divide. Nothing leaves this page.",
      ),
      make(
        "p",
        { class: "faint" },
        "Unless the text names a position, the counts are for the one on the board: ",
        make("code", {}, game.fen),
      ),
      row(make("span", { class: "faint" }, "Or try"), ...EXAMPLES.map(example)),
    ];
  }

  private step(next: Next | undefined): Child[] {
    const heading = (text: string): HTMLElement => make("h3", { id: "step", tabindex: "-1" }, text);
    if (next?.step === "found") return finding(next);
    if (next?.step === "ask")
      return [heading(`Next, run your divide to depth\u00a0${next.depth}`), ...this.question(next)];
    if (!next) return [heading(this.dialogue.task ? "One moment" : "Stopped")];
    const doubt = "One paste is in doubt, so these pastes neither clear your engine nor name a cause.";
    return [
      heading(next.isInDoubt ? "Not settled." : "No difference found."),
      next.isInDoubt && make("p", {}, doubt),
      make(
        "p",
        {},
        "The command line can run your engine itself, and ask it hundreds of questions: ",
        manualLink("debugging", "perftwise debug"),
        ".",
      ),
    ];
  }

  private question({ position, depth, reason, hasMoves }: Question): Child[] {
    const skip = hasMoves ? " Skip it if your engine cannot play moves first." : "";
    return [
      reason && make("p", {}, reason),
      copyable(`position fen ${position}\ngo perft ${depth}`),
      make("p", { class: "faint" }, `A divide is the count below each first move. Paste it here.${skip}`),
    ];
  }

  private buttons({ game }: Scene): HTMLElement {
    const { dialogue } = this;
    const { turns, next, task, isOver } = dialogue;
    const isAsking = next?.step === "ask";
    const place = next && placeOf(next);
    const isElsewhere = place && attempt(() => sceneOf(place).game.fen) !== game.fen;
    return row(
      !this.box.hidden && button("Compare", () => this.submit(), { class: "primary" }),
      isAsking && button("Skip", () => this.submit(null)),
      isAsking && button("Finish now", () => dialogue.advance(true)),
      turns.length > 0 && !task && (!next || isOver) && button("Go on", () => dialogue.advance(), { class: "primary" }),
      isElsewhere && button("Show on the board", () => this.putOnBoard(place)),
      make("span", { class: "gap" }),
      turns.length > 0 && button("Take back", () => this.takeBack(1)),
      turns.length > 0 && button("Start over", () => this.takeBack(turns.length)),
    );
  }

  private progress(): Child {
    const { task } = this.dialogue;
    const stop = button("Stop", () => this.dialogue.stop());
    return (
      task &&
      row(
        make("progress", { "aria-label": "Working" }),
        make("span", { class: "faint", role: "status" }, TASKS[task]),
        stop,
      )
    );
  }

  private turnCard(turn: Turn, index: number): HTMLDetailsElement {
    const known = this.cards.get(turn);
    if (known) return known;
    const { paste, compared } = turn;
    const outcome =
      paste.text === null ? "skipped" : compared.isWrong ? "✗ yours differs from ours" : "✓ yours agrees with ours";
    const body =
      paste.text === null ? [make("code", {}, `depth ${paste.depth} of ${paste.position}`)] : comparison(compared);
    const title = make("summary", {}, `Step ${index + 1}: ${outcome}`);
    const card = make("details", { class: "card turn" }, title, make("div", { class: "stack" }, ...body));
    this.cards.set(turn, card);
    return card;
  }

  /** Only the latest comparison is left open, and not even that above a verdict that took several. */
  private fold(): void {
    const { turns, next } = this.dialogue;
    const isDone = next?.step === "found" && turns.length > 1;
    turns.forEach((turn, index) => {
      this.turnCard(turn, index).open = index === turns.length - 1 && !isDone && turn.paste.text !== null;
    });
  }

  /** With `null`, the question is passed over. */
  private submit(text: string | null = this.box.value): void {
    const { next } = this.dialogue;
    const about =
      next?.step === "ask" ? { position: next.position, depth: next.depth } : { position: this.position, depth: null };
    this.dialogue.add({ ...about, text }, () => {
      this.box.value = "";
      this.fold();
    });
  }

  private takeBack(turns: number): void {
    const { paste } = this.dialogue.turns.at(-turns) ?? {};
    this.box.value = turns === 1 ? (paste?.text ?? "") : "";
    this.dialogue.takeBack(turns);
    if (paste && !this.dialogue.turns.length) this.putOnBoard(paste.position);
    this.box.focus();
  }

  private follow(next: Next): void {
    this.fold();
    const place = placeOf(next);
    if (place) this.putOnBoard(place);
    else refresh();
    if (document.activeElement === document.body || this.card.contains(document.activeElement)) {
      document.getElementById("step")?.focus({ preventScroll: true });
      // The latest comparison, if it is open, is to be read before the question.
      (this.past.querySelector(":scope > [open]") ?? this.card).scrollIntoView({ block: "nearest" });
    }
  }

  /** A reader who has gone to another view keeps the board that they have there. */
  private putOnBoard(position: string): void {
    const changes = attempt(() => toPosition(position));
    if (get("view") === "find" && !(changes instanceof Refusal)) go(changes);
    else refresh();
  }
}
