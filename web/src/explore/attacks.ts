// Attacked squares, the check mask and pins, laid over the board.

import { adjust, get } from "../address";
import { button, menu, type Option } from "../controls";
import { make, row } from "../dom";
import { ask } from "../workshop";
import { pickedSquare, pieceOn, type Subject } from "./topic";

export const attacks: Subject = {
  title: "Attacks and pins",
  chapter: ["09-legal-moves", "9, on legal moves"],
  show(scene) {
    const { position, game } = scene;
    const layers = ask("dangers", position);
    const overlay = layers.find(({ title }) => title === get("layer")) ?? layers[0];
    const toggles = layers.map(({ title }) =>
      button(title, () => adjust({ layer: title }), { "aria-pressed": String(title === overlay?.title) }),
    );
    const square = game.movers.find((it) => it === pickedSquare()) ?? null;
    const pieces = game.movers.map((it): Option => [it, `${pieceOn(scene, it)} on ${it}`]);
    const controls = [
      row(make("span", { class: "faint" }, "On the board"), ...toggles),
      row(menu("Destinations of", [["", "all pieces"], ...pieces], square ?? "", (it) => adjust({ square: it }))),
    ];
    return { controls, page: { moves: { position, square } }, overlay };
  },
};
