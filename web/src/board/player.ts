// Playing moves on the board. The workshop judges each, and gives the reason against an illegal one.

import { adjust, get, go } from "../address";
import { button, form, labelled, ONE_VALUE, refusal } from "../controls";
import { type Child, fill, make, row, sentence } from "../dom";
import type { Drawing, Ply, Square } from "../protocol";
import { afterMove, atPly, type Scene } from "../scene";
import { ask, attempt, Refusal } from "../workshop";
import { draggable } from "./drag";
import { Grid } from "./grid";
import { pieceShape, SQUARES } from "./shapes";

export class Player {
  readonly element = make("div", { class: "stack" });
  private readonly grid = new Grid("board", (square) => this.press(square));
  private readonly status = make("p", { class: "status", role: "status" });
  private readonly message = make("div");
  private readonly line = make("ol", { class: "line", "aria-label": "Moves played" });
  private readonly typed = make("input", {
    class: "move",
    placeholder: "Nf3",

    ...ONE_VALUE,
  });
  private readonly undo = button("Undo", () => this.takeBack());
  private picked: Square | null = null;
  private overlay: Drawing | undefined;

  constructor(
    private scene: Scene,
    private readonly onPick: (square: Square | null) => void,
    edit: () => void,
  ) {
    draggable(this.grid, (from, to) => to && this.play(from + to));
    const flip = button("Flip", () => adjust({ flip: get("flip") ? null : "1" }));
    const typing = form(() => this.typed.value.trim() && this.play(this.typed.value), labelled("Move", this.typed));
    const tools = row(typing, make("span", { class: "gap" }), this.undo, flip, button("Edit", edit));
    this.element.append(this.grid.element, this.status, this.message, tools, this.line);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.pick(null));
  }

  show(scene: Scene, overlay: Drawing | undefined): void {
    if (scene.position !== this.scene.position) {
      this.picked = null;
      fill(this.message);
    }
    [this.scene, this.overlay] = [scene, overlay];
    const { game } = scene;
    const last = game.played.at(-1);
    this.grid.show(overlay ?? game.drawing, get("flip") !== null, (square) => ({
      marks: [
        game.movers.includes(square) && "mover",
        square === this.picked && "picked",
        game.legal.some(({ from, to }) => from === this.picked && to === square) && "target",
        !overlay && (square === last?.from || square === last?.to) && "last-move",
      ],
    }));
    this.status.textContent = sentence(game.status);
    // A button that is disabled would drop the keyboard's focus.
    this.undo.ariaDisabled = String(!last);
    const item = ({ number, san }: Ply, index: number): HTMLElement => {
      const label = index === 0 || !number.endsWith("...") ? `${number}\u2009${san}` : san;
      return make(
        "li",
        {},
        button(label, () => go(atPly(scene, index + 1)), { id: `ply-${index}`, tabindex: "-1" }),
      );
    };
    fill(this.line, ...game.played.map(item));
    this.line.scrollTop = this.line.scrollHeight;
  }

  private press(square: Square): void {
    const { game } = this.scene;
    const hasPiece = game.drawing.pieces[SQUARES.indexOf(square)] !== null;
    if (this.picked === null || this.picked === square) {
      this.pick(hasPiece && this.picked === null ? square : null);
      return;
    }
    // A press on another of one's own pieces picks that, unless it is a way to castle.
    const text = this.picked + square;
    const isIllegal = attempt(() => ask("play", { position: this.scene.position, text })) instanceof Refusal;
    if (isIllegal && game.movers.includes(square)) this.pick(square);
    else this.play(text);
  }

  private pick(square: Square | null, message?: Child): void {
    this.picked = square;
    if (this.message.contains(document.activeElement)) this.grid.focus();
    fill(this.message, message);
    this.show(this.scene, this.overlay);
    this.onPick(square);
  }

  private play(text: string): void {
    try {
      const [only, ...others] = ask("play", { position: this.scene.position, text });
      if (only && others.length) this.offerPromotions([only, ...others]);
      else if (only) go(afterMove(this.scene, only.uci));
      this.typed.value = "";
    } catch (error) {
      this.pick(null, refusal(error));
    }
  }

  private offerPromotions(plies: Ply[]): void {
    const offer = ({ uci, promotion }: Ply): HTMLElement => {
      const click = (): void => {
        this.play(uci);
        this.grid.focus();
      };
      return make(
        "button",
        { type: "button", class: "piece", "aria-label": promotion ?? uci, click },
        pieceShape(promotion ?? ""),
      );
    };
    const offers = plies.map(offer);
    fill(
      this.message,
      row(
        "Promote to",
        ...offers,
        button("Cancel", () => this.pick(null)),
      ),
    );
    offers[0]?.focus();
  }

  private takeBack(): void {
    if (this.scene.game.played.length) go(atPly(this.scene, -1));
  }
}
