import { button, enter, expect, field, json, KIWIPETE, middle, START, square, test } from "./site.js";

const fenOf = (...words) => json("fen", ...words).fen;
const AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1";

test.beforeEach(({ visit }) => visit({ depth: "1" }));

test("a position is read in each form that the tool takes", async ({ page }) => {
  for (const text of [
    "Kiwipete",
    "960:0,959",
    "position startpos moves e2e4 c5 2.Nf3",
    `“${KIWIPETE}”\n`,
    "8/8/8/K2pP2r/8/8/8/7k w - d6",
    "https://lichess.org/analysis/standard/4k3/8/8/8/8/8/8/R3K3_w_Q_-_0_1",
  ]) {
    await enter(page, "Position", text);
    await expect(field(page, "Position")).toHaveValue(fenOf(text));
  }
  await field(page, "Pick a position").selectOption("Position 4");
  await expect(field(page, "Position")).toHaveValue(fenOf("position4"));
  await enter(page, "Chess960", "100");
  await expect(field(page, "Position")).toHaveValue(fenOf("960:100"));
  await enter(page, "Chess960", "960");
  await expect(page.getByRole("alert")).toContainText("from 0 to 959");
});

test("a random deal tells its number, and the next is random too", async ({ page }) => {
  await page.evaluate(() => {
    const dice = [0.5, 0.25];
    Math.random = () => dice.shift();
  });
  for (const number of ["480", "240"]) {
    await button(page, "Deal").click();
    await expect(field(page, "Chess960")).toHaveValue(number);
    await expect(field(page, "Position")).toHaveValue(fenOf(`960:${number}`));
  }
});

test("a bad FEN is marked at its fault, and a dropped right is told", async ({ page }) => {
  await enter(page, "Position", START.replace("/8/8/8/8/", "/8/8/3é4/8/"));
  await expect(page.locator(".marked mark")).toHaveText("é");
  await expect(square(page, "e1")).toHaveAccessibleName("e1");
  await expect(page.locator("#total")).toHaveCount(0);
  await field(page, "Position").press("Escape");
  await expect(square(page, "e1")).toHaveAccessibleName(/white king/);
  await enter(page, "Position", "4k3/8/8/8/8/8/8/4K3 w K - 0 1");
  await expect(page.locator(".column .notice")).toContainText("castling right");
});

test("a piece is dragged, on either side of the board", async ({ page }) => {
  await square(page, "e2").dragTo(square(page, "e4"));
  await expect(field(page, "Position")).toHaveValue(AFTER_E4);
  await button(page, "Flip").click();
  expect((await middle(square(page, "h1"))).x).toBeLessThan((await middle(square(page, "a1"))).x);
  await square(page, "g8").dragTo(square(page, "f6"));
  await expect(field(page, "Position")).toHaveValue(fenOf("startpos moves e4 Nf6"));
});

test("a finger taps and drags @phone", async ({ page, context }) => {
  await square(page, "e2").tap();
  await expect(page.locator(".target")).toHaveCount(2);
  await square(page, "e4").tap();
  await expect(field(page, "Position")).toHaveValue(AFTER_E4);
  const screen = await context.newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", await middle(square(page, "d7")));
  await touch("touchMove", await middle(square(page, "d6")));
  await touch("touchMove", await middle(square(page, "d5")));
  await touch("touchEnd");
  await expect(field(page, "Position")).toHaveValue(fenOf("startpos moves e4 d5"));
});

