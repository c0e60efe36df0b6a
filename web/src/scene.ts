// The position that all views share.

import type { Changes } from "./address";
import type { Game, PositionText } from "./protocol";
import { ask } from "./workshop";

export interface Scene {
  game: Game;
  position: PositionText;
}

export function withMoves(start: string, moves: string[]): PositionText {
  return moves.length ? `${start} moves ${moves.join(" ")}` : start;
}

function movesOf(game: Game): string[] {
  return game.played.map((ply) => ply.uci);
}

/** It may be refused, as may each of those below. */
export function sceneOf(text: PositionText): Scene {
  const game = ask("game", text);
  return { game, position: withMoves(game.start, movesOf(game)) };
}

export function afterMove({ game }: Scene, uci: string): Scene {
  return sceneOf(withMoves(game.start, [...movesOf(game), uci]));
}

/** With only so many of the moves. A negative number counts from the end. */
export function atPly({ game }: Scene, plies: number): Scene {
  return sceneOf(withMoves(game.start, movesOf(game).slice(0, plies)));
}

/** What puts it in the address. */
export function fieldsOf({ game }: Scene): Changes {
  return { position: game.start, moves: movesOf(game).join(" ") };
}
