// A bar for each long count that is not on the screen, so that none runs or ends unseen.

import type { JSX } from "preact";
import { Button } from "../controls";
import { fieldsOf, type Scene } from "../scene";
import { redraw } from "../screen";
import { go } from "../state";
import { plural } from "../words";
import { percent } from "./result";
import type { Run } from "./run";
import { dismiss, runsElsewhere } from "./runs";

function bar([run, scene]: [Run, Scene]): JSX.Element {
  const { depth, statistics } = run.order;
  const news = run.isBusy ? `${percent(run)} counted` : run.refusal ? "it has failed" : plural(run.sum(0), "node");
  const close = (): void => {
    dismiss(run);
    redraw();
  };
  return (
    <div class="row">
      <code class="faint">{scene.position}</code>
      <strong>{`Depth ${depth}: ${news}`}</strong>
      <Button press={() => go({ ...fieldsOf(scene), view: "count", depth, stats: statistics ? "1" : null })}>
        Show
      </Button>
      <Button press={close}>{run.isBusy ? "Stop it" : "Close"}</Button>
    </div>
  );
}

export function Elsewhere(): JSX.Element | null {
  const all = runsElsewhere();
  return all.length ? (
    <aside id="elsewhere" aria-label="Other counts">
      {all.map(bar)}
    </aside>
  ) : null;
}
