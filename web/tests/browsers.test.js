// What depends on the browser, in Firefox and in WebKit, with real presses and keys.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, KIWIPETE, perftwise, test } from "./site.js";
import { cpuSeconds, firefox, webkit } from "./webdriver.js";

const KEYS = { enter: "\ue007", control: "\ue009" };

for (const start of [firefox, webkit]) {
  test.describe(start.name, () => {
    let home, browser, address;

    const run = (script, ...args) =>
      browser.send("ExecuteScript", { script: `return (${script})(...arguments)`, args });
    const shown = (selector) =>
      expect.poll(() =>
        run((it) => document.querySelector(it)?.value ?? document.querySelector(it)?.textContent ?? "", selector),
      );
    const perform = (type, actions) => browser.send("PerformActions", { actions: [{ type, id: type, actions }] });

    /** A button by its words, or else what a selector finds. */
    async function moveTo(name) {
      const middle = (name) => {
        const buttons = [...document.querySelectorAll("button")];
        const named = buttons.find((it) => [it.textContent, it.ariaLabel].includes(name));
        const element = named ?? (/^[#[]/.test(name) ? document.querySelector(name) : null);
        element?.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = element?.getBoundingClientRect() ?? {};
        return element ? { x: Math.round(x + width / 2), y: Math.round(y + height / 2) } : null;
      };
      await expect.poll(() => run(middle, name), name).not.toBeNull();
      return { type: "pointerMove", ...(await run(middle, name)) };
    }
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const press = async (name) => perform("pointer", [await moveTo(name), down, up]);
    const square = (name, grid = "board") => `[data-grid=${grid}] [value=${name}]`;

    /** In place of what the field holds. */
    async function type(field, text) {
      await press(field);
      const key = (value, ...inside) => [{ type: "keyDown", value }, ...inside, { type: "keyUp", value }];
      await perform("key", [...key(KEYS.control, ...key("a")), ...[...text].flatMap((it) => key(it))]);
    }

    async function visit(fields) {
      await browser.send("Navigate", { url: "about:blank" });
      await browser.send("Navigate", { url: `${address}#${new URLSearchParams(fields)}` });
      await shown("#views").toContain("Explore");
    }

    test.beforeAll(async ({ site }) => {
      [home, address] = [fs.mkdtempSync(path.join(os.tmpdir(), "perftwise-")), site];
      browser = await start(home);
    });
    test.afterEach(() => shown("#failure").toBe(""));
    test.afterAll(async () => {
      process.kill(-browser.group);
      await expect.poll(() => cpuSeconds(browser.group)).toBe(0);
      fs.rmSync(home, { recursive: true });
    });

    test("what is typed is counted, with statistics and in slices too", async () => {
      await visit({ depth: "1", stats: "1" });
      await type("#position-field", KIWIPETE);
      await type("#depth-field", "3");
      await press("Count");
      await shown("#total").toBe("97,862");
      await shown(".tiles dd").toBe("17,102");
      await visit({ depth: "7" });
      await shown("#total").toBe("3,195,901,860");
      await shown("#pace").toContain("with a hash table");
    });

    test("a count and a trace are diagnosed, and outlast a reload", async () => {
      await visit({ view: "find" });
      await type("#paste", "depth 4 197742");
      await press("Compare");
      await shown("#candidates code").toBe("pseudo-legal");
      await browser.send("Refresh", {});
      await shown("#candidates code").toBe("pseudo-legal");
      await press("Start over");
      await press("a trace");
      await shown("article").toContain("Known mistake: en-passant-pawn-stays");
      await press("Start over");
    });

    test("a piece is dragged", async () => {
      await visit({ depth: "1" });
      const [from, over, to] = [await moveTo(square("e2")), await moveTo(square("e3")), await moveTo(square("e4"))];
      await perform("pointer", [from, down, over, to, up]);
      await shown("#position-field").toBe("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1");
      // The pieces are drawn, and not only there.
      expect(await run(() => document.querySelector("[data-grid] use").getBoundingClientRect().width)).toBeGreaterThan(
        10,
      );
    });

    test("a picture is saved", async () => {
      await visit({ topic: "zobrist" });
      const picture = perftwise(["explain", "zobrist", "--svg", "-"]);
      const save = async (format) => {
        await press(`Save the page as ${format}`);
        const file = path.join(home, `perftwise-zobrist.${format.toLowerCase()}`);
        await expect.poll(() => fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0).toBeGreaterThan(0);
        return fs.readFileSync(file);
      };
      expect(String(await save("SVG"))).toBe(picture);
      const png = await save("PNG");
      expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual([
        "PNG",
        2 * picture.match(/width="(\d+)"/)[1],
      ]);
    });

    test("the focus and the scroll position hold after a press", async () => {
      await visit({ topic: "bitboard", set: "0" });
      await press(square("a1", "bitboard"));
      await run((it) => document.querySelector(it).focus() ?? scrollBy(0, 30), square("b1", "bitboard"));
      const place = () => run(() => [scrollY, document.activeElement.value]);
      const before = await place();
      await perform(
        "key",
        ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS.enter })),
      );
      await shown("#decimal").toBe("3");
      expect(await place()).toEqual(before);
    });

    test("the address catches up after more changes than the browser takes", async () => {
      await visit({ depth: "1" });
      await run(() => {
        const flip = [...document.querySelectorAll("button")].find((it) => it.textContent === "Flip");
        for (let presses = 0; presses < 1001; presses++) flip.click();
      });
      await type("#move-field", `e4${KEYS.enter}`);
      await shown("[data-grid] button").toBe("h1");
      await expect.poll(() => run(() => location.hash)).toBe("#depth=1&flip=1&position=startpos&moves=e2e4");
    });

    // Left alone, each of these would keep a core busy for a minute or more.
    for (const [work, fields, begin] of [
      ["a count", { depth: "10", workers: "1" }, () => press("Count")],
      [
        "a search for mistakes",
        { view: "find" },
        () => type("#paste", "depth 6 119061000").then(() => press("Compare")),
      ],
    ]) {
      test(`Stop gives the processor back from ${work}`, async () => {
        await visit(fields);
        await begin();
        const used = () => cpuSeconds(browser.group);
        const atStart = used();
        await expect.poll(used).toBeGreaterThan(atStart + 3);
        await press("Stop");
        const atStop = used();
        for (let before = 0; used() > before + 0.1 && used() < atStop + 6; await sleep(1000)) before = used();
        expect(used() - atStop).toBeLessThan(6);
      });
    }
  });
}
