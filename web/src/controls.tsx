// The controls and notices that all views use.

import type { ComponentChildren, JSX } from "preact";
import type { Changes } from "./address";
import { redraw } from "./screen";
import { type Drafts, draft, go, linkTo } from "./state";
import { Prose, sentence } from "./words";
import type { Refusal } from "./workshop";

interface Parent {
  children: ComponentChildren;
}

interface ButtonProps {
  press: () => void;
  /** It keeps the keyboard's focus, which a button that is disabled would drop. */
  isOff?: boolean;
  /** A double click is one press, because the first click changes what the button stands for. */
  isOnce?: boolean;
}

export function Button({ press, isOff, isOnce, ...rest }: JSX.IntrinsicElements["button"] & ButtonProps): JSX.Element {
  const click = ({ detail: clicks }: MouseEvent): void => {
    if (!isOff && !(isOnce && clicks > 1)) press();
  };
  return <button type="button" aria-disabled={isOff} onClick={click} {...rest} />;
}

export function idOf(label: string): string {
  return `${label.toLowerCase().replace(/\W+/g, "-")}-field`;
}

export function Labelled({ label, children }: Parent & { label: string }): JSX.Element {
  return (
    <span class="field">
      <label for={idOf(label)}>{label}</label>
      {children}
    </span>
  );
}

export type Option = string | [value: string, text: string];

export function options(all: readonly Option[]): JSX.Element[] {
  const pairs = all.map((option): [string, string] => (typeof option === "string" ? [option, option] : option));
  return pairs.map(([value, text]) => <option value={value}>{text}</option>);
}

export function Menu(props: {
  label: string;
  all: readonly Option[];
  chosen: string;
  choose: (value: string) => void;
}): JSX.Element {
  const { label, all, chosen, choose } = props;
  return (
    <Labelled label={label}>
      <select id={idOf(label)} value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
        {options(all)}
      </select>
    </Labelled>
  );
}

export function Checkbox(props: { label: string; isOn: boolean; toggle: (isOn: boolean) => void }): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={props.isOn} onChange={(event) => props.toggle(event.currentTarget.checked)} />
      {props.label}
    </label>
  );
}

/** For code, which a phone must not correct. */
export const VERBATIM = { spellcheck: false, autocapitalize: "off", autocomplete: "off" } as const;

/** A field of one value. Each key changes its draft, and Escape drops that. */
export function Field(props: {
  label: string;
  kind: "short" | "move" | "number";
  value: string;
  drafts: (text: string | undefined) => Drafts;
  placeholder?: string;
}): JSX.Element {
  const { label, kind, value, drafts, placeholder } = props;
  return (
    <Labelled label={label}>
      <input
        type="text"
        id={idOf(label)}
        class={kind}
        value={value}
        placeholder={placeholder}
        inputMode={kind === "short" ? "numeric" : "text"}
        // No text of that length is one value, so what is cut off is still refused.
        maxLength={1000}
        onInput={(event) => draft(drafts(event.currentTarget.value))}
        onKeyDown={({ key }) => key === "Escape" && draft(drafts(undefined))}
        {...VERBATIM}
      />
    </Labelled>
  );
}

export function Form({ submit, kind = "", children }: Parent & { submit: () => void; kind?: string }): JSX.Element {
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    submit();
  };
  return (
    <form class={`row ${kind}`} noValidate onSubmit={onSubmit}>
      {children}
    </form>
  );
}

/** A step within the page, which can also be opened in another tab. */
export function Step({ to, isCurrent, children }: Parent & { to: Changes; isCurrent?: boolean }): JSX.Element {
  const click = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
  };
  return (
    <a href={linkTo(to)} aria-current={isCurrent ? "page" : undefined} onClick={click}>
      {children}
    </a>
  );
}

/** A page of the manual. It opens apart, so that no count is lost. */
export function ManualLink({ page, children }: Parent & { page: string }): JSX.Element {
  return (
    <a href={`docs/${page}.html`} target="_blank" rel="noopener">
      {children}
    </a>
  );
}

/** With the faulty place of a FEN marked. */
export function Refused({ refusal, advice = "" }: { refusal: Refusal; advice?: string }): JSX.Element {
  const { message, marked } = refusal;
  return (
    <div class="notice bad" role="alert">
      <Prose text={`${sentence(message)} ${advice}`.trim()} />
      {marked && (
        <code class="marked">
          {marked[0]}
          <mark>{marked[1] || "\u00a0"}</mark>
          {marked[2]}
        </code>
      )}
    </div>
  );
}

/** The text that was copied a moment ago. */
let copied: string | undefined;

export function CopyButton({ text }: { text: string }): JSX.Element {
  const show = (now: string | undefined): void => {
    copied = now;
    redraw();
  };
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      show(text);
      setTimeout(() => copied === text && show(undefined), 1500);
    } catch {
      // There is no clipboard on plain HTTP, or the reader has refused it.
      prompt("Copy this by hand:", text);
    }
  };
  return (
    <Button press={copy} aria-live="polite">
      {copied === text ? "Copied" : "Copy"}
    </Button>
  );
}

export function Copyable({ text }: { text: string }): JSX.Element {
  return (
    <div class="copyable">
      <pre>{text}</pre>
      <CopyButton text={text} />
    </div>
  );
}

/** It scrolls sideways where the screen is too narrow. */
export function Table({ kind, titles, children }: Parent & { kind: string; titles: string[] | null }): JSX.Element {
  return (
    <div class="scroller">
      <table class={kind}>
        {titles && (
          <thead>
            <tr>{titles.map((text) => (text ? <th scope="col">{text}</th> : <td />))}</tr>
          </thead>
        )}
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
