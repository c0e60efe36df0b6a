// The fields of a link, and the ways in which each may be written.

import type { Square } from "./protocol";
import { SQUARES } from "./squares";

export const CORES = navigator.hardwareConcurrency || 1;
export const VIEWS = ["count", "find", "explore"] as const;
export const TOPICS = ["attacks", "bitboard", "magic", "make", "zobrist", "0x88"] as const;
export const SLIDERS = ["rook", "bishop"] as const;
export const STEPPERS = ["knight", "king"] as const;

interface Field<T> {
  /** It gives nothing for a text that is no such value. */
  read(text: string): T | undefined;
  takes: string;
}

function oneOf<T extends string>(values: readonly T[], aliases: Record<string, NoInfer<T>> = {}): Field<T> {
  const read = (text: string): T | undefined => {
    const word = text.toLowerCase().replace(/[-_]/g, " ");
    return values.find((value) => value === word || value === aliases[word]);
  };
  return { read, takes: `${values.slice(0, -1).join(", ")} or ${values.at(-1)}` };
}

/** The workshop reads these, and says what is wrong with them. */
const anyText: Field<string> = { read: (text) => text, takes: "" };

const flag: Field<boolean> = {
  read: (text) => (/^(1|true|yes|on|)$/i.test(text) ? true : /^(0|false|no|off)$/i.test(text) ? false : undefined),
  takes: "0 or 1",
};

const square: Field<Square> = { ...oneOf(SQUARES), takes: "a square such as e4" };

const squares: Field<Square[]> = {
  read(text) {
    const all = (text.match(/[^\s,;]+/g) ?? []).map(square.read);
    return all.every((it) => it !== undefined) ? [...new Set(all)] : undefined;
  },
  takes: "squares such as d6,f4",
};

const workers: Field<number> = {
  read: (text) => (/^[1-9]\d*$/.test(text) && Number(text) <= CORES ? Number(text) : undefined),
  takes: `a number from 1 to ${CORES} on this machine`,
};

const FIELDS = {
  position: anyText,
  moves: anyText,
  flip: flag,
  view: oneOf(VIEWS),
  depth: anyText,
  stats: flag,
  hash: flag,
  workers,
  // `explain` has this name for the topic.
  topic: oneOf(TOPICS, { moves: "attacks" }),
  square,
  layer: oneOf(["attacked", "checkers", "check mask", "pinned"]),
  set: anyText,
  order: oneOf(["a1", "a8", "h1", "h8"]),
  mask: flag,
  slider: oneOf(SLIDERS),
  toggled: squares,
  move: anyText,
  piece: oneOf(STEPPERS),
};

export type Link = { [Key in keyof typeof FIELDS]?: NonNullable<ReturnType<(typeof FIELDS)[Key]["read"]>> };

/** A field that is passed over, and why. */
export interface Unread {
  key: string;
  reason: string;
}

export function readLink(fields: URLSearchParams): [Link, Unread[]] {
  const known = new Map<string, Field<unknown>>(Object.entries(FIELDS));
  const link: Record<string, unknown> = {};
  const unread: Unread[] = [];
  for (const key of new Set(fields.keys())) {
    const [text = "", ...others] = new Set(fields.getAll(key).map((it) => it.trim()));
    const field = known.get(key);
    const value = field?.read(text);
    const passOver = (reason: string): unknown => unread.push({ key, reason });
    if (!field) passOver(`The page has no field \`${key}\`.`);
    else if (others.length) passOver(`The field \`${key}\` has more than one value.`);
    else if (value === undefined && text) passOver(`The field \`${key}\` takes ${field.takes}, and not \`${text}\`.`);
    else if (value !== undefined && value !== "") link[key] = value;
  }
  return [link, unread];
}
