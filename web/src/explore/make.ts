// Make and unmake, and the Zobrist key that they keep up to date.

import { adjust, get, go } from "../address";
import { button, menu, type Option } from "../controls";
import { make, row } from "../dom";
import { afterMove, atPly, movesOf, withMoves } from "../scene";
import type { Subject } from "./topic";

export const makeAndUnmake: Subject = {
  title: "Make and unmake",
  chapter: ["10-make-unmake", "10, on make and unmake"],
  show(scene) {
    const { game, position } = scene;
    const last = game.played.at(-1);
    const capture = game.legal.find(({ san }) => san.includes("x"));
    // Until the reader chooses a move, the page is about the one that was just played.
    const coming = game.legal.find(({ uci }) => uci === get("move")) ?? (last ? undefined : (capture ?? game.legal[0]));
    const moves = game.legal.map(({ uci, san }): Option => [uci, `${uci}  ${san}`]);
    const controls = row(
      menu("Move to make", last ? [["", `${last.san} is made`], ...moves] : moves, coming?.uci ?? "", (move) =>
        adjust({ move }),
      ),
      button("Make", () => coming && go(afterMove(scene, coming.uci)), { "aria-disabled": String(!coming) }),
      button("Unmake", () => last && go({ ...atPly(scene, -1), move: last.uci }), { "aria-disabled": String(!last) }),
    );
    if (coming) return { controls: [controls], page: { make: { position, uci: coming.uci } } };
    if (!last)
      return { controls: [make("p", { class: "notice" }, "There is no move to make or to unmake here.")], page: null };
    const before = withMoves(game.start, movesOf(game).slice(0, -1));
    return { controls: [controls], page: { make: { position: before, uci: last.uci } } };
  },
};

export const zobrist: Subject = {
  title: "Zobrist key",
  chapter: ["11-hashing", "11, on hashing"],
  show: ({ position }) => ({ controls: [], page: { zobrist: { position } } }),
};
