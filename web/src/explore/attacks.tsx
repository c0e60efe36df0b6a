// Attacked squares, the check mask and pins, laid over the board.

import { Button, Menu, type Option } from "../controls";
import type { Scene } from "../scene";
import { pieceOn } from "../squares";
import { adjust, state } from "../state";
import { ask } from "../workshop";
import type { Exhibit } from "./topic";

export function attacks({ position, game }: Scene): Exhibit {
  const layers = ask("dangers", position);
  const overlay = layers.find(({ title }) => title === state.link.layer) ?? layers[0];
  const square = game.movers.find((it) => it === state.link.square) ?? null;
  const pieces = game.movers.map((it): Option => [it, `${pieceOn(game.drawing, it)} on ${it}`]);
  const controls = (
    <>
      <div class="row">
        <span class="faint">On the board</span>
        {layers.map(({ title }) => (
          <Button press={() => adjust({ layer: title })} aria-pressed={title === overlay?.title}>
            {title}
          </Button>
        ))}
      </div>
      <Menu
        label="Destinations of"
        all={[["", "all pieces"], ...pieces]}
        chosen={square ?? ""}
        choose={(it) => adjust({ square: it })}
      />
      {state.link.square && !square && (
        <p class="notice" role="status">
          The side to move has no piece on {state.link.square}, so all its pieces are shown.
        </p>
      )}
    </>
  );
  return { controls, page: { moves: { position, square } }, overlay };
}
