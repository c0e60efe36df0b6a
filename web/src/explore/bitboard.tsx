// A bitboard whose squares can be toggled and shifted, in any order of the squares.

import type { JSX } from "preact";
import { Grid, type Look } from "../board/grid";
import { Button, Checkbox, Field, Form, Menu, Refused } from "../controls";
import type { BitboardPad, Change, Square } from "../protocol";
import type { Scene } from "../scene";
import { SQUARES } from "../squares";
import { adjust, go, state } from "../state";
import { ask, attempt, Refusal, unlessRefused } from "../workshop";
import type { Exhibit } from "./topic";

/** Row by row, as they stand round the button that inverts. */
const ARROWS = ["↖", "↑", "↗", "←", "~", "→", "↙", "↓", "↘"];
const NAMES = ["north-west", "north", "north-east", "west", "", "east", "south-west", "south", "south-east"];

/** What the last press led to. Its code is shown for as long as that is on the screen. */
let latest: BitboardPad | undefined;

function Shifts({ change }: { change: (change: Change) => void }): JSX.Element {
  const control = (arrow: string, place: number): JSX.Element => {
    const shift = { files: (place % 3) - 1, ranks: 1 - Math.floor(place / 3), masked: state.link.mask ?? true };
    const label = NAMES[place] ? `Shift ${NAMES[place]}` : "Invert";
    // The selector after the arrow keeps a phone from drawing it as an emoji.
    return (
      <Button press={() => change(NAMES[place] ? { shift } : { invert: null })} aria-label={label} title={label}>
        {`${arrow}\ufe0e`}
      </Button>
    );
  };
  return <div class="shifts">{ARROWS.map(control)}</div>;
}

export function bitboard({ position }: Scene): Exhibit {
  const { set, drafts } = state;
  const { order = "a1", mask = true } = state.link;
  const padOf = (set: string, change: Change | null): BitboardPad => ask("bitboard", { position, set, order, change });
  const outcome = set instanceof Refusal ? set : attempt(() => padOf(set, null));
  const pad = unlessRefused(outcome);
  const { names, orders } = pad ?? padOf("0", null);
  const change = (change: Change): void => {
    if (!pad) return;
    latest = padOf(pad.set, change);
    adjust({ set: latest.set });
  };
  const look = (square: Square): Look => {
    const [bit, isSet] = pad?.bits[SQUARES.indexOf(square)] ?? [];
    const content = (
      <span>
        <small>{bit}</small>
        {isSet ? "1" : "0"}
      </span>
    );
    return pad ? { content, words: `bit ${bit}`, isPressed: isSet ?? false } : {};
  };
  const code = latest?.set === pad?.set && latest?.hexadecimal === pad?.hexadecimal && latest?.code;
  const controls = (
    <>
      <div class="pad bits">
        <Grid name="bitboard" drawing={undefined} look={look} press={(toggle) => change({ toggle })} />
        <div class="stack">
          <Menu
            label="Set"
            all={[["", "your own"], ...names]}
            chosen={names.find((name) => name === unlessRefused(set)?.toLowerCase()) ?? ""}
            choose={(name) => adjust({ set: name || (pad?.set ?? "0") })}
          />
          <Menu label="Order" all={orders} chosen={order} choose={(order) => adjust({ order })} />
          <Form submit={go}>
            <Field
              label="Number"
              kind="number"
              value={drafts.set ?? pad?.hexadecimal ?? state.link.set ?? ""}
              drafts={(set) => ({ set })}
            />
          </Form>
          {outcome instanceof Refusal && <Refused refusal={outcome} />}
          {pad && (
            <p class="faint">
              In decimal <code id="decimal">{pad.decimal}</code>
            </p>
          )}
          <div class="row">
            <Shifts change={change} />
            <Checkbox label="Mask the edge file" isOn={mask} toggle={(isOn) => adjust({ mask: isOn ? null : "0" })} />
          </div>
          <p role="status">{code ? <code id="code">set = {code}</code> : "Press a square to toggle it."}</p>
        </div>
      </div>
      {order !== "a1" && (
        <p class="faint">The explanation below is of the same squares in our order, where a1 is bit 0.</p>
      )}
    </>
  );
  return { controls, page: pad ? { bitboard: { set: pad.set } } : null };
}
