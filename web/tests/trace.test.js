import fs from "node:fs";
import { button, expect, field, KIWIPETE, pasteInto, perftwise, test } from "./site.js";

const card = (page) => page.locator("[data-step]");
const verdictOf = (trace) => JSON.parse(perftwise(["trace", "--json"], trace));

function traceOf(fen, depth, ...mistakes) {
  const words = ["uci", ...mistakes.map((it) => `--mistake=${it}`)];
  return perftwise(words, `position fen ${fen}\ngo perft ${depth}\n`, { PERFTWISE_TRACE: "1" });
}

async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const data = new DataTransfer();
      for (const bytes of files) data.items.add(new File([new Uint8Array(bytes)], "trace.log"));
      return data;
    },
    files.map((it) => [...it]),
  );
  await page.locator("header").dispatchEvent("drop", { dataTransfer });
}

test.beforeEach(({ visit }) => visit({ view: "find" }));

test("a pasted trace shows the right board beside the engine's, and outlasts a reload @both", async ({ page }) => {
  const trace = traceOf(KIWIPETE, 1, "castle-rook-stays");
  await field(page, "Your counts").fill(trace);
  await button(page, "Compare").click();
  await expect(card(page)).toHaveAttribute("data-step", "traced");
  await page.reload();
  await expect(card(page).locator("h3")).toContainText(new RegExp(`fault in make.*line ${verdictOf(trace).line}\\b`));
  await expect(card(page)).toContainText("Known mistake: castle-rook-stays");
  await expect(card(page).locator("figcaption")).toHaveText(["right", "your engine"]);
  const [right, yours] = await Promise.all((await card(page).getByRole("img").all()).map((it) => it.boundingBox()));
  expect([yours.y, yours.x > right.x + right.width]).toEqual([right.y, true]);
  await expect(card(page).getByRole("img").first()).toHaveAccessibleName(/marked squares: (a1 d1|f1 h1)/);
  await button(page, "Take back").click();
  await expect(field(page, "Your counts")).toHaveValue(trace);
});

test("a file in PowerShell's UTF-16 is dropped on any view, and has the binary's findings", async ({ page, visit }) => {
  const trace = traceOf(KIWIPETE, 1, "castle-rook-stays", "no-double-push");
  const { findings } = verdictOf(trace);
  expect(findings).toHaveLength(2);
  await visit({ depth: "1" });
  await drop(page, Buffer.from(`\ufeff${trace.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(page.locator("article")).toContainText(findings.map(({ fen }) => `Position: ${fen}`));
});

test("a long trace of a sound engine passes, from a file or a paste, and says what it left out", async ({
  page,
}, info) => {
  const [trace, file] = [traceOf(KIWIPETE, 2), info.outputPath("trace.log")];
  fs.writeFileSync(file, trace);
  for (const give of [() => page.locator("#file").setInputFiles(file), () => pasteInto(page, "Your counts", trace)]) {
    await give();
    // The root, and the published counts of two plies.
    await expect(card(page).locator("h3")).toHaveText("No fault found in 2,088 nodes of 1 tree.");
    await expect(card(page)).toContainText("No promotion");
    await button(page, "Start over").click();
  }
});

test("a trace that breaks off, or cannot be read, is no plain pass", async ({ page }) => {
  const trace = traceOf(KIWIPETE, 1);
  await drop(page, Buffer.from(trace.slice(0, trace.length / 2)));
  await expect(card(page).locator("h3")).toContainText("but the log breaks off");
  await button(page, "Start over").click();
  await drop(page, Buffer.from(`trace 0 root ${KIWIPETE}\ntrace 1 z9 ${KIWIPETE}\n`));
  await expect(page.getByRole("alert")).toContainText("Line 2");
  await drop(page, Buffer.from(trace), Buffer.from(trace));
  await expect(page.getByRole("alert")).toContainText("one file at a time");
  await expect(card(page)).toHaveAttribute("data-step", "opening");
});

test("a trace settles the stage that the counts left open, and Take back leads to them again", async ({ page }) => {
  await button(page, "a divide").click();
  await button(page, "Finish now").click();
  await expect(card(page)).toContainText("A trace of this position");
  await field(page, "Your counts").fill(traceOf("8/8/8/K2pP2r/8/8/8/7k w - d6 0 2", 1, "en-passant-rank-pin"));
  await button(page, "Compare").click();
  await expect(card(page).locator("h3")).toContainText("Found a fault in move generation");
  await button(page, "Take back").click();
  await expect(card(page)).toHaveAttribute("data-step", "found");
});
