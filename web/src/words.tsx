// Sentences and numbers, as the page writes them.

import type { JSX } from "preact";

/** As a sentence, which the workshop's clauses are not yet. */
export function sentence(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?]$/.test(clause) ? "" : ".");
}

/** A paragraph in which `backticks` mark code, as they do in the workshop's messages. */
export function Prose({ text, kind }: { text: string; kind?: string }): JSX.Element {
  return <p class={kind}>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</p>;
}

export function grouped(count: string | bigint | number): string {
  return BigInt(count).toLocaleString("en-US");
}

/** The noun as it stands after this count. */
export function noun(count: bigint | number, singular: string): string {
  return Number(count) === 1 ? singular : `${singular}s`;
}

export function plural(count: bigint | number, singular: string): string {
  return `${grouped(count)} ${noun(count, singular)}`;
}
