// Typing, pasting or picking a position.

import { go } from "../address";
import { form, labelled, limitPastes, ONE_VALUE, type Option, options, refusal, VERBATIM } from "../controls";
import { fill, make, prose, row, sentence } from "../dom";
import type { PositionText } from "../protocol";
import { type Scene, toPosition } from "../scene";
import { catalogue, type Refusal } from "../workshop";

const STANDARD: Option[] = [
  ["startpos", "Start position"],
  ["kiwipete", "Kiwipete"],
  ...[3, 4, 5, 6].map((number): Option => [`position${number}`, `Position ${number}`]),
];

export class Chooser {
  readonly element = make("div", { class: "stack" });
  private readonly field = make("textarea", {
    rows: "2",
    placeholder: "A FEN, a name, 960:N or a Lichess address",
    ...VERBATIM,
  });
  private readonly presets = make("select", { "aria-label": "Pick a position" });
  private readonly message = make("div");
  /** What the field was last filled for. Until that changes, it keeps what is typed. */
  private shown: PositionText | null = null;

  constructor() {
    const group = (label: string, all: Option[]): HTMLElement => make("optgroup", { label }, ...options(all));
    const { presets } = this;
    presets.append(
      ...options([["", "Pick one…"]]),
      group("The standard six", STANDARD),
      group(
        "One for each rule",
        catalogue.rulePositions.map(([name, fen]) => [fen, name]),
      ),
    );
    presets.addEventListener("change", () => presets.value && this.choose(presets.value));

    const number = make("input", {
      inputmode: "numeric",
      class: "short",
      placeholder: "any",
      ...ONE_VALUE,
    });
    const chess960 = (): void => this.choose(`960:${number.value.trim() || Math.floor(960 * Math.random())}`);
    const typing = form(
      () => this.choose(this.field.value),
      labelled("Position", this.field),
      make("button", {}, "Set"),
    );
    typing.classList.add("position");
    this.field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      typing.requestSubmit();
    });
    limitPastes(this.field, 10_000, (error) => fill(this.message, refusal(error)));
    // The first click selects all, so that a paste replaces the FEN.
    this.field.addEventListener("focus", () => this.field.select());
    this.element.append(
      typing,
      this.message,
      row(presets, form(chess960, labelled("Chess960", number), make("button", {}, "Deal"))),
    );
  }

  show({ game, position }: Scene): void {
    if (position === this.shown) return;
    this.shown = position;
    this.field.value = game.fen;
    this.presets.value = game.played.length ? "" : game.start;
    if (this.presets.selectedIndex < 0) this.presets.value = "";
    fill(this.message, ...game.notes.map((note) => prose(sentence(note), { class: "notice", role: "status" })));
  }

  /** For a position that came in the address. */
  refuse(text: PositionText, error: Refusal): void {
    this.shown = null;
    this.field.value = text;
    this.presets.value = "";
    fill(this.message, refusal(error));
  }

  private choose(text: PositionText): void {
    try {
      const changes = toPosition(text);
      this.shown = null;
      go(changes);
    } catch (error) {
      fill(this.message, refusal(error));
    }
    if (this.message.hasChildNodes()) this.message.scrollIntoView({ block: "nearest" });
  }
}
