// Find my bug: from whatever counts or trace the reader has to the rule that is broken.

import type { ComponentChild, JSX } from "preact";
import { Button, Refused, VERBATIM } from "../controls";
import type { PositionText } from "../protocol";
import { fieldsOf, type Scene, sceneOf } from "../scene";
import { focus, redraw } from "../screen";
import { go, state } from "../state";
import type { View } from "../view";
import { attempt, refusalOf, unlessRefused } from "../workshop";
import { Turn } from "./comparison";
import { Dialogue } from "./dialogue";
import { onDroppedFiles, refuseIfLarge, textOf } from "./files";
import { Fault, Fits, TraceVerdict } from "./finding";
import { Asking, NoFault, OfferOfTrace, Opening, OtherBoard } from "./steps";

const TASKS = { read: "Reading…", compare: "Counting…", next: "Weighing the evidence…" };
/** A longer text would freeze the box, so it is checked without being shown. */
const BOX_CHARACTERS = 200_000;

const dialogue = new Dialogue(redraw, arrive);
let hasResumed = false;

/** The position that the latest step is about. */
function place(): Scene | undefined {
  const { next, traced } = dialogue;
  const asked = next?.step === "ask" ? next.position : next?.step === "found" ? next.finding.fen : undefined;
  return sceneIfAny(traced ? traced.findings[0]?.fen : asked);
}

function sceneIfAny(text: PositionText | undefined): Scene | undefined {
  return text ? unlessRefused(attempt(() => sceneOf(text))) : undefined;
}

/** A reader who has gone to another view, or begun another position, keeps that board. */
function putOnBoard(scene: Scene | undefined): void {
  if (scene && state.view === "find" && !state.drafts.position) go(fieldsOf(scene));
  else redraw();
}

function arrive(): void {
  putOnBoard(place());
  const card = document.querySelector("[data-step]");
  if (document.activeElement !== document.body && !card?.contains(document.activeElement)) return;
  focus(card?.querySelector("h3"));
  scrollToStep();
}

function scrollToStep(): void {
  // The latest comparison, if it is open, is to be read before the question.
  const first = document.querySelector(".turn[open]") ?? document.querySelector("[data-step]");
  const { top = 0 } = first?.getBoundingClientRect() ?? {};
  if (top < 0 || top > innerHeight / 2) first?.scrollIntoView();
}

function add(text: string | null): void {
  dialogue.add(text, unlessRefused(state.scene)?.position);
  go({ view: "find" });
}

function refuse(error: unknown): void {
  dialogue.refusal = refusalOf(error);
  go({ view: "find" });
}

function addFiles(files: File[]): void {
  textOf(files).then(add, refuse);
}

function addIfLong(event: Event, data: DataTransfer | null): void {
  const text = data?.getData("text") ?? "";
  if (text.length <= BOX_CHARACTERS) return;
  event.preventDefault();
  try {
    refuseIfLarge(text.length);
    add(text);
  } catch (error) {
    refuse(error);
  }
}

/** Runs a command of the dialogue. */
function doing(command: () => void): () => void {
  return () => {
    command();
    redraw();
  };
}

/** Whether the reader has left the position that the latest step is about. */
function isElsewhere(scene: Scene | undefined): boolean {
  const about = place();
  return about !== undefined && about.game.fen !== scene?.game.fen;
}

/** Once nothing is left, the board is as it was before the first paste, unless the reader has set another. */
function goBack(command: () => void): void {
  const before = isElsewhere(unlessRefused(state.scene)) ? null : dialogue.saved.board;
  command();
  putOnBoard(dialogue.isEmpty ? sceneIfAny(before ?? undefined) : undefined);
  focus(document.getElementById("paste"));
  scrollToStep();
}

function Box(): JSX.Element {
  const { typed, pastes } = dialogue.saved;
  const type = (text: string): void => {
    dialogue.type(text);
    redraw();
  };
  return (
    <textarea
      id="paste"
      rows={5}
      wrap="off"
      aria-label="Your counts"
      placeholder={dialogue.next?.step === "ask" ? "e2e4: 13160\n…" : pastes.length ? "trace 0 root …" : "4865351"}
      value={typed}
      onInput={(event) => type(event.currentTarget.value)}
      onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && add(dialogue.saved.typed)}
      onPaste={(event) => addIfLong(event, event.clipboardData)}
      onDrop={(event) => addIfLong(event, event.dataTransfer)}
      {...VERBATIM}
    />
  );
}

