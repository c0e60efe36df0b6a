// Drawing the page again, so that nothing moves under the reader's hand. Preact changes only what differs, so a
// control keeps its focus, its caret and its open menu. Strings only ever become text, and never markup.

import { type ComponentChild, render } from "preact";

let draw: () => ComponentChild = () => null;

export function mount(page: () => ComponentChild): void {
  draw = page;
}

/** To be called after any change. The page is up to date when it returns. */
export function redraw(): void {
  const focused = document.activeElement;
  const around = [...document.querySelectorAll("section[tabindex]")].filter((it) => it.contains(focused));
  // If the page became shorter than this, the browser would scroll it.
  document.body.style.minHeight = scrollY ? `${Math.ceil(scrollY + innerHeight)}px` : "";
  render(draw(), document.querySelector("#page") ?? document.body);
  // Where the control itself has gone, Tab goes on from its part of the page.
  if (!focused?.isConnected) focus(around.findLast((it) => it.isConnected));
  // But a screen with nothing left on it is worse than a scroll.
  const { bottom = 0 } = document.querySelector("main")?.getBoundingClientRect() ?? {};
  if (bottom < innerHeight / 5 && !document.querySelector("[aria-busy=true]")) document.body.style.minHeight = "";
}

export function focus(element: Element | null | undefined): void {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}
