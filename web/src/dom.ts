// Building the page. Strings only ever become text nodes, so nothing that is pasted can become markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | boolean | undefined | ((event: never) => void)>;

/** A function is a listener, and `true` an attribute without a value. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value as EventListener);
    else if (value === true || typeof value === "string") element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

/** Replaces what is in an element. The keyboard's focus stays on whatever has the same id, or else in the section. */
export function fill(element: Element, ...children: Child[]): void {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...present(children));
  if (!focused || focused === element) return;
  const section = element.closest("section");
  section?.setAttribute("tabindex", "-1");
  (document.getElementById(focused.id) ?? section)?.focus({ preventScroll: true });
}

export function row(...children: Child[]): HTMLElement {
  return make("div", { class: "row" }, ...children);
}

/** As a sentence, which the workshop's clauses are not yet. */
export function sentence(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?]$/.test(clause) ? "" : ".");
}

/** A paragraph in which `backticks` mark code, as they do in the workshop's messages. */
export function prose(text: string, attributes: Attributes = {}): HTMLElement {
  const parts = text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));
  return make("p", attributes, ...parts);
}

export function grouped(count: string | bigint): string {
  return BigInt(count).toLocaleString("en-US");
}
