// The pastes so far, and where they lead. All the thinking is done in a worker.

import type { Compared, Next, Paste, PositionText, Traced } from "../protocol";
import { Helper, Refusal, refusalOf } from "../workshop";
import { NOTHING, restore, type Saved, save } from "./saved";

export class Dialogue {
  /** All that comes from the reader. The rest is worked out from it. */
  saved = restore();
  isSaved = true;
  /** What there was before Take back or Start over, until the reader types or pastes again. */
  discarded: Saved | undefined;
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

  type(typed: string): void {
    this.discarded = undefined;
    this.keep({ typed });
  }

  /**
   * A trace, or else counts: for the question, or at first for the `position` on the board. With `null`, the
   * question is passed over. What is refused changes nothing.
   */
  add(text: string | null, position: PositionText | undefined): void {
    const { next, saved } = this;
    this.begin("read", async (helper) => {
      const traced = text === null ? null : await helper.ask("trace", text);
      const take = (changes: Partial<Saved>): void => {
        const { typed, board } = this.saved;
        this.discarded = undefined;
        this.keep({ ...changes, typed: typed === text ? "" : typed, board: this.isEmpty ? (position ?? null) : board });
      };
      if (traced) {
        this.traced = traced;
        take({ trace: text });
      } else {
        const paste = { ...this.subject(next, position), text };
        this.turnTo("compare");
        this.compared.push(await helper.ask("compare", paste));
        [this.next, this.traced] = [undefined, undefined];
        take({ pastes: [...saved.pastes, paste], isOver: false, trace: null });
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

  /** Takes back the trace, or else the last paste. Its text goes into the box, if it has at most `room` characters. */
  takeBack(room: number): void {
    const { pastes, trace } = this.saved;
    const text = trace ?? pastes.at(-1)?.text ?? "";
    this.discarded ??= this.saved;
    this.stop();
    if (trace === null) {
      [this.compared, this.next] = [this.compared.slice(0, pastes.length - 1), undefined];
      this.keep({ pastes: pastes.slice(0, -1), isOver: false });
    }
    this.traced = undefined;
    this.keep({ trace: null, typed: text.length <= room ? text : "" });
    this.resume(this.onStep);
  }

  startOver(): void {
    this.discarded ??= this.saved;
    this.replace(NOTHING);
  }

  /** Undoes Take back and Start over. */
  bringBack(): void {
    this.replace(this.discarded ?? this.saved);
    this.discarded = undefined;
  }

  stop(): void {
    if (this.task) this.helper?.stop();
    [this.task, this.refusal] = [undefined, undefined];
  }

  private keep(changes: Partial<Saved>): void {
    this.saved = { ...this.saved, ...changes };
    this.isSaved = save(this.saved);
  }

  private replace(saved: Saved): void {
    this.stop();
    [this.compared, this.next, this.traced] = [[], undefined, undefined];
    this.keep(saved);
    this.resume(this.onStep);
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
