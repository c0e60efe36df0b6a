import fs from "node:fs";
import { compressedBytes } from "../tools/size.js";
import { button, enter, expect, field, test } from "./site.js";

const MARKUP = '<img id="planted" src=x onerror=alert(1)></svg><script>alert(2)</script>';

test("whatever is in the address or is pasted stays text", async ({ page, visit }) => {
  const others = "depth stats workers layer order mask slider square toggled move piece flip".split(" ");
  const all = Object.fromEntries(others.map((key) => [key, MARKUP]));
  const places = [
    { view: MARKUP },
    ...[MARKUP, "bitboard", "magic", "make", "0x88"].map((topic) => ({ view: "explore", topic })),
  ];
  for (const place of [...places, { view: "explore", topic: "bitboard", set: MARKUP }]) {
    await visit({ ...all, ...place });
    await expect(page.locator("#planted, #failure:visible")).toHaveCount(0);
  }
  for (const key of ["position", "moves"]) {
    await visit({ [key]: MARKUP });
    await expect(page.locator(".column [role=alert]")).toContainText("<img");
  }
  await visit({ view: "find" });
  await enter(page, "Position", `8/${MARKUP}\ud800`);
  await expect(page.locator(".marked")).toContainText(MARKUP);
  await field(page, "Position").press("Escape");
  await field(page, "Your counts").fill(`trace 0 root ${MARKUP}\ntrace 1 ${MARKUP}\n`);
  await button(page, "Compare").click();
  await expect(page.locator(".panel [role=alert]")).toContainText("<img");
  await field(page, "Your counts").fill(`position fen 8/8/8/8/8/8/8/K6k w - - moves ${MARKUP}\n${MARKUP}\ndepth 1: 4`);
  await button(page, "Compare").click();
  await expect(page.locator(".panel [role=alert], .turn")).toBeVisible();
  await expect(page.locator("#planted, #failure:visible")).toHaveCount(0);
});

// The screenshots are left in target/web/test-results, for a person to look at.
test("no view is wider than the screen @both", async ({ page, visit }, info) => {
  const check = async (name) => {
    await page.screenshot({ path: info.outputPath(`${name}.png`) });
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(page.viewportSize().width);
  };
  await visit({ position: "kiwipete", depth: "4", stats: "1" });
  await expect(page.locator("#total")).toBeVisible();
  await check("count");
  await button(page, "Edit").click();
  await check("editor");
  await visit({ view: "find" });
  await button(page, "a divide").click();
  await button(page, "Finish now").click();
  await expect(page.locator("[data-step=found]")).toBeVisible();
  await check("find");
  await button(page, "Start over").click();
  await button(page, "a trace").click();
  await expect(page.locator("[data-step=traced]")).toBeVisible();
  await check("trace");
  for (const topic of ["attacks", "bitboard", "magic", "make", "zobrist", "0x88"]) {
    await visit({ view: "explore", position: "kiwipete", topic });
    await check(topic);
  }
});

test("the theme follows the system, until the reader chooses", async ({ page, visit }) => {
  const isDark = () =>
    page.evaluate(() => Number.parseInt(getComputedStyle(document.documentElement).backgroundColor.slice(4), 10) < 128);
  await visit({ depth: "1" });
  expect(await isDark()).toBe(false);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await isDark()).toBe(true);
  await page.locator("#theme").click();
  await page.reload();
  expect(await isDark()).toBe(false);
});

test("every page of the manual is reached by links, and every link leads to a part of the site", () => {
  const dist = new URL("../dist/", import.meta.url);
  const files = fs.readdirSync(dist, { recursive: true }).filter((name) => /\.(html|svg)$/.test(name));
  expect(files.length).toBeGreaterThan(30);
  const reached = new Set([new URL("docs/index.html", dist).href]);
  for (const from of reached) {
    const text = from.endsWith(".html") ? fs.readFileSync(new URL(from), "utf8") : "";
    for (const [, link] of text.matchAll(/<\w+ [^>]*?(?:href|src)="([^"]*)"/g)) {
      const to = new URL(link, from);
      expect(to.href.startsWith(dist.href) && fs.existsSync(to), `${link} in ${from}`).toBe(true);
      if (to.hash && !to.hash.startsWith("#view=")) {
        expect(fs.readFileSync(to, "utf8").includes(`id="${to.hash.slice(1)}"`), `${link} in ${from}`).toBe(true);
      }
      reached.add(to.href.split("#")[0]);
    }
  }
  expect(files.filter((name) => !reached.has(new URL(name, dist).href))).toEqual([]);
});

test("the whole site is at most 1,000 KB, compressed", () => {
  expect(compressedBytes()).toBeLessThanOrEqual(1_000_000);
});
