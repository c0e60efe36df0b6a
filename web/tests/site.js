// Every test fails if the page throws, logs an error, misses a file or asks for anything outside the site.

import { test as base, expect } from "@playwright/test";
import { perftwise, serveSite } from "../tools/programs.js";

export { expect, perftwise };

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
export const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

export const json = (...words) => JSON.parse(perftwise([...words, "--json"]));
export const digits = (text) => text.replaceAll(",", "");
export const square = (page, name, grid = "board") => page.locator(`[data-grid=${grid}] button[value=${name}]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true });

export async function enter(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
}

/** Through the clipboard, so that the caret stays where it is. */
export async function pasteInto(page, name, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await field(page, name).press("ControlOrMeta+V");
}

export async function middle(place) {
  const { x, y, width, height } = await place.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export const test = base.extend({
  site: [
    async ({ browserName: _ }, use) => {
      const site = await serveSite();
      await use(site.address);
      await site.close();
    },
    { scope: "worker" },
  ],
  /** Goes to the page, with these fields in its address. */
  visit: async ({ page, context, site }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("response", (response) => response.status() >= 400 && faults.push(`missing: ${response.url()}`));
    await context.route(
      (url) => !url.href.startsWith(site),
      (route) => {
        faults.push(`outside the site: ${route.request().url()}`);
        return route.abort();
      },
    );
    await use(async (fields = {}) => {
      await page.goto(`${site}#${new URLSearchParams(fields)}`);
      await expect(page.locator("#views a")).toHaveCount(3);
    });
    expect(faults).toEqual([]);
  },
});
