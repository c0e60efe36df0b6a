// The board that all views share, with what belongs to it.

import { go } from "../address";
import { fill, make } from "../dom";
import type { Drawing, PositionText, Square } from "../protocol";
import { type Scene, sceneOf, toPosition } from "../scene";
import type { Refusal } from "../workshop";
import { Chooser } from "./chooser";
import { Editor } from "./editor";
import { Player } from "./player";

export class Column {
  readonly element = make("section", { class: "column stack", "aria-label": "The board" });
  private readonly chooser = new Chooser();
  private readonly player: Player;
  private scene = sceneOf("startpos");

  constructor(onPick: (square: Square | null) => void) {
    this.player = new Player(this.scene, onPick, () => this.edit());
    this.play();
  }

  show(scene: Scene, overlay: Drawing | undefined): void {
    if (scene.position !== this.scene.position) this.play();
    this.scene = scene;
    this.player.element.hidden = false;
    this.player.show(scene, overlay);
    this.chooser.show(scene);
  }

  /** No board is shown, since any would be taken for the one that was meant. */
  refuse(text: PositionText, error: Refusal): void {
    this.play();
    this.player.element.hidden = true;
    this.chooser.refuse(text, error);
  }

  private play(): void {
    if (!this.element.contains(this.player.element)) fill(this.element, this.player.element, this.chooser.element);
  }

  private edit(): void {
    const editor = new Editor(this.scene.position, (fen) => {
      this.play();
      if (fen) go(toPosition(fen));
      document.getElementById("edit")?.focus();
    });
    fill(this.element, editor.element);
    editor.focus();
  }
}
