// A magic look-up whose blockers can be toggled.

import { adjust, get } from "../address";
import { Grid } from "../board/grid";
import { SQUARES } from "../board/shapes";
import { button, menu } from "../controls";
import { make, row } from "../dom";
import type { Square } from "../protocol";
import type { Scene } from "../scene";
import { ask } from "../workshop";
import { type Exhibit, pickedSquare, pieceOn, type Subject } from "./topic";

const SLIDERS = ["rook", "bishop"];

function toggled(): Square[] {
  const words = get("toggled")?.split(" ") ?? [];
  return SQUARES.filter((square) => words.includes(square));
}

export class Magic implements Subject {
  readonly title = "Magic look-up";
  readonly chapter: Subject["chapter"] = ["08-magics", "8, on magics"];
  private readonly grid = new Grid("blockers", (square) => this.toggle(square));
  private square = "";

  show(scene: Scene): Exhibit {
    const sliderOn = (square: Square): string | undefined => SLIDERS.find((it) => pieceOn(scene, square).endsWith(it));
    this.square = pickedSquare() ?? scene.game.legal.find(({ from }) => sliderOn(from))?.from ?? "d4";
    const { square } = this;
    const slider = SLIDERS.find((it) => it === get("slider")) ?? sliderOn(square) ?? "rook";
    const magic = { position: scene.position, slider, square, toggled: toggled() };
    const { drawing, mask, steps } = ask("magic", magic);
    this.grid.show(drawing, false, (it) => ({ marks: [mask.includes(it) && "in-mask"] }));

    const step = ([name, value]: string[]): HTMLElement => make("div", {}, make("dt", {}, name), make("dd", {}, value));
    const side = make(
      "div",
      { class: "stack" },
      make("dl", { class: "steps", id: "steps", "aria-live": "polite" }, ...steps.map(step)),
      row(
        menu("Slider", SLIDERS, slider, (it) => adjust({ slider: it })),
        menu("on", SQUARES.toSorted(), square, (it) => adjust({ square: it })),
      ),
      make(
        "p",
        { class: "faint" },
        "Press a square to add or remove a blocker. Only those with a dashed frame, the mask, change the index.",
      ),
      row(button("Restore the pieces", () => adjust({ toggled: null }))),
    );
    return { controls: [make("div", { class: "pad" }, this.grid.element, side)], page: { magic } };
  }

  private toggle(square: Square): void {
    if (square === this.square) return;
    adjust({ toggled: SQUARES.filter((it) => toggled().includes(it) !== (it === square)).join(" ") });
  }
}
