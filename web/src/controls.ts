// The controls and notices that all views use.

import { type Child, make, prose, sentence } from "./dom";
import { Refusal } from "./workshop";

export function button(
  label: string,
  click: () => void,
  attributes: Record<string, string | boolean> = {},
): HTMLButtonElement {
  return make("button", { type: "button", id: idOf(label), click, ...attributes }, label);
}

function idOf(label: string): string {
  return label.toLowerCase().replace(/\W+/g, "-");
}

export function labelled(label: string, control: HTMLElement): HTMLElement {
  control.id ||= `${idOf(label)}-field`;
  return make("span", { class: "field" }, make("label", { for: control.id }, label), control);
}

export type Option = string | [value: string, text: string];

export function options(all: Option[], chosen = ""): HTMLOptionElement[] {
  const pairs = all.map((option): [string, string] => (typeof option === "string" ? [option, option] : option));
  return pairs.map(([value, text]) => new Option(text, value, false, value === chosen));
}

export function menu(label: string, all: Option[], chosen: string, choose: (value: string) => void): HTMLElement {
  const select: HTMLSelectElement = make("select", { change: () => choose(select.value) }, ...options(all, chosen));
  return labelled(label, select);
}

export function checkbox(label: string, checked: boolean, toggle: (checked: boolean) => void): HTMLElement {
  const id = `${idOf(label)}-box`;
  const box: HTMLInputElement = make("input", { type: "checkbox", id, checked, change: () => toggle(box.checked) });
  return make("label", { class: "check" }, box, label);
}

/** For code, which a phone must not correct. */
export const VERBATIM = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" };
/** For a field of one value. No text of that length is one, so what is cut off is still refused. */
export const ONE_VALUE = { ...VERBATIM, type: "text", maxlength: "1000" };

/** The workshop has the same limit, but much more than that would freeze the field before it is asked. */
export function limitPastes(field: HTMLElement, most: number, refuse: (error: Refusal) => void): void {
  const check = (event: Event, data: DataTransfer | null): void => {
    if ((data?.getData("text").length ?? 0) <= most) return;
    event.preventDefault();
    refuse(new Refusal(`the text is longer than the limit of ${most.toLocaleString("en-US")} characters`));
  };
  field.addEventListener("paste", (event) => check(event, event.clipboardData));
  field.addEventListener("drop", (event) => check(event, event.dataTransfer));
}

export function form(submit: () => void, ...children: Child[]): HTMLFormElement {
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    submit();
  };
  return make("form", { class: "row", novalidate: true, submit: onSubmit }, ...children);
}

/** A refusal, with the faulty place of a FEN marked. Any other error is a fault of ours, and is passed on. */
export function refusal(error: unknown): HTMLElement {
  if (!(error instanceof Refusal)) throw error;
  const [before, fault, after] = error.marked ?? [];
  const marked = error.marked && make("code", { class: "marked" }, before, make("mark", {}, fault || "\u00a0"), after);
  return make("div", { class: "notice bad", role: "alert" }, prose(sentence(error.message)), marked);
}

export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      control.textContent = "Copied";
    } catch {
      // There is no clipboard on plain HTTP, or the reader has refused it.
      prompt("Copy this by hand:", text());
    }
    setTimeout(() => control.replaceChildren(label), 1500);
  };
  const control: HTMLButtonElement = make("button", { type: "button", "aria-live": "polite", click: copy }, label);
  return control;
}

export function copyable(text: string): HTMLElement {
  return make(
    "div",
    { class: "copyable" },
    make("pre", {}, text),
    copyButton("Copy", () => text),
  );
}

/** It scrolls sideways where the screen is too narrow. */
export function table(kind: string, titles: string[] | null, rows: HTMLElement[]): HTMLElement {
  const title = (text: string): HTMLElement => (text ? make("th", { scope: "col" }, text) : make("td"));
  const head = titles && make("thead", {}, make("tr", {}, ...titles.map(title)));
  return make(
    "div",
    { class: "scroller", tabindex: kind === "fixed" && "0" },
    make("table", { class: kind }, head, make("tbody", {}, ...rows)),
  );
}

/** A page of the manual. It opens apart, so that no count or paste is lost. */
export function manualLink(page: string, text: string): HTMLElement {
  return make("a", { href: `docs/${page}.html`, target: "_blank" }, text);
}
