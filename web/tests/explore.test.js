import fs from "node:fs";
import { button, enter, expect, field, perftwise, square, test } from "./site.js";

const CHECKED = "4r1k1/8/8/8/7b/8/1R3N2/4K3 w - - 0 1";

const marked = (page, grid) =>
  page.locator(`[data-grid=${grid}] [aria-label*=marked]`).evaluateAll((all) =>
    all
      .map((it) => it.value)
      .sort()
      .join(" "),
  );

async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return fs.readFileSync(await download.path());
}

for (const [fields, words, chapter] of [
  [{ topic: "attacks", position: CHECKED }, ["moves", CHECKED], /^9\./],
  [{ topic: "bitboard" }, ["bitboard", "0xff00"], /^7\./],
  [{ topic: "magic", position: "kiwipete", square: "d2" }, ["magic", "bishop", "d2", "kiwipete"], /^8\./],
  [{ topic: "make", position: "kiwipete", moves: "e1g1" }, ["make", "O-O", "kiwipete"], /^10\./],
  [{ topic: "zobrist", position: "position3" }, ["zobrist", "position3"], /^11\./],
  [{ topic: "0x88", square: "h2" }, ["0x88", "h2"], /^6\./],
]) {
  test(`${fields.topic} is saved as the binary draws it, and links to its chapter and back`, async ({
    page,
    context,
    visit,
  }) => {
    await visit({ view: "explore", ...fields });
    expect(String(await save(page, "Save the page as SVG"))).toBe(perftwise(["explain", ...words, "--svg", "-"]));
    const [guide] = await Promise.all([context.waitForEvent("page"), page.getByText("Read chapter").click()]);
    await expect(guide.locator("h1")).toHaveText(chapter);
    await guide.locator(".notice a").click();
    await expect(guide.locator(".topics [aria-current]")).toHaveText(
      await page.locator(".topics [aria-current]").innerText(),
    );
  });
}

test("one section is saved alone, also as a PNG", async ({ page, visit }) => {
  await visit({ view: "explore", position: CHECKED });
  const picture = perftwise(["explain", "moves", CHECKED, "--section", "2", "--svg", "-"]);
  expect(String(await save(page, "Save 2. Checks and pins as SVG"))).toBe(picture);
  const png = await save(page, "Save 2. Checks and pins as PNG");
  const [, width, height] = picture.match(/width="(\d+)" height="(\d+)"/);
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    "PNG",
    2 * width,
    2 * height,
  ]);
});

test("the check mask and the pins follow the board", async ({ page, visit }) => {
  await visit({ view: "explore", position: CHECKED });
  await button(page, "check mask").click();
  expect(await marked(page, "board")).toBe("e2 e3 e4 e5 e6 e7 e8");
  await button(page, "pinned").click();
  expect(await marked(page, "board")).toBe("f2");
  await square(page, "b2").click();
  await expect(page.getByText("The white rook on b2 has 1 legal move: b2e2.")).toBeVisible();
  await square(page, "e2").click();
  expect(await marked(page, "board")).toBe("");
});

test("a bitboard is toggled, shifted and typed, in each order @both", async ({ page, visit }) => {
  await visit({ view: "explore", topic: "bitboard" });
  const number = field(page, "Number");
  await expect(number).toHaveValue("0x000000000000ff00");
  await square(page, "h8", "bitboard").click();
  await expect(number).toHaveValue("0x800000000000ff00");
  await button(page, "Shift east").click();
  await expect(number).toHaveValue("0x000000000000fe00");
  await field(page, "Mask the edge file").uncheck();
  await button(page, "Shift east").click();
  await expect(number).toHaveValue("0x000000000001fc00");
  await enter(page, "Number", "b1");
  for (const [order, bit] of [
    ["a1", 1],
    ["a8", 57],
    ["h1", 6],
    ["h8", 62],
  ]) {
    await field(page, "Order").selectOption(order);
    await expect(page.locator("#decimal")).toHaveText(String(1n << BigInt(bit)));
  }
  await enter(page, "Number", "1ULL");
  await expect(square(page, "h8", "bitboard")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Shift south").click();
  await expect(page.locator("#code")).toHaveText("set = set << 8");
  await enter(page, "Number", "0x1ffffffffffffffff");
  await expect(page.getByRole("alert")).toContainText("no bitboard");
});

test("the product and the index follow the blockers", async ({ page, visit }) => {
  await visit({ view: "explore", topic: "magic", position: "k7/8/8/8/3R4/8/8/7K w - - 0 1" });
  const expectBlockers = async (expected) => {
    const [blockers, magic, product, index] = await page.locator("#steps dd").allTextContents();
    expect(BigInt(blockers)).toBe(expected);
    expect(BigInt(product)).toBe(BigInt.asUintN(64, expected * BigInt(magic)));
    expect(BigInt(index.split(" = ")[1])).toBe(BigInt(product) >> 54n);
  };
  await expectBlockers(0n);
  // The last of these is on the edge, and so outside the mask.
  for (const name of ["d6", "c4", "d1"]) await square(page, name, "blockers").click();
  await expectBlockers((1n << 43n) | (1n << 26n));
  expect(await marked(page, "blockers")).toBe("c4 d1 d2 d3 d5 d6 e4 f4 g4 h4");
  await button(page, "Restore the pieces").click();
  await expectBlockers(0n);
});

test("the Zobrist terms of a move lead from one key to the next, and unmake goes back", async ({ page, visit }) => {
  await visit({ view: "explore", topic: "make", position: "kiwipete" });
  const before = await field(page, "Position").inputValue();
  await field(page, "Move to make").selectOption("e1c1");
  await button(page, "Make").click();
  await expect(square(page, "d1")).toHaveAccessibleName(/white rook/);
  const terms = await page.locator("table", { hasText: "XOR out" }).locator("td:last-child").allTextContents();
  expect(terms).toHaveLength(9);
  expect(terms.map(BigInt).reduce((key, term) => key ^ term)).toBe(0n);
  await button(page, "Unmake").click();
  await expect(field(page, "Position")).toHaveValue(before);
});

test("a step off the 0x88 board lands in its other half", async ({ page, visit }) => {
  await visit({ view: "explore", topic: "0x88" });
  await page.locator("#entry-h4").click();
  await expect(page.locator(".mailbox button.reached small")).toHaveText(["56", "45", "25", "16"]);
  await expect(page.locator(".mailbox .off.reached small")).toHaveText(["58", "49", "29", "18"]);
});
