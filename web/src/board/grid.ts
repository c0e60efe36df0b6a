// A board of buttons, laid over a drawing. It is one stop for Tab, and the arrow keys move within it.

import { type Child, fill, make } from "../dom";
import type { Drawing, Square } from "../protocol";
import { margins, SQUARES, squaresInView, svg } from "./shapes";

/** What a square has besides the drawing. Each mark is a CSS class, and is read out as well. */
export interface Look {
  marks?: (string | false)[];
  content?: Child;
  /** The content, to be read out. */
  words?: string;
  isPressed?: boolean;
}

export function navigable(container: HTMLElement, columns: number): void {
  const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  const buttons = (): HTMLElement[] => [...container.querySelectorAll("button")];
  container.addEventListener("keydown", (event) => {
    const step = steps[event.key];
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const at = buttons().indexOf(event.target as HTMLElement);
    const staysInRow = Math.floor(at / columns) === Math.floor((at + step) / columns);
    if (staysInRow || Math.abs(step) === columns) buttons()[at + step]?.focus();
  });
  container.addEventListener("focusin", ({ target }) => {
    for (const button of buttons()) button.tabIndex = button === target ? 0 : -1;
  });
}

export class Grid {
  readonly element = make("div", { class: "board" });
  readonly surface: HTMLElement;
  private readonly picture = make("div", { class: "picture" });
  private readonly edges = make("div", { class: "edges" });
  private readonly buttons: HTMLButtonElement[];

  /** `name` tells its squares from those of other grids. */
  constructor(name: string, press: (square: Square) => void) {
    this.buttons = SQUARES.map((_, place) => {
      const click = (): void => press(button.value);
      const button = make("button", { type: "button", id: `${name}-${place}`, tabindex: place ? "-1" : "0", click });
      return button;
    });
    const label = `${name}: the arrow keys move between squares, and Enter presses one`;
    const squares = make("div", { class: "squares", role: "group", "aria-label": label }, ...this.buttons);
    navigable(squares, 8);
    this.surface = make("div", { class: "surface" }, this.picture, squares);
    this.element.append(this.surface, this.edges);
    this.element.dataset.grid = name;
  }

  show(drawing: Drawing | null, isFlipped: boolean, look: (square: Square) => Look): void {
    fill(this.picture, drawing && svg(isFlipped ? drawing.flipped : drawing.shapes, 800));
    fill(this.edges, ...margins(isFlipped));
    const squares = squaresInView(isFlipped);
    this.buttons.forEach((button, place) => {
      const square = squares[place] ?? "";
      const { marks = [], content, words, isPressed } = look(square);
      const piece = drawing?.pieces[SQUARES.indexOf(square)];
      const label = [square, words, piece, drawing?.marked.includes(square) && "marked", ...marks];
      button.value = square;
      button.className = marks.filter(Boolean).join(" ");
      button.ariaLabel = label.filter(Boolean).join(", ");
      button.ariaPressed = isPressed === undefined ? null : String(isPressed);
      fill(button, content);
    });
  }

  focus(): void {
    this.buttons.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
  }
}
