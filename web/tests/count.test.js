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
    await expect(page.locator(".panel .notice")).toContainText(
      new RegExp(`Depth ${depth} .* limit .* depth 10 or less`),
    );
  }
  for (const depth of ["0", "-1", "2.5", "256", "9".repeat(40), "five"]) {
    await visit({ depth: "1" });
    await expect(total(page)).toHaveText("20");
    await enter(page, "Depth", depth);
    await expect(page.getByRole("alert")).toContainText("from 1 to 255");
  }
});

test("a depth that is too large is estimated, with the published count in the interval", async ({ page, visit }) => {
  await visit({ depth: "12" });
  await button(page, "Estimate").click();
  const [low, high] = digits(await page.locator("#interval").innerText())
    .match(/\d{10,}/g)
    .map(BigInt);
  // OEIS A048987.
  expect([low < 62854969236701747n, high > 62854969236701747n, high - low < low / 50n]).toEqual([true, true, true]);
  await expect(total(page)).toHaveCount(0);
});

test("one node is no plural", async ({ page, visit }) => {
  await visit({ position: "7k/8/8/8/8/8/6q1/7K w - - 0 1", depth: "1" });
  await expect(page.locator(".total")).toHaveText("1 node at depth 1");
});

test("a long count outlasts a move, other settings and other views, and is always in sight", async ({
  page,
  visit,
}) => {
  const bar = page.locator("#elsewhere");
  await visit({ depth: "10", workers: "1" });
  await button(page, "Count").dblclick();
  await expect(page.locator("#pace")).toContainText("1 worker");
  await field(page, "Hash table").uncheck();
  await field(page, "Workers").selectOption({ index: await field(page, "Workers").evaluate((it) => it.length - 1) });
  await expect(page.locator("#pace")).toContainText("1 worker, with a hash table");
  await enter(page, "Move", "e4");
  await expect(bar).toContainText(/startpos.*Depth 10: .*% counted/);
  await enter(page, "Depth", "9");
  await expect(page.getByText("Another long count is running")).toBeVisible();
  await enter(page, "Depth", "2");
  await expect(total(page)).toHaveText("600");
  await page.getByRole("link", { name: "Explore" }).click();
  await button(page, "Show").click();
  await expect(page.locator(".total")).toContainText("of about 70 trillion nodes");
  await expect(bar).toHaveCount(0);
  await page.goBack();
  await button(page, "Stop it").click();
  await expect.poll(() => page.workers().length).toBe(0);
  await expect(bar).toHaveCount(0);
});

test("a long count that ends in another view tells its total", async ({ page, visit }) => {
  await visit({ depth: "8" });
  await expect(page.getByText("Press Count to begin")).toBeVisible();
  await page.evaluate(() => ["#count", "#views a:last-child"].map((it) => document.querySelector(it).click()));
  await expect(page.locator("#elsewhere")).toContainText("Depth 8: 84,998,978,956 nodes");
  await button(page, "Show").click();
  await expect(total(page)).toHaveText("84,998,978,956");
});

for (const [position, depth, workers, stats] of [
  ["startpos", 7, 3, "0"],
  ["startpos", 7, 2, "1"],
  ["kiwipete", 6, 5, "0"],
  ["position3", 9, 4, "0"],
]) {
  test(`the slices of ${position} for ${workers} workers add up to the binary's divide`, async ({ page, visit }) => {
    await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), workers);
    await visit({ position, depth, stats });
    await button(page, "Count").click();
    // Without a hash table, the binary merges nothing and cuts no slices.
    const ours = json("perft", String(depth), position, "--divide", "--hash=0", ...(stats === "1" ? ["--stats"] : []));
    const row = ([move, nodes]) => [move, [nodes, ...Object.values(ours.divide_stats?.[move] ?? {})]];
    await expect(total(page)).toHaveText(grouped(ours.nodes));
    await expect(page.locator("#pace")).toContainText(`${workers} workers, with a hash table`);
    expect(await divide(page)).toEqual(Object.fromEntries(Object.entries(ours.divide).map(row)));
  });
}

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
        return new Promise((resolve) => {
          worker.onmessage = ({ data }) => "fraction" in data || resolve(data.ok);
        });
      };
      await ask(await WebAssembly.compile(await (await fetch("perftwise.wasm")).arrayBuffer()));
      for (const it of cases) {
        const order = { ...it, statistics: false, hash: true, workers: 2 };
        const { units, hashMib } = await ask(["plan", { ...order, depth: String(it.depth) }]);
        const shares = [];
        for (const unit of units) shares.push(...(await ask(["count", { ...order, hashMib, unit }])));
        it.nodes = String(shares.reduce((sum, [, [nodes]]) => sum + BigInt(nodes), 0n));
      }
      return cases;
    },
    cases.map((it) => ({ ...it, nodes: null })),
  );
  expect(counted).toEqual(cases);
});
