// The workshop's drawings, as elements. It puts no text of the reader's into them.

import type { JSX } from "preact";
import type { Drawing, Piece } from "../protocol";
import { FILES, RANKS } from "../squares";
import { catalogue } from "../workshop";

export function Shapes({ shapes, size }: { shapes: string; size: number }): JSX.Element {
  return <svg viewBox={`0 0 ${size} ${size}`} aria-hidden="true" dangerouslySetInnerHTML={{ __html: shapes }} />;
}

export function PieceShape({ piece }: { piece: Piece }): JSX.Element {
  return <Shapes shapes={catalogue.pieces.find(([name]) => name === piece)?.[1] ?? ""} size={100} />;
}

/** The names of the ranks and the files, to stand beside a board. */
export function Margins({ isFlipped }: { isFlipped: boolean }): JSX.Element {
  const strip = (kind: string, names: string[]): JSX.Element => (
    <div class={kind} aria-hidden="true">
      {names.map((name) => (
        <span>{name}</span>
      ))}
    </div>
  );
  return (
    <>
      {strip("ranks", isFlipped ? RANKS : RANKS.toReversed())}
      {strip("files", isFlipped ? FILES.toReversed() : FILES)}
    </>
  );
}

/** A board that is only looked at. */
export function Diagram({ drawing: { title, shapes, description } }: { drawing: Drawing }): JSX.Element {
  return (
    <figure>
      {title && <figcaption>{title}</figcaption>}
      <div class="board">
        <div class="surface" role="img" aria-label={description}>
          <Shapes shapes={shapes} size={800} />
        </div>
        <Margins isFlipped={false} />
      </div>
    </figure>
  );
}
