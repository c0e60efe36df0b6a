// The browser's history. What can be sent as a link stands after the `#` of the address, which no server gets to see.
// What is typed but not yet set lies beside it, so it comes back with Reload and with Back.

/** A field with `null` is removed. */
export type Changes = Record<string, string | null>;

/** The milliseconds until a change that the browser has refused is tried again. */
const PAUSE = 1000;

let isStepOwed = false;
let retry: number | undefined;

export function changed(fields: URLSearchParams, changes: Changes): URLSearchParams {
  const next = new URLSearchParams(fields);
  for (const [key, value] of Object.entries(changes)) {
    if (value) next.set(key, value);
    else next.delete(key);
  }
  return next;
}

export function hashOf(fields: URLSearchParams): string {
  // These need no escape here, and a FEN is easier to read without.
  return `#${fields.toString().replace(/%(2F|3A|2C)/g, decodeURIComponent)}`;
}

/** Calls `listener` now, and whenever the reader goes to another address. */
export function follow(listener: (fields: URLSearchParams, beside: string | null) => void): void {
  const arrive = (): void => {
    clearTimeout(retry);
    isStepOwed = false;
    listener(new URLSearchParams(location.hash.slice(1)), history.state);
  };
  addEventListener("popstate", arrive);
  arrive();
}

/**
 * Back undoes a step, and passes over any other change. Browsers take only so many changes in a short time, and
 * then throw or ignore them. So the page never reads what it has written, and the address catches up later.
 */
export function write(fields: URLSearchParams, beside: string | null, isStep: boolean): void {
  const hash = hashOf(fields);
  const isThere = (): boolean => hash === (location.hash || "#");
  clearTimeout(retry);
  isStepOwed = (isStepOwed || isStep) && !isThere();
  try {
    if (isStepOwed) {
      // What was typed goes on with the step, and is not left behind as well.
      if (history.state) history.replaceState(null, "");
      history.pushState(beside, "", hash);
    } else if (!isThere() || history.state !== beside) {
      history.replaceState(beside, "", hash);
    }
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
  if (isThere() && history.state === beside) isStepOwed = false;
  else retry = setTimeout(() => write(fields, beside, false), PAUSE);
}
