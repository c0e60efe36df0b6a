// The reader's counts beside ours. A difference has a sign and a word as well as a colour.

import type { ComponentChildren, JSX } from "preact";
import { Table } from "../controls";
import type { Compared, ComparedCount, Paste, Row } from "../protocol";
import { grouped, Prose } from "../words";

/** A longer divide shows only its first wrong moves, and the others are folded away. */
const MOST_MOVES = 6;

function line({ name, yours, ours, difference }: Row): JSX.Element {
  const spelt = difference?.replace(/\d+/, (digits) => grouped(digits)).replace("-", "−");
  return (
    <tr class={difference ? "wrong" : "right"}>
      <th scope="row">{name}</th>
      {[yours, ours].map((count) => (
        <td>{count === null ? "–" : grouped(count)}</td>
      ))}
      <td class="verdict">{spelt ? `✗ ${spelt}` : yours !== null && "✓"}</td>
    </tr>
  );
}

function beside(title: string, rows: Row[]): JSX.Element {
  return (
    <Table kind="numbers beside" titles={[title, "Yours", "Ours", "Off by"]}>
      {rows.map(line)}
    </Table>
  );
}

function fold(summary: string, content: ComponentChildren): JSX.Element {
  return (
    <details>
      <summary>{summary}</summary>
      {content}
    </details>
  );
}

function details({ moves, statistics, depth }: ComparedCount): JSX.Element {
  const shown = moves.length > MOST_MOVES ? moves.filter((row) => row.difference).slice(0, MOST_MOVES) : moves;
  const rest = moves.slice(shown.length);
  const wrong = rest.filter((row) => row.difference).length;
  const outcome = wrong ? `${wrong} of ${rest.length} wrong` : `all ${rest.length} right`;
  const others = `The ${shown.length ? "other " : ""}moves at depth ${depth}: ${outcome}`;
  const columns = beside(`At depth ${depth}`, statistics);
  const areRight = statistics.every((row) => !row.difference);
  return (
    <>
      {shown.length > 0 && beside("Move", shown)}
      {rest.length > 0 && fold(others, beside("Move", rest))}
      {statistics.length > 0 && (areRight ? fold(`The statistics of depth ${depth} are right`, columns) : columns)}
    </>
  );
}

function Comparison({ counts, clues, notes }: Compared): JSX.Element {
  const atPosition = ([position, counts]: [string, ComparedCount[]]): JSX.Element => (
    <>
      <code class="faint">{position}</code>
      {beside(
        "Total",
        counts.map(({ total, depth }) => ({ ...total, name: `Depth ${depth}` })),
      )}
      {counts.map(details)}
    </>
  );
  return (
    <>
      <Prose text={clues.join(" ") || "Every count is right."} />
      {[...Map.groupBy(counts, (count) => count.position)].map(atPosition)}
      {notes.map((note) => (
        <Prose text={note} kind="faint" />
      ))}
    </>
  );
}

/** The reader can open and close it. `isOpen` counts only when it changes. */
export function Turn(props: { number: number; paste: Paste; compared: Compared; isOpen: boolean }): JSX.Element {
  const { number, paste, compared, isOpen } = props;
  const isSkipped = paste.text === null;
  const outcome = isSkipped ? "skipped" : compared.isWrong ? "✗ yours differs from ours" : "✓ yours agrees with ours";
  return (
    <details class="card turn" open={isOpen && !isSkipped}>
      <summary>{`Step ${number}: ${outcome}`}</summary>
      <div class="stack">
        {isSkipped ? <code>{`depth ${paste.depth} of ${paste.position}`}</code> : <Comparison {...compared} />}
      </div>
    </details>
  );
}
