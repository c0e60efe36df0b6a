// Make and unmake.

import { Button, Menu, type Option, Refused } from "../controls";
import type { Ply } from "../protocol";
import { afterMove, atPly, fieldsOf, type Scene } from "../scene";
import { adjust, go, state } from "../state";
import { ask, attempt, Refusal, unlessRefused } from "../workshop";
import type { Exhibit } from "./topic";

/** The move that the reader has chosen, in any form that the commands take. */
function chosen({ position }: Scene, text: string): Ply | undefined {
  const [ply, other] = ask("play", { position, text });
  if (other) throw new Refusal(`\`${text}\` does not say what the pawn becomes; write \`${ply?.uci}\` for a queen`);
  return ply;
}

export function make(scene: Scene): Exhibit {
  const { game, position } = scene;
  const { move } = state.link;
  const last = game.played.at(-1);
  // Until the reader chooses a move, the page is about the one that was just played.
  const offered = last ? undefined : (game.legal.find(({ san }) => san.includes("x")) ?? game.legal[0]);
  const outcome = move ? attempt(() => chosen(scene, move)) : offered;
  const coming = unlessRefused(outcome);
  const moves = game.legal.map(({ uci, san }): Option => [uci, `${uci}  ${san}`]);
  const controls = (
    <>
      <div class="row">
        <Menu
          label="Move to make"
          all={last ? [["", `${last.san} is made`], ...moves] : moves}
          chosen={outcome instanceof Refusal ? "none" : (coming?.uci ?? "")}
          choose={(move) => adjust({ move })}
        />
        <Button press={() => coming && go(fieldsOf(afterMove(scene, coming.uci)))} isOff={!coming}>
          Make
        </Button>
        <Button press={() => last && go({ ...fieldsOf(atPly(scene, -1)), move: last.uci })} isOff={!last}>
          Unmake
        </Button>
      </div>
      {outcome instanceof Refusal && <Refused refusal={outcome} />}
      {!outcome && !last && <p class="notice">There is no move to make or to unmake here.</p>}
    </>
  );
  if (coming) return { controls, page: { make: { position, uci: coming.uci } } };
  return { controls, page: last && !outcome ? { make: { position: atPly(scene, -1).position, uci: last.uci } } : null };
}
