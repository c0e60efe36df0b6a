// What is on the screen is what is counted and explained, whether or not it has been set.

import { button, enter, expect, field, json, KIWIPETE, perftwise, START, square, test } from "./site.js";

const total = (page) => page.locator("#total");
const grouped = (...words) => BigInt(json("perft", ...words).nodes).toLocaleString("en-US");
const NO_E2 = START.replace("PPPPPPPP", "PPPP1PPP");

async function removeE2(page) {
  await button(page, "Edit").click();
  await square(page, "e2", "editor").click();
}

test("a position and a depth that are only typed are counted", async ({ page, visit }) => {
  await visit({ depth: "3" });
  await expect(total(page)).toHaveText("8,902");
  await field(page, "Position").fill(KIWIPETE);
  await expect(total(page)).toHaveCount(0);
  await expect(square(page, "f3")).toHaveAccessibleName(/white queen/);
  await button(page, "Count").click();
  await expect(total(page)).toHaveText("97,862");
  await field(page, "Depth").fill("2");
  await expect(total(page)).toHaveCount(0);
  await field(page, "Chess960").fill("0");
  await button(page, "Count").click();
  await expect(total(page)).toHaveText(grouped("2", "960:0"));
  await page.goBack();
  await expect(total(page)).toHaveText("97,862");
});

test("a typed depth stays when a position is set, and an empty one is no depth", async ({ page, visit }) => {
  await visit();
  await field(page, "Depth").fill("2");
  await enter(page, "Position", "kiwipete");
  await expect(total(page)).toHaveText("2,039");
  await field(page, "Depth").fill("");
  await field(page, "Pick a position").selectOption("Position 3");
  await button(page, "Count").click();
  await expect(page.getByRole("alert")).toContainText("from 1 to 255");
});

test("Count, Make and Compare take the board that is being edited", async ({ page, visit }) => {
  await visit({ depth: "2" });
  await removeE2(page);
  await expect(page.locator(".divide")).toHaveCount(0);
  await button(page, "Count").click();
  await expect(total(page)).toHaveText(grouped("2", NO_E2));

  await visit({ topic: "make" });
  await removeE2(page);
  await field(page, "Move to make").selectOption("e1e2");
  await button(page, "Make").click();
  await expect(field(page, "Position")).toHaveValue(json("fen", NO_E2, "--moves", "Ke2").fen);

  await visit({ view: "find" });
  await removeE2(page);
  await field(page, "Your counts").fill(perftwise(["perft", "1", NO_E2, "--divide"]));
  await button(page, "Compare").click();
  await expect(page.locator(".turn")).toContainText("yours agrees with ours");
});

test("an edit that is no position is not counted, and not thrown away", async ({ page, visit }) => {
  await visit({ depth: "1" });
  await button(page, "Edit").click();
  await button(page, "Clear the board").click();
  await button(page, "Count").click();
  await page.getByRole("link", { name: "Explore" }).click();
  await page.reload();
  await expect(page.locator(".panel")).toContainText("There is no position");
  await expect(square(page, "e1", "editor")).toHaveAccessibleName("e1");
  await button(page, "Cancel").click();
  await expect(field(page, "Position")).toHaveValue(START);
});

test("Done and Set keep the moves if nothing has changed, and an edit keeps the counters", async ({ page, visit }) => {
  await visit({ moves: "Nf3 Nf6 Ng1 Ng8 Nc3 e5 Nb1", depth: "1" });
  const fen = await field(page, "Position").inputValue();
  await button(page, "Edit").click();
  await button(page, "Done").click();
  await enter(page, "Position", ` ${fen}`);
  await expect(page.locator(".line li")).toHaveCount(7);
  await removeE2(page);
  await button(page, "Done").click();
  await expect(field(page, "Position")).toHaveValue("rnbqkbnr/pppp1ppp/8/4p3/8/8/PPPP1PPP/RNBQKBNR b KQkq - 1 4");
});

test("a number that is only typed is the bitboard, and bytes of bits are binary", async ({ page, visit }) => {
  await visit({ topic: "bitboard" });
  await field(page, "Number").fill("00000000 11111111");
  await expect(page.locator("#decimal")).toHaveText("255");
  await button(page, "Shift north").click();
  await expect(field(page, "Number")).toHaveValue("0x000000000000ff00");
  await field(page, "Number").fill("0101");
  await expect(page.getByRole("alert")).toContainText("put 0b before a binary number");
  await expect(page.locator("#decimal, .diagrams")).toHaveCount(0);
});

