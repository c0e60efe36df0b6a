// Explore: the generator at work on the position on the board.

import { adjust, choice, linkTo } from "../address";
import { manualLink, refusal } from "../controls";
import { fill, make, row } from "../dom";
import type { Drawing, Square } from "../protocol";
import type { Scene, View } from "../scene";
import { attacks } from "./attacks";
import { Bitboard } from "./bitboard";
import { Magic } from "./magic";
import { mailbox } from "./mailbox";
import { makeAndUnmake, zobrist } from "./make";
import { page, saveButtons } from "./page";
import type { Subject } from "./topic";

const TOPICS = ["attacks", "bitboard", "magic", "make", "zobrist", "0x88"] as const;

export class ExploreView implements View {
  readonly element = make("div", { class: "stack explore" });
  private readonly subjects: Record<(typeof TOPICS)[number], Subject> = {
    attacks,
    bitboard: new Bitboard(),
    magic: new Magic(),
    make: makeAndUnmake,
    zobrist,
    "0x88": mailbox,
  };

  show(scene: Scene): Drawing | undefined {
    const chosen = choice("topic", TOPICS);
    const subject = this.subjects[chosen];
    const tab = (topic: (typeof TOPICS)[number]): HTMLElement =>
      make(
        "a",
        { href: linkTo({ topic }), id: `topic-${topic}`, "aria-current": topic === chosen && "page" },
        this.subjects[topic].title,
      );
    const head = [
      make("h2", { class: "unseen" }, "Explore"),
      make("nav", { class: "topics", "aria-label": "Topics" }, ...TOPICS.map(tab)),
    ];
    try {
      const { controls, page: topic, overlay } = subject.show(scene);
      const chapter = make(
        "p",
        { class: "gap" },
        manualLink(`guide/${subject.chapter[0]}`, `Read chapter ${subject.chapter[1]}`),
      );
      const card = controls.length > 0 && make("section", { class: "card stack" }, ...controls);
      fill(this.element, ...head, card, row(chapter, topic && saveButtons(topic, null)), ...(topic ? page(topic) : []));
      return overlay;
    } catch (error) {
      // Only the set of a link can be wrong here.
      fill(this.element, ...head, refusal(error), make("a", { href: linkTo({ set: null }) }, "Start with another set"));
      return undefined;
    }
  }

  pick(square: Square | null): void {
    if (square || choice("topic", TOPICS) === "attacks") adjust({ square, slider: null });
  }
}
