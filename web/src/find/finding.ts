// The end of the search: the board, the wrong moves, the rule and a test.

import { linkTo } from "../address";
import { diagram } from "../board/shapes";
import { copyable, manualLink } from "../controls";
import { type Child, make, prose, row } from "../dom";
import type { Found } from "../protocol";
import { toPosition } from "../scene";
import { named } from "./comparison";

export function finding(found: Found): Child[] {
  const { rule, mistakes, tests, route, fen } = found;
  const kind = ([sign, title, moves]: Found["wrongMoves"][number]): HTMLElement =>
    make("li", {}, make("span", { class: `sign ${title}` }, sign), ` ${title} `, make("code", {}, moves.join(" ")));
  const place = (title: string, text: string): HTMLElement =>
    make("p", { class: "faint" }, title, make("code", {}, text));
  const explore = linkTo({ ...toPosition(fen), view: "explore", topic: null, square: null });
  return [
    make("h3", { id: "step", tabindex: "-1" }, found.headline),
    make("div", { class: "narrow-only" }, diagram(found.drawing)),
    found.wrongMoves.length > 0 && make("ul", { class: "legend" }, ...found.wrongMoves.map(kind)),
    ...found.explanation.map((text) => text && prose(text)),
    make(
      "dl",
      { class: "named" },
      rule && named("Rule: ", rule),
      ...mistakes.map((it) => named(mistakes.length > 1 ? "Possible mistake: " : "Known mistake: ", it)),
    ),
    mistakes.length > 1 &&
      make(
        "p",
        { class: "faint" },
        "Each of these fits your pastes, alone or with another. You may not have made them all.",
      ),
    make("h4", {}, tests.length ? "For your tests, which your engine now fails" : "To see it"),
    copyable(tests.join("\n") || found.query),
    place("Position: ", fen),
    route && place("Reached by: ", route),
    row(make("a", { href: explore }, "Explore this position"), manualLink("mistakes", "The classic mistakes")),
  ];
}
