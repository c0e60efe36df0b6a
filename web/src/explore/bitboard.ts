// A bitboard whose squares can be toggled and shifted, in any order of the squares.

import { adjust, choice, get, refresh } from "../address";
import { Grid } from "../board/grid";
import { SQUARES } from "../board/shapes";
import { button, checkbox, form, labelled, menu, ONE_VALUE, type Option, refusal } from "../controls";
import { make, row } from "../dom";
import type { BitboardPad, Change } from "../protocol";
import type { Scene } from "../scene";
import { ask, attempt, Refusal } from "../workshop";
import type { Exhibit, Subject } from "./topic";

/** Row by row, as they stand round the button that inverts. */
const ARROWS = ["↖", "↑", "↗", "←", "~", "→", "↙", "↓", "↘"];
const NAMES = ["north-west", "north", "north-east", "west", "", "east", "south-west", "south", "south-east"];

export class Bitboard implements Subject {
  readonly title = "Bitboard";
  readonly chapter: Subject["chapter"] = ["07-bitboards", "7, on bitboards"];
  private readonly grid = new Grid("bitboard", (square) => this.change({ toggle: square }));
  private position = "";
  /** What came of the last change. It is shown once. */
  private outcome: BitboardPad | Refusal | undefined;
  private typed = "";

  show({ position }: Scene): Exhibit {
    this.position = position;
    const { outcome } = this;
    this.outcome = undefined;
    const pad = this.pad(null);
    this.grid.show(null, false, (square) => {
      const [bit, isSet] = pad.bits[SQUARES.indexOf(square)] ?? [0, false];
      return {
        content: make("span", {}, make("small", {}, String(bit)), isSet ? "1" : "0"),
        words: `bit ${bit}`,
        isPressed: isSet,
      };
    });

    const isNamed = pad.names.includes(this.set);
    const sets: Option[] = isNamed ? pad.names : [["", "your own"], ...pad.names];
    const value = outcome instanceof Refusal ? this.typed : pad.hexadecimal;
    const number = make("input", { class: "number", value, ...ONE_VALUE });
    const type = (): void => {
      this.typed = number.value;
      this.change({ typed: number.value });
    };
    const code = outcome instanceof Refusal ? null : outcome?.code;
    const note =
      this.order !== "a1" &&
      make("p", { class: "faint" }, "The explanation below is of the same squares in our order, where a1 is bit 0.");
    const side = make(
      "div",
      { class: "stack" },
      menu("Set", sets, isNamed ? this.set : "", (set) => set && adjust({ set })),
      menu("Order", pad.orders, this.order, (order) => adjust({ order })),
      form(type, labelled("Number", number)),
      outcome instanceof Refusal && refusal(outcome),
      make("p", { class: "faint" }, "In decimal ", make("code", { id: "decimal" }, pad.decimal)),
      row(
        this.shifts(),
        checkbox("Mask the edge file", get("mask") !== "0", (isOn) => adjust({ mask: isOn ? null : "0" })),
      ),
      make(
        "p",
        { role: "status" },
        code ? make("code", { id: "code" }, `set = ${code}`) : "Press a square to toggle it.",
      ),
    );
    return {
      controls: [make("div", { class: "pad bits" }, this.grid.element, side), note],
      page: { bitboard: { set: pad.set } },
    };
  }

  private get set(): string {
    return get("set") ?? "white pawns";
  }

  private get order(): string {
    return choice("order", ["a1", "a8", "h1", "h8"]);
  }

  private pad(change: Change | null): BitboardPad {
    return ask("bitboard", { position: this.position, set: this.set, order: this.order, change });
  }

  private change(change: Change): void {
    this.outcome = attempt(() => this.pad(change));
    if (this.outcome instanceof Refusal) refresh();
    else adjust({ set: this.outcome.set });
  }

  private shifts(): HTMLElement {
    const control = (arrow: string, place: number): HTMLElement => {
      const shift = { files: (place % 3) - 1, ranks: 1 - Math.floor(place / 3), masked: get("mask") !== "0" };
      const label = NAMES[place] ? `Shift ${NAMES[place]}` : "Invert";
      const press = (): void => this.change(NAMES[place] ? { shift } : { invert: null });
      // The selector after the arrow keeps a phone from drawing it as an emoji.
      return button(`${arrow}\ufe0e`, press, { id: `shift-${place}`, "aria-label": label, title: label });
    };
    return make("div", { class: "shifts" }, ...ARROWS.map(control));
  }
}
