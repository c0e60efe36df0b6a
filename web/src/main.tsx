// The page: the board beside one of three views. All of it is drawn from `state`, after each change.

import type { JSX } from "preact";
import { Column } from "./board/column";
import { Shapes } from "./board/shapes";
import { Button, ManualLink, Step } from "./controls";
import { Elsewhere } from "./count/elsewhere";
import { countView } from "./count/view";
import { exploreView } from "./explore/view";
import { findView } from "./find/view";
import { type Unread, VIEWS } from "./link";
import { mount } from "./screen";
import { adjust, start, state } from "./state";
import type { View } from "./view";
import { Prose } from "./words";
import { catalogue, load, Refusal, unlessRefused } from "./workshop";

const ALL: Record<(typeof VIEWS)[number], View> = { count: countView, find: findView, explore: exploreView };

function PassedOver({ unread }: { unread: Unread[] }): JSX.Element {
  const text = `A part of this link is passed over. ${unread.map((it) => it.reason).join(" ")}`;
  return (
    <div class="notice row" id="unread" role="alert">
      <Prose text={text} kind="gap" />
      <Button press={() => adjust(Object.fromEntries(unread.map(({ key }) => [key, null])))}>OK</Button>
    </div>
  );
}

function page(): JSX.Element {
  const view = ALL[state.view];
  const scene = unlessRefused(state.scene);
  document.title = `${view.title} · perftwise`;
  for (const it of Object.values(ALL)) it.prepare?.(it === view, scene);
  const { content, overlay } = view.show(scene);
  return (
    <>
      <header>
        <h1>
          perft<span>wise</span>
        </h1>
        <nav id="views" aria-label="Views">
          {VIEWS.map((name) => (
            <Step to={{ view: name }} isCurrent={name === state.view}>
              {ALL[name].title}
            </Step>
          ))}
        </nav>
        <ManualLink page="guide/README">Guide</ManualLink>
        <ManualLink page="index">Manual</ManualLink>
        <button type="button" id="theme" aria-label="Switch between light and dark" title="Light or dark" />
      </header>
      <main data-view={state.view}>
        <Column overlay={overlay} onPick={(square) => scene && view.pick?.(square, scene)} />
        <section class="panel stack" aria-label="The view" tabIndex={-1}>
          <h2 class="unseen">{view.title}</h2>
          {state.unread.length > 0 && <PassedOver unread={state.unread} />}
          <div class="stack" key={state.view}>
            {content}
          </div>
        </section>
      </main>
      <Elsewhere />
      <div class="unseen">
        <Shapes shapes={catalogue.definitions} size={0} />
      </div>
    </>
  );
}

function fail(words: string): void {
  const notice = document.querySelector("#failure");
  notice?.replaceChildren(words);
  notice?.removeAttribute("hidden");
}

function report(error: unknown): void {
  fail(error instanceof Refusal ? `Refused: ${error.message}.` : `Something went wrong, so reload the page. ${error}`);
}

load().then(
  () => {
    addEventListener("error", ({ error, message }) => report(error ?? message));
    addEventListener("unhandledrejection", ({ reason }) => report(reason));
    addEventListener("beforeunload", (event) => {
      if (Object.values(ALL).some((view) => view.hasWorkToLose?.())) event.preventDefault();
    });
    document.querySelector("#page")?.replaceChildren();
    mount(page);
    start();
    // On a phone the view lies below the board, and a link to a topic is meant to show that.
    const [column, panel] = document.querySelectorAll<HTMLElement>("main > section");
    if (state.view === "explore" && state.link.topic && panel?.offsetLeft === column?.offsetLeft)
      panel?.scrollIntoView();
  },
  (error: unknown) => fail(`The page could not start. ${error}`),
);
