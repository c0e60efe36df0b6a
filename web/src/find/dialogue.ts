// The pastes so far, and where they lead. All the thinking is done in a worker.

import type { Candidates, Compared, Next, Paste } from "../protocol";
import { Helper } from "../workshop";

export interface Turn {
  paste: Paste;
  compared: Compared;
}

export class Dialogue {
  turns: Turn[] = [];
  /** The mistakes that fit the opening paste. */
  candidates: Candidates | undefined;
  next: Next | undefined;
  /** Whether the reader has asked for the verdict before the evidence was complete. */
  isOver = false;
  task: "compare" | "next" | "candidates" | undefined;
  error: unknown;
  private helper: Helper | undefined;

  /** `onStep` hears of a new question or verdict, and `onChange` of anything else. */
  constructor(
    private readonly onChange: () => void,
    private readonly onStep: (next: Next) => void,
  ) {}

  /** `onTaken` is called once the paste is understood. */
  add(paste: Paste, onTaken: () => void): void {
    this.begin("compare", async (helper) => {
      const compared = await helper.ask("compare", paste);
      this.turns.push({ paste, compared });
      onTaken();
      this.task = undefined;
      this.advance();
    });
  }

  /** Without the last paste, or without any. */
  takeBack(turns: number): void {
    this.turns = this.turns.slice(0, -turns);
    if (!this.turns.length) this.candidates = undefined;
    this.advance();
  }

  advance(isOver = false): void {
    [this.next, this.isOver, this.error] = [undefined, isOver, undefined];
    const [opening] = this.turns;
    if (!opening) {
      this.stop();
      return;
    }
    this.begin("next", async (helper) => {
      const next = await helper.ask("next", { pastes: this.turns.map((turn) => turn.paste), isOver });
      // The candidates can take long, so they come after the question.
      const wantsCandidates =
        next.step === "ask" && this.turns.length === 1 && opening.compared.isWrong && !this.candidates;
      [this.next, this.task] = [next, wantsCandidates ? "candidates" : undefined];
      this.onStep(next);
      if (!wantsCandidates) return;
      [this.candidates, this.task] = [await helper.ask("candidates", opening.paste), undefined];
      this.onChange();
    });
  }

  stop(): void {
    if (this.task) this.helper?.stop();
    this.task = undefined;
    this.onChange();
  }

  /** What the reader does now comes before whatever is still being worked out. */
  private begin(task: Dialogue["task"], work: (helper: Helper) => Promise<void>): void {
    if (this.task) this.helper?.stop();
    if (!this.helper || this.helper.hasEnded) this.helper = new Helper();
    [this.task, this.error] = [task, undefined];
    work(this.helper).catch((error: unknown) => {
      [this.task, this.error] = [undefined, error];
      this.onChange();
    });
    this.onChange();
  }
}
