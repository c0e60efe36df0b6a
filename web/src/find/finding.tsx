// What the evidence shows: the mistakes that fit a count, a fault with its boards and a test, or a trace's verdict.

import type { JSX } from "preact";
import { Diagram } from "../board/shapes";
import { Copyable, ManualLink, Step } from "../controls";
import type { Candidates, Finding, Named, Traced } from "../protocol";
import { fieldsOf, sceneOf } from "../scene";
import { Prose, sentence } from "../words";

function named(kind: string, { id, text }: Named, aside?: string): JSX.Element {
  return (
    <div>
      <dt>
        {kind}
        <code>{id}</code>
        {aside && <span class="faint">{aside}</span>}
      </dt>
      <dd>{text}</dd>
    </div>
  );
}

export function Fits({ fits, appraisal }: Candidates): JSX.Element {
  return (
    <section class="card stack">
      {fits.length > 0 && (
        <>
          <h3>{fits.length === 1 ? "This" : "Each of these"} gives exactly these counts</h3>
          <dl class="named" id="candidates">
            {fits.map(([fit, worth]) => named("", fit, ` (${worth} fit)`))}
          </dl>
        </>
      )}
      <p class="faint" id="appraisal">
        {appraisal}
      </p>
    </section>
  );
}

/** `isOnBoard` says that the large board has its drawing. */
export function Fault({ finding, isOnBoard }: { finding: Finding; isOnBoard: boolean }): JSX.Element {
  const { headline, drawings, wrongMoves, explanation, rule, mistakes, test, fen, yours, route } = finding;
  const kind = ([sign, title, moves]: Finding["wrongMoves"][number]): JSX.Element => (
    <li>
      <span class={`sign ${title}`}>{sign}</span> {title} <code>{moves.join(" ")}</code>
    </li>
  );
  const place = (title: string, text: string): JSX.Element => (
    <p class="faint">
      {title} <code>{text}</code>
    </p>
  );
  return (
    <article class="stack">
      <h3 tabIndex={-1}>{headline}</h3>
      <div class={isOnBoard ? "boards narrow-only" : "boards"}>
        {drawings.map((drawing) => (
          <Diagram drawing={drawing} />
        ))}
      </div>
      {wrongMoves.length > 0 && <ul class="legend">{wrongMoves.map(kind)}</ul>}
      {explanation.map((text) => text && <Prose text={text} />)}
      <dl class="named">
        {rule && named("Rule: ", rule)}
        {mistakes.map((it) => named(mistakes.length > 1 ? "Possible mistake: " : "Known mistake: ", it))}
      </dl>
      {mistakes.length > 1 && (
        <p class="faint">Each of these fits what you gave, alone or with another. You may not have made them all.</p>
      )}
      {test[1].length > 0 && (
        <>
          <h4>{test[0]}</h4>
          <Copyable text={test[1].join("\n")} />
        </>
      )}
      {place("Position:", fen)}
      {yours && place("Yours:", yours)}
      {route && place("Reached by:", route)}
      <div class="row">
        <Step to={{ ...fieldsOf(sceneOf(fen)), view: "explore", topic: null, square: null }}>
          Explore this position
        </Step>
        <ManualLink page="mistakes">The classic mistakes</ManualLink>
      </div>
    </article>
  );
}

export function TraceVerdict({ findings, outlook, gaps, warnings }: Traced): JSX.Element {
  const [first, ...others] = findings.map((finding) => <Fault finding={finding} isOnBoard={false} />);
  return (
    <>
      {first ?? <h3 tabIndex={-1}>{outlook}</h3>}
      {first && <Prose text={outlook} />}
      {warnings.map((warning) => (
        <Prose text={sentence(warning)} kind="notice" />
      ))}
      {others}
      {gaps.length > 0 && (
        <>
          <h4>Not checked</h4>
          {gaps.map((gap) => (
            <Prose text={gap} kind="faint" />
          ))}
        </>
      )}
    </>
  );
}
