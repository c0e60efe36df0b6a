// What Find my bug says at each step that is not a finding.

import type { JSX } from "preact";
import { Button, Copyable, ManualLink } from "../controls";
import type { NothingFound, Question } from "../protocol";
import type { Scene } from "../scene";
import { plural } from "../words";

/** Each names its position, whatever is on the board. The first two are counts that people have reported. */
const EXAMPLES: [name: string, text: string][] = [
  ["a number", "startpos\nperft(5) = 4,865,351"],
  ["a table", "startpos\ndepth  nodes\n1      20\n2      400\n3      8902\n4      197742"],
  [
    "a divide",
    "8/8/8/K2pP2r/8/8/8/7k w - d6 0 2\na5a4: 1\na5a6: 1\na5b4: 1\na5b5: 1\na5b6: 1\ne5d6: 1\ne5e6: 1\n\nNodes searched: 7",
  ],
  ["a trace", "trace 0 root 4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2\ntrace 1 e5d6 4k3/8/3P4/3p4/8/8/8/4K3 b - - 0 2\n"],
];

export function Opening({ scene, add }: { scene: Scene | undefined; add: (text: string) => void }): JSX.Element {
  return (
    <>
      <p>
        Paste what your perft printed: one number, a table of depths, statistics, a divide or{" "}
        <ManualLink page="trace">a trace</ManualLink>. Or drop its file here. Nothing leaves this page.
      </p>
      {scene && (
        <p class="faint">
          Unless the text names a position, the counts are for the one on the board: <code>{scene.game.fen}</code>
        </p>
      )}
      <div class="row">
        <span class="faint">Or try</span>
        {EXAMPLES.map(([name, text]) => (
          <Button press={() => add(text)} class="link">
            {name}
          </Button>
        ))}
      </div>
    </>
  );
}

export function Asking({ position, depth, reason, hasMoves }: Question): JSX.Element {
  return (
    <>
      <h3 tabIndex={-1}>{`Next, run your divide to depth\u00a0${depth}`}</h3>
      {reason && <p>{reason}</p>}
      <Copyable text={`position fen ${position}\ngo perft ${depth}`} />
      <p class="faint">
        A divide is the count below each first move. Paste it here.
        {hasMoves && " Skip it if your engine cannot play moves first."}
      </p>
    </>
  );
}

export function OtherBoard(): JSX.Element {
  return (
    <p class="notice" role="status">
      The board shows another position, but what you paste here is for the one above. To compare counts for the board,
      press Start over.
    </p>
  );
}

export function NoFault({ isPass, counts, isInDoubt }: NothingFound): JSX.Element {
  return (
    <>
      <h3 tabIndex={-1}>{isPass ? `No difference found in ${plural(counts, "count")}.` : "Not settled."}</h3>
      {!isPass && (
        <p>
          {isInDoubt ? "One paste is in doubt" : "No count was compared"}, so these pastes neither clear your engine nor
          name a cause.
        </p>
      )}
      <p>
        The command line can run your engine itself, and ask it hundreds of questions:{" "}
        <ManualLink page="debugging">perftwise debug</ManualLink>.
      </p>
    </>
  );
}

export function OfferOfTrace(): JSX.Element {
  return (
    <p>
      <ManualLink page="trace">A trace</ManualLink> of this position would show which part of your engine is at fault.
      Paste one here, or drop its file.
    </p>
  );
}
