// The position that all views share.

import { type Changes, get } from "./address";
import type { Drawing, Game, PositionText, Square } from "./protocol";
import { ask } from "./workshop";

export interface Scene {
  game: Game;
  position: PositionText;
}

export interface View {
  element: HTMLElement;
  /** Brings the view up to date. It may return a drawing for the board to show. */
  show(scene: Scene): Drawing | undefined;
  /** Hears that a piece on the board was picked, or let go. */
  pick?(square: Square | null): void;
}

export function withMoves(start: string, moves: string[]): PositionText {
  return moves.length ? `${start} moves ${moves.join(" ")}` : start;
}

export function movesOf(game: Game): string[] {
  return game.played.map((ply) => ply.uci);
}

export function sceneOf(text: PositionText): Scene {
  const game = ask("game", text);
  return { game, position: withMoves(game.start, movesOf(game)) };
}

export function positionInAddress(): PositionText {
  const moves = get("moves");
  return withMoves(get("position") ?? "startpos", moves ? [moves] : []);
}

/** What puts this position in the address, and clears what held only for the last. It may be refused. */
export function toPosition(text: PositionText): Changes {
  const game = ask("game", text);
  return { position: game.start, moves: movesOf(game).join(" "), toggled: null, move: null };
}

export function afterMove({ game }: Scene, uci: string): Changes {
  return toPosition(withMoves(game.start, [...movesOf(game), uci]));
}

/** With only so many of the moves. A negative number counts from the end. */
export function atPly({ game }: Scene, plies: number): Changes {
  return toPosition(withMoves(game.start, movesOf(game).slice(0, plies)));
}
