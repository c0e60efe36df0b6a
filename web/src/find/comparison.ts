// The reader's counts beside ours. A difference has a sign and a word as well as a colour.

import { table } from "../controls";
import { type Child, grouped, make, prose } from "../dom";
import type { Candidates, Compared, ComparedCount, Named, Row } from "../protocol";

/** A longer divide shows only its first wrong moves, and the others are folded away. */
const MOST_MOVES = 6;

function line({ name, yours, ours, difference }: Row, label = name): HTMLElement {
  const cell = (count: string | null): HTMLElement => make("td", {}, count === null ? "–" : grouped(count));
  const spelt = difference?.replace(/\d+/, (digits) => grouped(digits)).replace("-", "−");
  const verdict = make("td", { class: "verdict" }, spelt ? `✗ ${spelt}` : yours !== null && "✓");
  return make(
    "tr",
    { class: difference ? "wrong" : "right" },
    make("th", { scope: "row" }, label),
    cell(yours),
    cell(ours),
    verdict,
  );
}

function beside(title: string, rows: HTMLElement[]): HTMLElement {
  return table("numbers beside", [title, "Yours", "Ours", "Off by"], rows);
}

function details({ moves, statistics, depth }: ComparedCount): Child[] {
  const lines = (rows: Row[]): HTMLElement[] => rows.map((row) => line(row));
  const fold = (summary: string, content: HTMLElement): HTMLElement =>
    make("details", {}, make("summary", {}, summary), content);
  const shown = moves.length > MOST_MOVES ? moves.filter((row) => row.difference).slice(0, MOST_MOVES) : moves;
  const rest = moves.slice(shown.length);
  const wrong = rest.filter((row) => row.difference).length;
  const others = `The ${shown.length ? "other " : ""}moves at depth ${depth}: ${wrong ? `${wrong} of ${rest.length} wrong` : `all ${rest.length} right`}`;
  const columns = beside(`At depth ${depth}`, lines(statistics));
  return [
    shown.length > 0 && beside("Move", lines(shown)),
    rest.length > 0 && fold(others, beside("Move", lines(rest))),
    statistics.length > 0 &&
      (statistics.some((row) => row.difference)
        ? columns
        : fold(`The statistics of depth ${depth} are right`, columns)),
  ];
}

export function comparison({ counts, clues, notes }: Compared): Child[] {
  const byPosition = [...Map.groupBy(counts, (count) => count.position)].flatMap(([position, counts]) => [
    make("code", { class: "faint" }, position),
    beside(
      "Total",
      counts.map(({ total, depth }) => line(total, `Depth ${depth}`)),
    ),
    ...counts.flatMap(details),
  ]);
  const summary = prose(clues.join(" ") || "Every count is right.");
  return [summary, ...byPosition, ...notes.map((note) => prose(note, { class: "faint" }))];
}

export function named(kind: string, { id, text }: Named, aside?: string): HTMLElement {
  const title = make("dt", {}, kind, make("code", {}, id), aside && make("span", { class: "faint" }, aside));
  return make("div", {}, title, make("dd", {}, text));
}

export function candidates({ fits, appraisal }: Candidates): Child[] {
  return [
    fits.length > 0 &&
      make(
        "h3",
        {},
        fits.length === 1 ? "This gives exactly these counts" : "Each of these gives exactly these counts",
      ),
    fits.length > 0 &&
      make(
        "dl",
        { class: "named", id: "candidates" },
        ...fits.map(([fit, worth]) => named("", fit, ` (${worth} fit)`)),
      ),
    make("p", { class: "faint", id: "appraisal" }, appraisal),
  ];
}