function FilePicker(): JSX.Element {
  const change = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.length) addFiles([...input.files]);
    // The same file is chosen again after each fix.
    input.value = "";
  };
  return (
    <>
      <Button press={() => document.getElementById("file")?.click()}>Open a file</Button>
      <input type="file" id="file" hidden onChange={change} />
    </>
  );
}

function Buttons({ scene, hasBox }: { scene: Scene | undefined; hasBox: boolean }): JSX.Element {
  const { next, traced, task, isEmpty, saved } = dialogue;
  const [isAsking, about] = [!traced && next?.step === "ask", place()];
  const once = (name: string, press: () => void): JSX.Element => (
    <Button key={name} press={press} isOnce>
      {name}
    </Button>
  );
  return (
    <div class="row">
      {hasBox && (
        <Button press={() => add(dialogue.saved.typed)} isOff={task !== undefined} class="primary">
          Compare
        </Button>
      )}
      {(hasBox || traced) && <FilePicker />}
      {isAsking && once("Skip", () => add(null))}
      {isAsking && <Button press={doing(() => dialogue.advance(true))}>Finish now</Button>}
      {!isEmpty && !task && !traced && (!next || saved.isOver) && (
        <Button press={doing(() => dialogue.advance(false))} class="primary">
          Go on
        </Button>
      )}
      {about && isElsewhere(scene) && <Button press={() => go(fieldsOf(about))}>Show on the board</Button>}
      <span class="gap" />
      {dialogue.discarded &&
        once(
          "Restore",
          doing(() => dialogue.bringBack()),
        )}
      {!isEmpty && once("Take back", () => goBack(() => dialogue.takeBack(BOX_CHARACTERS)))}
      {!isEmpty && once("Start over", () => goBack(() => dialogue.startOver()))}
    </div>
  );
}

/** The name of the step, what it says, and whether it takes a paste. */
function step(scene: Scene | undefined, isOnBoard: boolean): [string, ComponentChild, boolean] {
  const { next, traced, task, isEmpty } = dialogue;
  if (isEmpty) return ["opening", <Opening scene={scene} add={add} />, true];
  if (traced) return ["traced", <TraceVerdict {...traced} />, false];
  if (!next) return ["waiting", <h3 tabIndex={-1}>{task ? "One moment" : "Stopped"}</h3>, false];
  if (next.step === "ask") return [next.step, <Asking {...next} />, true];
  if (next.step === "nothingFound") return [next.step, <NoFault {...next} />, false];
  const { finding } = next;
  const content = (
    <>
      <Fault finding={finding} isOnBoard={isOnBoard} />
      {finding.isStageOpen && <OfferOfTrace />}
    </>
  );
  return [next.step, content, finding.isStageOpen];
}

onDroppedFiles(addFiles);

export const findView: View = {
  title: "Find my bug",
  prepare(isShown) {
    if (!isShown || hasResumed) return;
    hasResumed = true;
    if (!dialogue.task) dialogue.resume();
  },
  show(scene) {
    const { saved, compared, traced, task, refusal } = dialogue;
    const next = traced ? undefined : dialogue.next;
    const isOnBoard = next?.step === "found" && next.finding.fen === scene?.game.fen;
    const [name, words, hasBox] = step(scene, isOnBoard);
    // Only the latest comparison is left open, and not even that above a verdict that took more.
    const open = traced || (next?.step === "found" && compared.length > 1) ? 0 : compared.length;
    const content = (
      <>
        {saved.pastes.map((paste, index) => {
          const it = compared[index];
          return it && <Turn number={index + 1} paste={paste} compared={it} isOpen={index + 1 === open} />;
        })}
        {next?.step === "ask" && next.candidates && <Fits {...next.candidates} />}
        <section class="card stack" data-step={name} aria-label="This step" tabIndex={-1}>
          <div class="stack">{words}</div>
          {name === "ask" && isElsewhere(scene) && <OtherBoard />}
          {hasBox && <Box />}
          <Buttons scene={scene} hasBox={hasBox} />
          {refusal && <Refused refusal={refusal} advice={name === "ask" ? "Try again, or press Skip." : ""} />}
          {task && (
            <div class="row">
              <progress aria-label="Working" />
              <span class="faint" role="status">
                {TASKS[task]}
              </span>
              <Button press={doing(() => dialogue.stop())}>Stop</Button>
            </div>
          )}
        </section>
      </>
    );
    return { content, overlay: isOnBoard ? next.finding.drawings[0] : undefined };
  },
  hasWorkToLose: () => !dialogue.isSaved,
};