test("the keyboard alone plays a promotion", async ({ page, visit }) => {
  await visit({ position: "7k/P7/8/8/8/8/8/K7 w - - 0 1" });
  await page.locator("#theme").focus();
  for (const key of ["Tab", "ArrowDown", "Enter", "ArrowUp", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(field(page, "Position")).toHaveValue("R6k/8/8/8/8/8/8/K7 b - - 0 1");
  await expect(square(page, "a8")).toBeFocused();
});

test("castling is the king's step, or the king onto its rook", async ({ page, visit }) => {
  for (const [position, from, to, move] of [
    ["kiwipete", "e1", "g1", "O-O"],
    ["kiwipete", "e1", "a1", "O-O-O"],
    ["4k3/8/8/8/8/8/8/5KR1 w G - 0 1", "f1", "g1", "O-O"],
  ]) {
    await visit({ position, depth: "1" });
    await square(page, from).click();
    await square(page, to).click();
    await expect(field(page, "Position")).toHaveValue(fenOf(position, "--moves", move));
  }
});

test("an illegal move gets the binary's reason, and its pin is drawn on the board @both", async ({ page, visit }) => {
  await visit({ position: "position3", depth: "1" });
  await square(page, "b5").dragTo(square(page, "b6"));
  await expect(page.getByRole("alert")).toContainText(json("explain", "move", "b5b6", "position3").reason);
  await expect(page.locator("[data-grid=board] polygon")).toBeInViewport();
  await expect(page.getByRole("alert")).toBeInViewport();
  await enter(page, "Move", "Nf3");
  await expect(page.locator("[data-grid=board] polygon")).toHaveCount(0);
  await expect(page.getByRole("alert")).toContainText("White has no knight");
  await expect(field(page, "Position")).toHaveValue(fenOf("position3"));
});

test("the editor offers only the rights that can be, and refuses what is no position", async ({ page }) => {
  const put = async (piece, ...names) => {
    await button(page, piece).click();
    for (const name of names) await square(page, name, "editor").click();
  };
  await button(page, "Edit").click();
  await button(page, "Clear the board").click();
  await put("white king", "e1");
  await expect(page.getByRole("alert")).toContainText("Black has no king");
  await expect(button(page, "Done")).toBeDisabled();
  await put("black king", "a8");
  await put("white rook", "h1", "b1", "c3");
  await put("eraser", "c3");
  await put("black pawn", "d4");
  await square(page, "d4", "editor").dragTo(square(page, "d5", "editor"));
  await expect(field(page, "b1")).toHaveCount(0);
  await field(page, "h1").check();
  await field(page, "En passant").selectOption("d6");
  await field(page, "Chess960").check();
  await field(page, "b1").check();
  await button(page, "Done").click();
  await expect(field(page, "Position")).toHaveValue("k7/8/8/3p4/8/8/8/1R2K2R w HB d6 0 1");
});

test("a right comes back with its rook", async ({ page }) => {
  await button(page, "Edit").click();
  await button(page, "white rook").click();
  for (const count of [0, 1]) {
    await square(page, "h1", "editor").click();
    await expect(page.getByRole("checkbox", { name: "h1" })).toHaveCount(count);
  }
  await expect(field(page, "h1")).toBeChecked();
});

test("the address holds the position and the view, and Back and Undo go back", async ({ page }) => {
  await enter(page, "Move", "e4");
  await enter(page, "Move", "e7e5");
  await page.getByRole("link", { name: "Explore" }).click();
  await page.getByRole("link", { name: "Zobrist key" }).click();
  await button(page, "Undo").click();
  await page.reload();
  await expect(field(page, "Position")).toHaveValue(AFTER_E4);
  await expect(page.getByRole("heading", { name: "The key, term by term" })).toBeVisible();
  for (let step = 0; step < 3; step++) await page.goBack();
  await expect(field(page, "Position")).toHaveValue(fenOf("startpos moves e4 e5"));
  await expect(page.locator("#total")).toHaveText("29");
});

test("a bad position in the address is never counted as another", async ({ page, visit }) => {
  await visit({ position: "kiwipete", moves: "e2e4" });
  await expect(page.getByRole("alert")).toContainText("e2e4");
  await expect(page.locator("#total")).toHaveCount(0);
  await visit({ moves: "g1f3 g8f6 f3g1 f6g8 ".repeat(20_000), depth: "2" });
  await expect(page.getByRole("alert")).toContainText("limit of 10,000 characters");
  await enter(page, "Position", "kiwipete");
  await expect(page.locator("#total")).toHaveText("2,039");
});
