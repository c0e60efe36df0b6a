// The pastes so far, and where they lead. All the thinking is done in a worker.

import type { Compared, Next, Paste, PositionText, Traced } from "../protocol";
import { Helper, Refusal, refusalOf } from "../workshop";
import { NOTHING, restore, type Saved, save } from "./saved";

export class Dialogue {
  /** All that comes from the reader. The rest is worked out from it. */
  saved = restore();
  isSaved = true;
  /** One for each paste. */
  compared: Compared[] = [];
  next: Next | undefined;
  traced: Traced | undefined;
  task: "read" | "compare" | "next" | undefined;
  refusal: Refusal | undefined;
  private helper: Helper | undefined;

  /** `onStep` hears of a new question or verdict, and `onChange` of anything else that happens by itself. */
  constructor(
    private readonly onChange: () => void,
    private readonly onStep: () => void,
  ) {}

  get isEmpty(): boolean {
    return !this.saved.pastes.length && this.saved.trace === null;
  }

  keep(changes: Partial<Saved>): void {
    this.saved = { ...this.saved, ...changes };
    this.isSaved = save(this.saved);
  }

  /**
   * A trace, or else counts: for the question, or at first for the `position` on the board. With `null`, the
   * question is passed over. What is refused changes nothing.
   */
  add(text: string | null, position: PositionText | undefined): void {
    const { next, saved } = this;
    this.begin("read", async (helper) => {
      const traced = text === null ? null : await helper.ask("trace", text);
      const emptied = (): Partial<Saved> => (this.saved.typed === text ? { typed: "" } : {});
      if (traced) {
        this.traced = traced;
        this.keep({ trace: text, ...emptied() });
      } else {
        const paste = { ...this.subject(next, position), text };
        this.turnTo("compare");
        this.compared.push(await helper.ask("compare", paste));
        [this.next, this.traced] = [undefined, undefined];
        this.keep({ pastes: [...saved.pastes, paste], isOver: false, trace: null, ...emptied() });
      }
      await this.catchUp(helper);
      return this.onStep;
    });
  }

  /** Goes on from the pastes that are there. With `isOver`, to the verdict that they allow. */
  advance(isOver: boolean): void {
    this.next = undefined;
    this.keep({ isOver });
    this.resume(this.onStep);
  }

  /** Works out whatever is missing, as after a reload. */
  resume(then = this.onChange): void {
    if (this.isEmpty) return;
    this.begin("next", async (helper) => {
      await this.catchUp(helper);
      return then;
    });
  }

  /** Takes back the trace, or else the last paste, and returns its text. */
  takeBack(): string | null {
    const { pastes, trace } = this.saved;
    this.stop();
    if (trace === null) {
      [this.compared, this.next] = [this.compared.slice(0, pastes.length - 1), undefined];
      this.keep({ pastes: pastes.slice(0, -1), isOver: false });
    }
    this.traced = undefined;
    this.keep({ trace: null });
    this.resume(this.onStep);
    return trace ?? pastes.at(-1)?.text ?? null;
  }

  startOver(): void {
    this.stop();
    [this.compared, this.next, this.traced] = [[], undefined, undefined];
    this.keep(NOTHING);
  }

  stop(): void {
    if (this.task) this.helper?.stop();
    [this.task, this.refusal] = [undefined, undefined];
  }

  /** What counts would be about. */
  private subject(next: Next | undefined, position: PositionText | undefined): Omit<Paste, "text"> {
    if (next?.step === "ask") return { position: next.position, depth: next.depth };
    if (this.saved.pastes.length) throw new Refusal("that is no trace. To compare other counts, press Start over");
    if (!position) throw new Refusal("there is no position on the board, so correct that first");
    return { position, depth: null };
  }

  private async catchUp(helper: Helper): Promise<void> {
    const { pastes, isOver, trace } = this.saved;
    this.turnTo("next");
    for (const paste of pastes.slice(this.compared.length)) this.compared.push(await helper.ask("compare", paste));
    if (trace !== null) this.traced ??= (await helper.ask("trace", trace)) ?? undefined;
    else if (pastes.length) this.next ??= await helper.ask("next", { pastes, isOver });
  }

  private turnTo(task: Dialogue["task"]): void {
    const isNew = task !== this.task;
    this.task = task;
    if (isNew) this.onChange();
  }

  /** What the reader does now comes before whatever is still being worked out. `work` says who hears of its end. */
  private begin(task: Dialogue["task"], work: (helper: Helper) => Promise<() => void>): void {
    this.stop();
    if (!this.helper || this.helper.hasEnded) this.helper = new Helper();
    this.task = task;
    const refuse = (error: unknown): (() => void) => {
      this.refusal = refusalOf(error);
      return this.onChange;
    };
    work(this.helper)
      .catch(refuse)
      .then((tell) => {
        this.task = undefined;
        tell();
      });
  }
}
