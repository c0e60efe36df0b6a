// Explore: the generator at work on the position on the board.

import { ManualLink, Step } from "../controls";
import { TOPICS } from "../link";
import type { Scene } from "../scene";
import { adjust, state } from "../state";
import { NoPosition, type View } from "../view";
import { attacks } from "./attacks";
import { bitboard } from "./bitboard";
import { hasSlider, magic } from "./magic";
import { mailbox } from "./mailbox";
import { make } from "./make";
import { Page, SaveButtons } from "./page";
import type { Exhibit } from "./topic";
import about from "./topics.json";

const EXHIBITS: Record<(typeof TOPICS)[number], (scene: Scene) => Exhibit> = {
  attacks,
  bitboard,
  magic,
  make,
  zobrist: ({ position }) => ({ controls: null, page: { zobrist: { position } } }),
  "0x88": mailbox,
};

export const exploreView: View = {
  title: "Explore",
  show(scene) {
    const { topic: chosen = "attacks" } = state.link;
    const { controls, page, overlay } = scene ? EXHIBITS[chosen](scene) : {};
    const content = (
      <>
        <nav class="topics" aria-label="Topics">
          {TOPICS.map((topic) => (
            <Step to={topic === chosen ? {} : { topic, square: null, slider: null }} isCurrent={topic === chosen}>
              {about[topic].title}
            </Step>
          ))}
        </nav>
        {!scene && <NoPosition />}
        {controls && (
          <section class="card stack" key={chosen}>
            {controls}
          </section>
        )}
        <div class="row">
          <p class="gap">
            <ManualLink page={`guide/${about[chosen].chapter}`}>Read chapter {about[chosen].words}</ManualLink>
          </p>
          {page && <SaveButtons topic={page} section={null} />}
        </div>
        {page && <Page topic={page} />}
      </>
    );
    return { content, overlay };
  },
  pick(square, { game }) {
    const { topic = "attacks" } = state.link;
    if (topic === "attacks") adjust({ square });
    else if (square && (topic === "0x88" || (topic === "magic" && hasSlider(game, square))))
      adjust({ square, slider: null });
  },
};
