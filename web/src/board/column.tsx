// The board that all views share, with what belongs to it.

import type { JSX } from "preact";
import { state } from "../state";
import { Chooser } from "./chooser";
import { Editor } from "./editor";
import { Player, type PlayerProps } from "./player";

export function Column(props: PlayerProps): JSX.Element {
  const { position } = state.drafts;
  return (
    <section class="column stack" aria-label="The board" tabIndex={-1}>
      {position && "board" in position ? (
        <Editor wanted={position.board} />
      ) : (
        <>
          <Player {...props} />
          <Chooser />
        </>
      )}
    </section>
  );
}
