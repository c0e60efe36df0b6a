// One worker of the page against one native thread, on the start position at depth 7 with no hash table.
// The two run in alternation. The page's rate is the one that it shows, and its first run has cold code.

import { chromium } from "@playwright/test";
import { chromiumPath, perftwise, serveSite } from "./programs.js";

const ROUNDS = 9;
const LEAST_RATIO = 0.25;

const site = await serveSite();
const browser = await chromium.launch({ executablePath: chromiumPath() });
const page = await browser.newPage();
const ratios = [];
console.log(`Chromium ${browser.version()}, in billion nodes a second\nround  native  page  ratio`);
for (let round = 1; round <= ROUNDS; round++) {
  const native = JSON.parse(perftwise(["perft", "7", "--threads=1", "--hash=0", "--kernel=avx2", "--json"]));
  if (round === 1) await page.goto(`${site.address}#depth=7&workers=1&hash=0`);
  else await page.locator("#count").click();
  const nodes = (await page.locator("#total").innerText()).replaceAll(",", "");
  if (nodes !== native.nodes) throw new Error(`the page counted ${nodes}, and the binary ${native.nodes}`);
  const [, amount, unit] = (await page.locator("#pace").innerText()).match(/([\d.]+) (\w+) nodes\/s/) ?? [];
  const [ours, theirs] = [Number(amount) / (unit === "billion" ? 1 : 1000), Number(nodes) / native.seconds / 1e9];
  ratios.push(ours / theirs);
  console.log(
    [round, theirs.toFixed(1), ours.toFixed(2), (ours / theirs).toFixed(2)]
      .map((it) => String(it).padStart(5))
      .join("  "),
  );
}
await Promise.all([browser.close(), site.close()]);

const median = ratios.toSorted((a, b) => a - b)[ROUNDS >> 1] ?? 0;
console.log(`The median ratio is ${median.toFixed(2)}, and should be at least ${LEAST_RATIO}.`);
process.exitCode = median >= LEAST_RATIO ? 0 : 1;
