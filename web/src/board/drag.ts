// Dragging a piece with a mouse, a pen or a finger.

import type { Square } from "../protocol";
import type { Grid } from "./grid";

/** A press that moves less than so many pixels is a tap. */
const SLACK = 6;

/** `drop` gets no second square if the piece has left the board. */
export function draggable({ surface }: Grid, drop: (from: Square, to: Square | null) => void): void {
  const squares = (): HTMLButtonElement[] => [...surface.querySelectorAll("button")];

  surface.addEventListener("pointerdown", (down) => {
    const place = squares().findIndex((button) => button.contains(down.target as Node));
    const from = squares()[place]?.value;
    const piece = surface.querySelector(`use[x="${(place % 8) * 100}"][y="${Math.floor(place / 8) * 100}"]`);
    if (!from || !piece || down.button !== 0 || !down.isPrimary) return;
    const ended = new AbortController();
    const listen = (
      type: "pointermove" | "pointerup" | "pointercancel",
      listener: (event: PointerEvent) => void,
    ): void =>
      addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), {
        signal: ended.signal,
      });
    const putDown = (): void => {
      ended.abort();
      piece.removeAttribute("transform");
    };

    listen("pointermove", ({ clientX, clientY }) => {
      const [right, below] = [clientX - down.clientX, clientY - down.clientY];
      if (Math.hypot(right, below) < SLACK && !piece.hasAttribute("transform")) return;
      const scale = 800 / surface.clientWidth;
      piece.setAttribute("transform", `translate(${right * scale} ${below * scale})`);
      // What is drawn last lies on top.
      piece.parentNode?.append(piece);
    });
    listen("pointercancel", putDown);
    listen("pointerup", ({ clientX, clientY }) => {
      const wasDragged = piece.hasAttribute("transform");
      putDown();
      const under = document.elementFromPoint(clientX, clientY);
      const to = squares().find((button) => button.contains(under))?.value ?? null;
      if (wasDragged && to !== from) drop(from, to);
    });
  });
}
