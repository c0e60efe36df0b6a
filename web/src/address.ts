// All that can be sent as a link stands after the `#` of the address, which no server gets to see.

export type Changes = Record<string, string | null>;

let redraw = (): void => {};

/** Calls `listener` now, and whenever the address changes. */
export function follow(listener: () => void): void {
  redraw = listener;
  addEventListener("popstate", listener);
  listener();
}

/** For when a view has news that is not in the address. */
export function refresh(): void {
  redraw();
}

export function get(key: string): string | null {
  return new URLSearchParams(location.hash.slice(1)).get(key);
}

/** The value if it is among these, and otherwise the first of them. */
export function choice<T extends string>(key: string, values: readonly [T, ...T[]]): T {
  return values.find((value) => value === get(key)) ?? values[0];
}

export function linkTo(changes: Changes): string {
  const fields = new URLSearchParams(location.hash.slice(1));
  for (const [key, value] of Object.entries(changes)) {
    if (value) fields.set(key, value);
    else fields.delete(key);
  }
  // These need no escape here, and a FEN is easier to read without.
  return `#${fields.toString().replace(/%(2F|3A|2C)/g, decodeURIComponent)}`;
}

/** Takes a step that Back undoes. */
export function go(changes: Changes): void {
  const link = linkTo(changes);
  if (link !== (location.hash || "#")) history.pushState(null, "", link);
  redraw();
}

/** Makes a change that is too small for a step of its own. */
export function adjust(changes: Changes): void {
  history.replaceState(null, "", linkTo(changes));
  redraw();
}
