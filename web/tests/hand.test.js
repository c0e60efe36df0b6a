// Nothing moves, closes or loses the focus under the reader's hand.

import { button, expect, field, KIWIPETE, middle, pasteInto, START, square, test } from "./site.js";

const scrolled = (page) => page.evaluate(() => scrollY);

for (const [fields, control] of [
  [{ topic: "bitboard" }, (page) => square(page, "d4", "bitboard")],
  [{ topic: "bitboard" }, (page) => button(page, "Shift north")],
  [{ topic: "magic", position: "kiwipete" }, (page) => square(page, "d4", "blockers")],
  [{ topic: "0x88" }, (page) => page.locator("#entry-d4")],
  [{ topic: "attacks" }, (page) => button(page, "pinned")],
  [{ topic: "make", moves: "e4 e5", move: "Nf3" }, (page) => button(page, "Make")],
  [{ position: "kiwipete", depth: "2", stats: "1" }, (page) => button(page, "One ply less")],
]) {
  test(`the focus and the scroll position hold at ${control.toString().split("=> ")[1]} @both`, async ({
    page,
    visit,
    hasTouch,
  }) => {
    await visit(fields);
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    await control(page).evaluate((it) => scrollBy(0, it.getBoundingClientRect().top - 40));
    const [place, address] = [await middle(control(page)), page.url()];
    expect(await scrolled(page)).toBeGreaterThan(0);
    await (hasTouch ? page.touchscreen.tap(place.x, place.y) : page.mouse.click(place.x, place.y));
    await expect(page).not.toHaveURL(address);
    await page.keyboard.press("Enter");
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    await expect(control(page)).toBeFocused();
    expect(await middle(control(page))).toEqual(place);
  });
}

test("a menu takes all the letters that are typed", async ({ page, visit }) => {
  for (const [fields, name, keys, value] of [
    [{ topic: "magic" }, "on", "f6", "f6"],
    [{ topic: "make" }, "Move to make", "g1h3", "g1h3"],
    [{ topic: "bitboard", set: "1" }, "Set", "black q", "black queens"],
    [{ depth: "1" }, "Pick a position", "position 5", "position5"],
  ]) {
    await visit(fields);
    // Keys more than a second apart would begin a new word, as they might on a busy machine.
    await expect(async () => {
      await field(page, name).blur();
      await field(page, name).pressSequentially(keys);
      expect(await field(page, name).inputValue()).toBe(value);
    }).toPass({ timeout: 30_000, intervals: [1500] });
  }
});

test("a second position replaces the first, and moves are pasted where the caret is", async ({ page, visit }) => {
  await visit({ depth: "1" });
  await pasteInto(page, "Position", START.replace("w KQkq", "b -"));
  await page.keyboard.press("Enter");
  await field(page, "Position").click();
  await pasteInto(page, "Position", KIWIPETE);
  await expect(field(page, "Position")).toHaveValue(KIWIPETE);
  await page.keyboard.press("ControlOrMeta+End");
  await pasteInto(page, "Position", " moves e1g1");
  await expect(square(page, "g1")).toHaveAccessibleName(/white king/);
});

test("a short drag in the editor adds no piece @both", async ({ page, context, visit, hasTouch }) => {
  await visit({ position: "4k3/8/8/8/8/8/8/1N2K3 w - - 0 1", depth: "1" });
  await button(page, "Edit").click();
  const screen = await context.newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const { x, y, width } = await square(page, "b1", "editor").boundingBox();
  // The first ends on its own square, and the second just over the edge.
  for (const start of [x + 5, x + width - 5]) {
    const [from, to] = [start, start + 10].map((x) => ({ x, y: y + 10 }));
    if (hasTouch) {
      await touch("touchStart", from);
      await touch("touchMove", to);
      await touch("touchEnd");
    } else {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y);
      await page.mouse.up();
    }
  }
  await button(page, "Done").click();
  await expect(field(page, "Position")).toHaveValue("4k3/8/8/8/8/8/8/2N1K3 w - - 0 1");
});

test("at 1280 by 720, the whole FEN and the whole editor are on the screen", async ({ page, visit }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await visit({ position: "position6", moves: "a3a4", depth: "1" });
  await expect(field(page, "Position")).toBeInViewport({ ratio: 1 });
  expect(await field(page, "Position").evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
  await visit({ position: "kiwipete", depth: "1" });
  await button(page, "Edit").click();
  for (const it of [button(page, "Done"), field(page, "h8")]) await expect(it).toBeInViewport({ ratio: 1 });
});

test("no digit of a bitboard or a key is off the screen @phone", async ({ page, visit }) => {
  for (const topic of ["attacks", "bitboard", "magic", "make", "zobrist"]) {
    await visit({ topic, position: "kiwipete" });
    const hidden = await page
      .locator(".scroller")
      .evaluateAll((all) => all.map((it) => it.scrollWidth - it.clientWidth));
    expect(hidden.filter(Boolean), topic).toEqual([]);
  }
});

test("a double click on a move of the divide plays one move", async ({ page, visit }) => {
  await visit({ depth: "4" });
  await expect(page.locator("#total")).toBeVisible();
  const { x, y } = await middle(page.locator(".divide button").first());
  await page.mouse.move(x, y);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect(page.locator("#total")).toBeVisible();
  }
  await expect(field(page, "Depth")).toHaveValue("3");
});

test("the first move shifts nothing below the board @both", async ({ page, visit }) => {
  await visit({ depth: "1" });
  const places = () => Promise.all([field(page, "Position"), button(page, "Count")].map(middle));
  await field(page, "Move").fill("Nf3");
  const before = await places();
  await page.keyboard.press("Enter");
  await expect(page.locator(".line li")).toHaveCount(1);
  expect(await places()).toEqual(before);
});

test("the notes on a FEN are not squeezed", async ({ page, visit }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await visit({ position: "4k3/8/8/8/8/8/8/4K3 w Kq - 0 1", depth: "1" });
  const notes = page.locator(".column .notice");
  await expect(notes).toContainText("Dropped");
  expect(await notes.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
});

for (const name of ["Start over", "Take back"]) {
  test(`${name} shows the box and the board from before a trace @both`, async ({ page, visit }) => {
    await visit({ view: "find", position: "kiwipete" });
    await button(page, "a trace").click();
    await expect(page.locator("[data-step]")).toHaveAttribute("data-step", "traced");
    await expect(field(page, "Position")).not.toHaveValue(KIWIPETE);
    await button(page, name).click();
    await expect(field(page, "Your counts")).toBeInViewport({ ratio: 1 });
    await expect(field(page, "Position")).toHaveValue(KIWIPETE);
  });
}