test("a link takes what the commands take", async ({ page, visit }) => {
  await visit({ topic: "make", position: "kiwipete", move: "O-O", flip: "0" });
  await expect(field(page, "Move to make")).toHaveValue("e1g1");
  await expect(page.locator("[data-grid=board] button").first()).toHaveAttribute("value", "a8");
  await visit({ topic: "Magic", position: "kiwipete", square: "D2", toggled: "d6,F4" });
  await expect(page.locator("#slider")).toHaveText("This is the white bishop on d2.");
  for (const name of ["d6", "f4"]) await expect(square(page, name, "blockers")).toHaveAccessibleName(/black pawn/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("whatever else is in a link gets a notice", async ({ page, visit }) => {
  for (const key of "view flip stats hash workers topic square layer order mask slider toggled piece fen".split(" ")) {
    await visit({ depth: "1", [key]: "z9" });
    await expect(page.locator("#unread code").first()).toHaveText(key);
  }
  await button(page, "OK").click();
  await expect(page.locator("#unread")).toHaveCount(0);
  for (const [fields, words] of [
    [{ topic: "make", move: "O-O" }, "Cannot play O-O"],
    [{ topic: "make", position: "7k/P7/8/8/8/8/8/K7 w - -", move: "a7a8" }, "what the pawn becomes"],
    [{ topic: "attacks", square: "e7" }, "no piece on e7"],
    [{ topic: "bitboard", set: "green pawns" }, "is no bitboard"],
  ]) {
    await visit(fields);
    await expect(page.locator(".panel .notice")).toContainText(words);
  }
});

test("the look-up follows its slider, and says when that is imagined", async ({ page, visit }) => {
  const words = page.locator("#slider");
  await visit({ topic: "magic", position: "kiwipete", square: "h1" });
  await enter(page, "Move", "O-O");
  await expect(words).toHaveText("This is the white rook on f1.");
  await expect(square(page, "f1", "blockers")).toHaveAccessibleName("f1, white rook, slider");
  await button(page, "Undo").click();
  await square(page, "a2").click();
  await expect(words).toHaveText("This is the white rook on h1.");
  await field(page, "on").selectOption("d4");
  await expect(words).toHaveText("The rook on d4 is imagined: that square is empty.");
  await expect(square(page, "d4", "blockers")).toHaveAccessibleName("d4, slider, imagined");
});

// One sample of each version of what a tab keeps.
test("the drafts and the pastes of version 1 come back", async ({ page, visit }) => {
  await visit({ view: "find" });
  await page.evaluate(() => {
    history.replaceState('{"version":1,"drafts":{"position":{"text":"position3"}}}', "");
    const pastes = '[{"position":"kiwipete","depth":null,"text":"depth 1: 48"}]';
    sessionStorage.setItem(
      "perftwise-pastes",
      `{"version":1,"pastes":${pastes},"isOver":false,"trace":null,"typed":"a2"}`,
    );
  });
  await page.reload();
  await expect(page.locator(".turn")).toContainText(KIWIPETE);
  await expect(field(page, "Your counts")).toHaveValue("a2");
  await expect(field(page, "Position")).toHaveValue("position3");
});

test("what was chosen for a position comes back when a draft over it is dropped", async ({ page, visit }) => {
  const chosen = () => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));
  const magic = { topic: "magic", position: "kiwipete", square: "d2", toggled: "f4,e3" };
  await visit(magic);
  for (const key of ["Escape", "Backspace"]) {
    await field(page, "Position").press("ControlOrMeta+End");
    await page.keyboard.press("x");
    await expect.poll(chosen).not.toHaveProperty("toggled");
    await page.keyboard.press(key);
    await expect.poll(chosen).toEqual(magic);
  }
  await visit({ topic: "make", position: "kiwipete", move: "e1g1" });
  for (const name of ["Edit", "Clear the board", "Cancel"]) await button(page, name).click();
  await expect(field(page, "Move to make")).toHaveValue("e1g1");
});
