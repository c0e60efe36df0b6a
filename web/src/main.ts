// The page: the board beside one of three views. The address is the state, and each change of it redraws both.

import { choice, follow, get, linkTo } from "./address";
import { Column } from "./board/column";
import { svg } from "./board/shapes";
import { CountView } from "./count/view";
import { fill, make } from "./dom";
import { ExploreView } from "./explore/view";
import { FindView } from "./find/view";
import { positionInAddress, sceneOf, type View } from "./scene";
import { attempt, catalogue, load, Refusal } from "./workshop";

const VIEWS = ["count", "find", "explore"] as const;
const TITLES = { count: "Count", find: "Find my bug", explore: "Explore" };

function start(main: HTMLElement, tabs: Element): void {
  const count = new CountView();
  const views: Record<(typeof VIEWS)[number], View> = {
    count,
    find: new FindView(),
    explore: new ExploreView(),
  };
  const column = new Column((square) => views[choice("view", VIEWS)].pick?.(square));
  const panel = make("section", { class: "panel", "aria-label": "The view" });
  fill(main, column.element, panel, make("div", { class: "unseen" }, svg(catalogue.definitions, 0)));

  follow(() => {
    const chosen = choice("view", VIEWS);
    const tab = (view: (typeof VIEWS)[number]): HTMLElement =>
      make(
        "a",
        { href: linkTo({ view }), id: `view-${view}`, "aria-current": view === chosen && "page" },
        TITLES[view],
      );
    fill(tabs, ...VIEWS.map(tab));
    document.title = `${TITLES[chosen]} · perftwise`;
    main.dataset.view = chosen;

    const scene = attempt(() => sceneOf(positionInAddress()));
    if (scene instanceof Refusal) {
      count.stop();
      column.refuse(positionInAddress(), scene);
      fill(
        panel,
        make("p", { class: "notice" }, "The position in the address cannot be read. Mend it, or pick another."),
      );
      return;
    }
    const view = views[chosen];
    if (!panel.contains(view.element)) fill(panel, view.element);
    column.show(scene, view.show(scene));
  });
  // On a phone the view lies below the board, and a link to a topic is meant to show that.
  if (get("topic") && panel.offsetTop > column.element.offsetTop + column.element.offsetHeight) panel.scrollIntoView();
}

function fail(words: string): void {
  document.querySelector("#failure")?.remove();
  document.querySelector("header")?.after(make("p", { id: "failure", class: "notice bad", role: "alert" }, words));
}

const [main, tabs] = [document.querySelector("main"), document.querySelector("#views")];
if (main && tabs) {
  load().then(
    () => {
      addEventListener("error", ({ error, message }) =>
        fail(
          error instanceof Refusal
            ? `Refused: ${error.message}.`
            : `Something went wrong, so reload the page. ${message}`,
        ),
      );
      start(main, tabs);
    },
    (error: unknown) => fail(`The page could not start. ${error}`),
  );
}
