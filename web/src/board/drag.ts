// Dragging a piece with a mouse, a pen or a finger.

import type { Square } from "../protocol";

/** A press that moves less than so many pixels is a tap. */
const SLACK = 6;

/** There is no second square if the piece has left the board. */
export type Drop = (from: Square, to: Square | null) => void;

let wasDragged = false;
addEventListener("pointerdown", () => (wasDragged = false), { capture: true });

/** The browser may end a short drag with a click. One gesture is a drag or a press, and never both. */
export function endsDrag(click: MouseEvent): boolean {
  // The keyboard's clicks count none.
  return wasDragged && click.detail > 0;
}

export function drag(down: PointerEvent, surface: HTMLElement, drop: Drop): void {
  const squares = [...surface.querySelectorAll("button")];
  const place = squares.findIndex((button) => button.contains(down.target as Node));
  const from = squares[place]?.value;
  const piece = surface.querySelector(`use[x="${(place % 8) * 100}"][y="${Math.floor(place / 8) * 100}"]`);
  if (!from || !piece || down.button !== 0 || !down.isPrimary) return;
  const ended = new AbortController();
  const listen = (type: "pointermove" | "pointerup" | "pointercancel", listener: (event: PointerEvent) => void): void =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), { signal: ended.signal });
  const putDown = (): void => {
    ended.abort();
    piece.removeAttribute("transform");
  };

  listen("pointermove", ({ clientX, clientY }) => {
    const [right, below] = [clientX - down.clientX, clientY - down.clientY];
    wasDragged ||= Math.hypot(right, below) >= SLACK;
    if (!wasDragged) return;
    const scale = 800 / surface.clientWidth;
    piece.setAttribute("transform", `translate(${right * scale} ${below * scale})`);
    // What is drawn last lies on top.
    piece.parentNode?.append(piece);
  });
  listen("pointercancel", putDown);
  listen("pointerup", ({ clientX, clientY }) => {
    putDown();
    const under = document.elementFromPoint(clientX, clientY);
    if (wasDragged) drop(from, squares.find((button) => button.contains(under))?.value ?? null);
  });
}
