// A board of buttons, laid over a drawing. It is one stop for Tab, and the arrow keys move within it.

import type { ComponentChild, JSX } from "preact";
import type { Drawing, Square } from "../protocol";
import { focus } from "../screen";
import { FILES, pieceOn, RANKS } from "../squares";
import { type Drop, drag, endsDrag } from "./drag";
import { Margins, Shapes } from "./shapes";

/** What a square has besides the drawing. Each mark is a CSS class, and is read out as well. */
export interface Look {
  marks?: (string | false)[];
  content?: ComponentChild;
  /** The content, to be read out. */
  words?: string;
  isPressed?: boolean;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };
/** Row by row, as White sees them. */
const IN_VIEW = RANKS.toReversed().flatMap((rank) => FILES.map((file) => file + rank));

function buttonsOf(event: Event): HTMLElement[] {
  return [...(event.currentTarget as Element).querySelectorAll("button")];
}

function onKeyDown(event: KeyboardEvent): void {
  const [step, buttons] = [STEPS[event.key], buttonsOf(event)];
  if (step === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  const at = buttons.indexOf(event.target as HTMLElement);
  const staysInRow = Math.floor(at / 8) === Math.floor((at + step) / 8);
  if (staysInRow || Math.abs(step) === 8) buttons[at + step]?.focus();
}

function onFocusIn(event: FocusEvent): void {
  for (const button of buttonsOf(event)) button.tabIndex = button === event.target ? 0 : -1;
}

/** For an element that holds eight rows of eight buttons. */
export function navigable(name: string): JSX.IntrinsicElements["div"] {
  const label = `${name}: the arrow keys move between squares, and Enter presses one`;
  return { role: "group", "aria-label": label, onKeyDown, onFocusIn };
}

export function focusGrid(name: string): void {
  focus(document.querySelector(`[data-grid=${name}] [tabindex="0"]`));
}

export function Grid(props: {
  name: string;
  drawing: Drawing | undefined;
  isFlipped?: boolean;
  look: (square: Square) => Look;
  press: (square: Square) => void;
  drop?: Drop;
  /** It lies over the squares. */
  children?: ComponentChild;
}): JSX.Element {
  const { name, drawing, isFlipped = false, look, press, drop, children } = props;
  const button = (square: Square, place: number): JSX.Element => {
    const { marks = [], content, words, isPressed } = look(square);
    const label = [square, words, drawing && pieceOn(drawing, square), drawing?.marked.includes(square) && "marked"];
    return (
      <button
        type="button"
        value={square}
        class={marks.filter(Boolean).join(" ")}
        tabIndex={place ? -1 : 0}
        aria-label={[...label, ...marks].filter(Boolean).join(", ")}
        aria-pressed={isPressed}
        onClick={(event) => endsDrag(event) || press(square)}
      >
        {content}
      </button>
    );
  };
  return (
    <div class="board" data-grid={name}>
      <div class="surface" onPointerDown={(event) => drop && drag(event, event.currentTarget, drop)}>
        {drawing && <Shapes shapes={isFlipped ? drawing.flipped : drawing.shapes} size={800} />}
        <div class="squares" {...navigable(name)}>
          {(isFlipped ? IN_VIEW.toReversed() : IN_VIEW).map(button)}
        </div>
        {children}
      </div>
      <Margins isFlipped={isFlipped} />
    </div>
  );
}
