import fs from "node:fs";
import { button, digits, enter, expect, field, json, perftwise, test } from "./site.js";

/** Each move with its nodes, and then any statistics. */
async function divide(page) {
  const rows = await page
    .locator(".divide tbody tr")
    .evaluateAll((all) =>
      all.map((row) => [
        row.querySelector("code").textContent,
        [...row.querySelectorAll("td")].map((it) => it.textContent),
      ]),
    );
  return Object.fromEntries(rows.map(([move, cells]) => [move, cells.map(digits)]));
}

const total = (page) => page.locator("#total");
const grouped = (count) => BigInt(count).toLocaleString("en-US");

for (const [position, depth] of [
  ["startpos", 1],
  ["kiwipete", 5],
  ["position3", 7],
  ["position4 moves c4c5", 4],
  ["960:7,500", 5],
  // Its one move is split further, some replies end the game, and the next has no move at all.
  ["r1b1k2r/pppp1ppp/2n2n2/2b1p3/4P2q/5P2/PPPPN2P/RNBQKB1R w KQkq - 0 1", 6],
  ["7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", 3],
]) {
  test(`the divide and statistics of ${position} at depth ${depth} are the binary's`, async ({ page, visit }) => {
    const ours = json("perft", String(depth), position, "--divide", "--stats");
    await visit({ position, depth, stats: "1" });
    await expect(total(page)).toHaveText(grouped(ours.nodes));
    expect((await page.locator(".tiles dd").allTextContents()).map(digits)).toEqual(Object.values(ours.stats));
    const row = ([move, nodes]) => [move, [nodes, ...Object.values(ours.divide_stats[move])]];
    expect(await divide(page)).toEqual(Object.fromEntries(Object.entries(ours.divide).map(row)));
  });
}

test("a long count waits to be asked, and then uses every core and hash tables", async ({ page, visit }) => {
  const position = "8/8/3k4/3p4/8/3P4/3K4/8 w - - 0 1";
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  await visit({ position, depth: "15" });
  await expect(page.getByText("Press Count to begin")).toBeVisible();
  await button(page, "Count").click();
  await expect(total(page)).toHaveText(grouped(json("perft", "15", position).nodes));
  await expect(page.locator("#pace")).toContainText(/nodes\/s · 3 workers, with a hash table/);
});

test("the page answers during a count, and a stopped one shows no total", async ({ page, visit }) => {
  await visit({ depth: "10", hash: "0" });
  await expect(page.getByText("Press Count to begin")).toBeVisible();
  await button(page, "Count").click();
  await expect(page.locator("#pace")).toContainText("to go");
  await button(page, "Flip").click();
  await button(page, "Stop").click();
  await expect(page.getByText("There is no total")).toBeVisible();
  await expect(total(page)).toHaveCount(0);
  await expect.poll(() => page.workers().length).toBe(0);
  await enter(page, "Depth", "3");
  await expect(total(page)).toHaveText("8,902");
});

test("a move leads down the tree, and Up and Back lead up @both", async ({ page, visit }) => {
  await visit({ position: "kiwipete", depth: "3" });
  const below = json("perft", "3", "kiwipete", "--divide").divide.e1g1;
  await page.getByRole("button", { name: "e1g1" }).click();
  await expect(total(page)).toHaveText(grouped(below));
  await expect(field(page, "Depth")).toHaveValue("2");
  await button(page, "↑ Up").click();
  await expect(total(page)).toHaveText("97,862");
  await page.goBack();
  await expect(total(page)).toHaveText(grouped(below));
});

test("the divide is copied as the binary prints it", async ({ page, context, visit }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit({ position: "position5", depth: "2" });
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    perftwise(["perft", "2", "position5", "--divide"]),
  );
});

test("a depth that is too large, or none, is refused", async ({ page, visit }) => {
  for (const depth of ["11", "255"]) {
    await visit({ depth });
    await expect(page.getByRole("alert")).toContainText(new RegExp(`Depth ${depth} .* limit .* depth 10 or less`));
  }
  for (const depth of ["0", "-1", "2.5", "256", "9".repeat(40), "five"]) {
    await visit({ depth: "1" });
    await expect(total(page)).toHaveText("20");
    await enter(page, "Depth", depth);
    await expect(page.getByRole("alert")).toContainText("from 1 to 255");
  }
});

test("WebAssembly gives the counts of the bundled suites", async ({ page, visit }) => {
  const cases = ["standard", "rules", "chess960", "random"].flatMap((name) => {
    const lines = fs.readFileSync(new URL(`../../perft-suites/${name}.epd`, import.meta.url), "utf8").split("\n");
    return lines
      .filter((line) => line.includes(";D"))
      .map((line) => {
        const [position, ...checks] = line.split(" ;D");
        const [depth, nodes] = checks.map((it) => it.split(" ")).findLast(([, nodes]) => nodes < 1e7);
        return { position, depth: Number(depth), nodes };
      });
  });
  expect(cases.length).toBeGreaterThan(500);
  await visit({ depth: "1" });
  const counted = await page.evaluate(
    async (cases) => {
      const worker = new Worker("worker.js");
      const ask = (message) => {
        worker.postMessage(message);
        return new Promise((resolve) =>
          worker.addEventListener("message", ({ data }) => resolve(data.ok), { once: true }),
        );
      };
      await ask(await WebAssembly.compile(await (await fetch("perftwise.wasm")).arrayBuffer()));
      for (const it of cases) [it.nodes] = await ask(["count", { ...it, line: [], statistics: false, hashMib: 16 }]);
      return cases;
    },
    cases.map((it) => ({ ...it, nodes: null })),
  );
  expect(counted).toEqual(cases);
});
