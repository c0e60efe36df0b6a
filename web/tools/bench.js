// The page's speed, as a ratio of two runs in alternation.
//
// usage: bench.js          one worker against one native thread, at depth 7 with no hash table
//        bench.js DIST     perft 9 against another build of the site, such as that of the last release

import path from "node:path";
import { chromium } from "@playwright/test";
import { chromiumPath, perftwise, serveSite } from "./programs.js";

/** The start position at depth 9, from OEIS A048987. */
const PERFT_9 = "2,439,530,234,167";

const browser = await chromium.launch({ executablePath: chromiumPath() });
const page = await browser.newPage();
page.setDefaultTimeout(600_000);
const site = await serveSite();

/** Prints each round, and returns the median of the second figure over the first.
 * @param {string} titles
 * @param {number} rounds
 * @param {() => Promise<[number, number]>} measure */
async function compare(titles, rounds, measure) {
  console.log(`Chromium ${browser.version()}, ${titles}`);
  const ratios = [];
  while (ratios.length < rounds) {
    const [theirs, ours] = await measure();
    ratios.push(ours / theirs);
    console.log([theirs, ours, ours / theirs].map((it) => it.toFixed(2).padStart(7)).join(""));
  }
  return ratios.toSorted((a, b) => a - b)[rounds >> 1] ?? Number.NaN;
}

/** The page's rate is the one that it shows. Its first run has cold code.
 * @returns {Promise<[number, number]>} */
async function rates() {
  const native = JSON.parse(perftwise(["perft", "7", "--threads=1", "--hash=0", "--kernel=avx2", "--json"]));
  if (page.url().startsWith(site.address)) await page.locator("#count").click();
  else await page.goto(`${site.address}#depth=7&workers=1&hash=0`);
  const nodes = (await page.locator("#total").innerText()).replaceAll(",", "");
  if (nodes !== native.nodes) throw new Error(`the page counted ${nodes}, and the binary ${native.nodes}`);
  const [, amount, unit] = (await page.locator("#pace").innerText()).match(/([\d.]+) (\w+) nodes\/s/) ?? [];
  return [Number(nodes) / native.seconds / 1e9, Number(amount) / (unit === "billion" ? 1 : 1000)];
}

/** From the press to the total, on a page that has just been loaded.
 * @param {string} address */
async function secondsOfPerft9(address) {
  await page.goto(`${address}#depth=9`);
  await page.getByText("Press Count to begin").waitFor();
  const began = performance.now();
  await page.locator("#count").click();
  const nodes = await (
    await page.waitForFunction(() => document.querySelector("#total")?.textContent, null, { polling: 20 })
  ).jsonValue();
  if (nodes !== PERFT_9) throw new Error(`${address} counted ${nodes}`);
  return (performance.now() - began) / 1000;
}

const [, , other] = process.argv;
if (other) {
  // npm runs a script in its own folder.
  const theirs = await serveSite(path.resolve(process.env.INIT_CWD ?? ".", other));
  const ratio = await compare("in seconds\n  other   this  ratio", 5, async () => [
    await secondsOfPerft9(theirs.address),
    await secondsOfPerft9(site.address),
  ]);
  console.log(`The median ratio is ${ratio.toFixed(2)}.`);
  await theirs.close();
} else {
  const ratio = await compare("in billion nodes a second\n native   page  ratio", 9, rates);
  console.log(`The median ratio is ${ratio.toFixed(2)}, and should be at least 0.25.`);
  process.exitCode = ratio >= 0.25 ? 0 : 1;
}
await Promise.all([browser.close(), site.close()]);
