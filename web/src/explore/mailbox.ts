// The position in an array of 128, and where the steps from one square land.

import { adjust, choice } from "../address";
import { navigable } from "../board/grid";
import { pieceShape, SQUARES } from "../board/shapes";
import { menu } from "../controls";
import { make, row } from "../dom";
import type { Entry } from "../protocol";
import { ask } from "../workshop";
import { pickedSquare, pieceOn, type Subject } from "./topic";

export const mailbox: Subject = {
  title: "0x88 board",
  chapter: ["06-0x88", "6, on the 0x88 board"],
  show(scene) {
    const { position, game } = scene;
    const from = pickedSquare() ?? game.movers.findLast((it) => pieceOn(scene, it).endsWith("knight")) ?? "g1";
    const stepper = choice("piece", ["knight", "king"]);
    const cell = ({ square, piece, step }: Entry, index: number): HTMLElement => {
      const number = index.toString(16).padStart(2, "0");
      const sum = step !== null && make("b", {}, step > 0 ? `+${step}` : `−${-step}`);
      const content = [piece && pieceShape(piece), make("small", {}, number), sum];
      if (!square) return make("div", { class: sum ? "off reached" : "off" }, ...content);
      const label = [square, `0x${number}`, piece, sum && `reached by ${step}`].filter(Boolean).join(", ");
      const state = {
        "aria-label": label,
        "aria-pressed": String(square === from),
        tabindex: square === from ? "0" : "-1",
      };
      const click = (): void => adjust({ square });
      return make(
        "button",
        { type: "button", id: `entry-${square}`, class: sum ? "reached" : "", click, ...state },
        ...content,
      );
    };
    const cells = ask("mailbox", { position, square: from, piece: stepper }).map(cell);
    const ranks = Array.from({ length: 8 }, (_, rank) => cells.slice(16 * rank, 16 * rank + 16));
    const board = make(
      "div",
      { class: "mailbox", role: "group", "aria-label": "The 0x88 array" },
      ...ranks.toReversed().flat(),
    );
    navigable(board, 8);
    const menus = row(
      menu("Steps of a", ["knight", "king"], stepper, (piece) => adjust({ piece })),
      menu("from", SQUARES.toSorted(), from, (square) => adjust({ square })),
      make(
        "span",
        { class: "faint" },
        "The hatched half is off the board. Squares are numbered in hexadecimal, and steps in decimal: +16 is 0x10.",
      ),
    );
    return { controls: [menus, make("div", { class: "scroller" }, board)], page: { mailbox: { square: from } } };
  },
};
