import { button, expect, field, json, KIWIPETE, middle, pasteInto, perftwise, START, square, test } from "./site.js";

const engine = (mistake) => (commands) => perftwise(mistake ? ["uci", "--mistake", mistake] : ["uci"], `${commands}\n`);
const card = (page) => page.locator("[data-step]");
const rows = (place) =>
  place.evaluateAll((all) =>
    all.map((row) =>
      [...row.children]
        .map((it) => it.textContent)
        .join(" ")
        .trim(),
    ),
  );

async function paste(page, text) {
  await field(page, "Your counts").fill(text);
  await button(page, "Compare").click();
}

/** Pastes, and then runs whatever the page asks for. Returns all the pastes. */
async function converse(page, opening, answer) {
  for (const pastes = [opening]; ; pastes.push(answer(await card(page).locator("pre").innerText()))) {
    await paste(page, pastes.at(-1));
    await expect(page.locator(".turn")).toHaveCount(pastes.length);
    await expect(card(page)).not.toHaveAttribute("data-step", "waiting");
    if ((await card(page).getAttribute("data-step")) !== "ask") return pastes;
  }
}

test.beforeEach(({ visit }) => visit({ view: "find" }));

test("a divide ends with the board, the arrow, the rule and a test that the engine fails @both", async ({ page }) => {
  const faulty = engine("rights-after-rook-capture");
  const commands = "position fen r3k2r/1P6/8/8/8/8/8/4K3 w kq - 0 1\ngo perft 3";
  await converse(page, `${commands}\n${faulty(commands)}`, faulty);
  await expect(card(page).getByRole("heading", { name: "Found a fault in make." })).toBeVisible();
  await expect(card(page)).toContainText("Rule: castling-rights");
  await expect(card(page)).toContainText("Known mistake: rights-after-rook-capture");
  await expect(page.locator(".legend")).toHaveText("! extra e8c8");
  await expect(square(page, "a8")).toHaveAccessibleName(/^a8, white/);
  await expect(page.locator("[data-grid=board] polygon")).toHaveCount(1);
  await expect(page.locator("[data-grid=board] svg text")).toHaveText("!");

  await button(page, "Flip").click();
  await field(page, "Pick a position").selectOption("Kiwipete");
  await expect(page.locator("[data-grid=board] polygon")).toHaveCount(0);
  await button(page, "Show on the board").click();
  await expect(page.locator("[data-grid=board] polygon")).toHaveCount(1);

  const [fen, ...checks] = (await card(page).locator("pre").innerText()).split("\n")[0].split(" ;D");
  const [depth, nodes] = checks.at(-1).split(" ");
  expect(json("perft", depth, fen).nodes).toBe(nodes);
  expect(faulty(`position fen ${fen}\ngo perft ${depth}`)).not.toContain(`searched: ${nodes}\n`);
});

test("one number leads to a missing move", async ({ page, visit }) => {
  await visit({ view: "find", position: "kiwipete" });
  const faulty = engine("castle-b1-safe");
  const total = faulty(`position fen ${KIWIPETE}\ngo perft 3`).match(/searched: (\d+)/)[1];
  await converse(page, total, faulty);
  await expect(card(page)).toContainText("Known mistake: castle-b1-safe");
  await expect(page.locator(".legend")).toHaveText(/^\? missing e[18]c[18]$/);
  await button(page, "Start over").click();
  await expect(field(page, "Position")).toHaveValue(KIWIPETE);
});

for (const [mistake, position, depth] of [
  ["no-castling:black:queenside", "kiwipete", 2],
  ["castle-rook-stays", "kiwipete", 3],
  ["en-passant-rank-pin", "position3", 3],
  ["rights-not-restored", "kiwipete", 3],
  ["summed-depths", "position4", 2],
]) {
  test(`${mistake} gets the verdict that the command line gives for the same pastes`, async ({ page, visit }) => {
    await visit({ view: "find", position });
    const [faulty, fen] = [engine(mistake), json("fen", position).fen];
    const pastes = await converse(page, faulty(`position fen ${fen}\ngo perft ${depth}`), faulty);
    const words = ["debug", "--paste", position, `--depth=${depth}`];
    const verdict = JSON.parse(perftwise([...words, "--json"], pastes.join("")));
    expect(perftwise(words, pastes.join(""))).toContain(await card(page).locator("h3").innerText());
    await expect(card(page)).toContainText(`Position: ${verdict.fen}`);
    await expect(card(page).locator("dt", { hasText: "mistake" }).locator("code")).toHaveText(verdict.mistakes);
  });
}

test("a table stands beside ours, with the binary's candidates above the next query @both", async ({ page }) => {
  await button(page, "a table").click();
  await expect(page.locator("#candidates code")).toHaveText(
    json("diagnose", "4", "197742").candidates.map((it) => it.mistakes.join(" + ")),
  );
  expect(await rows(page.locator(".beside tbody tr"))).toEqual([
    "Depth 1 20 20 ✓",
    "Depth 2 400 400 ✓",
    "Depth 3 8,902 8,902 ✓",
    "Depth 4 197,742 197,281 ✗ +461",
  ]);
  await expect(card(page).locator("pre")).toHaveText(/^position fen .*\ngo perft \d$/);
  expect((await middle(page.locator("#candidates"))).y).toBeLessThan((await middle(card(page))).y);
  await button(page, "Finish now").click();
  await expect(card(page)).toContainText("no second count bears that out");
  await button(page, "Go on").click();
  await expect(card(page)).toHaveAttribute("data-step", "ask");
});

test("each kind of wrong line has its word", async ({ page }) => {
  const right = perftwise(["perft", "2", "--divide"]).split("\n\n")[0];
  const lines = right.replace("a2a3: 20\n", "").replace("b2b3: 20", "b2b3: 19");
  await paste(page, `depth 2\n${lines}\ne2e5: 20\nh2h4: 20\n\nNodes: 419`.replaceAll("\n", "\r\n"));
  await expect(page.locator(".turn")).toHaveCount(1);
  expect(await rows(page.locator(".beside .wrong"))).toEqual([
    "Depth 2 419 400 ✗ +19",
    "a2a3 – 20 ✗ missing",
    "b2b3 19 20 ✗ −1",
    "e2e5 20 – ✗ extra",
    "h2h4 20 – ✗ twice",
  ]);
});

test("a sound engine is blamed for nothing", async ({ page }) => {
  expect((await converse(page, "perft(4) = 197,281", engine(null))).length).toBeGreaterThan(3);
  await expect(card(page)).toContainText("No difference found");
  await expect(page.locator(".wrong")).toHaveCount(0);
});

test("an answer to another question is refused and kept, and a paste can be taken back", async ({ page }) => {
  await paste(page, "depth 2: 401");
  await expect(card(page).locator("pre")).toHaveText(`position fen ${START}\ngo perft 2`);
  const other = perftwise(["perft", "2", "kiwipete", "--divide"]);
  await paste(page, other);
  await expect(page.getByRole("alert")).toContainText(`moves are not those of ${START}`);
  await expect(field(page, "Your counts")).toHaveValue(other);
  await button(page, "Take back").click();
  await expect(field(page, "Your counts")).toHaveValue("depth 2: 401");
  await expect(page.locator(".turn")).toHaveCount(0);
});

test("a long search can be stopped", async ({ page }) => {
  await paste(page, "depth 6: 119061000");
  await expect(page.getByText("Weighing the evidence")).toBeVisible();
  await button(page, "Stop").click();
  await expect.poll(() => page.workers().length).toBe(0);
  await expect(page.locator(".wrong")).toContainText("119,060,324");
  await page.keyboard.press("Tab");
  await expect(button(page, "Go on")).toBeFocused();
});

test("a paste that is too large, too deep or no count is refused", async ({ page }) => {
  for (const [text, reason] of [
    ["it does not work", "Found no count"],
    ["depth 12: 62854969236701748", "too many to check"],
  ]) {
    await paste(page, text);
    await expect(page.getByRole("alert")).toContainText(reason);
  }
  await field(page, "Your counts").fill("");
  await pasteInto(page, "Your counts", "e2e4: 1\n".repeat(1_000_000));
  await expect(page.getByRole("alert")).toContainText("limit of 1,000,000 characters");
  await expect(field(page, "Your counts")).toHaveValue("");
  await pasteInto(page, "Your counts", "e2e4: 1\n".repeat(20_001));
  await button(page, "Compare").click();
  await expect(card(page).getByRole("alert")).toContainText("limit of 20000 lines");
  await pasteInto(page, "Position", "e2e4: 1\n".repeat(1_000_000));
  await expect(page.locator(".column [role=alert]")).toContainText("limit of 10,000 characters");
});

test("an answer with the other side's moves is refused, and Skip leads on to the verdict", async ({ page }) => {
  const faulty = engine("side-not-switched");
  await paste(page, `position fen ${KIWIPETE}\ngo perft 2\n${faulty(`position fen ${KIWIPETE}\ngo perft 2`)}`);
  for (let turns = 1; ; turns += 1) {
    await expect(page.locator(".turn")).toHaveCount(turns);
    await expect(card(page)).not.toHaveAttribute("data-step", "waiting");
    if ((await card(page).getAttribute("data-step")) !== "ask") break;
    const commands = await card(page).locator("pre").innerText();
    await paste(page, faulty(commands));
    if (!commands.includes(" moves ")) continue;
    await expect(page.getByRole("alert")).toContainText("press Skip");
    await button(page, "Skip").click();
  }
  await expect(card(page)).toContainText("Known mistake: side-not-switched");
});

test("the pastes, the question and what is typed outlast a reload", async ({ page }) => {
  await paste(page, "depth 2: 401");
  await button(page, "Skip").click();
  await expect(page.locator(".turn")).toHaveCount(2);
  await expect(card(page)).not.toHaveAttribute("data-step", "waiting");
  await field(page, "Your counts").fill("a2a3: 20");
  const before = await page.locator(".panel").textContent();
  await page.reload();
  await expect(page.locator(".panel")).toHaveText(before);
  await expect(field(page, "Your counts")).toHaveValue("a2a3: 20");
});

test("the verdict counts each paste that was compared", async ({ page }) => {
  await paste(page, "depth 3: 8902");
  await button(page, "Finish now").click();
  await expect(card(page).locator("h3")).toHaveText("No difference found in 1 count.");
});

test("a question says so when the board shows another position, which Start over keeps", async ({ page }) => {
  await paste(page, "depth 2: 401");
  await expect(card(page)).toHaveAttribute("data-step", "ask");
  await expect(card(page)).not.toContainText("another position");
  await field(page, "Pick a position").selectOption("Position 3");
  await expect(card(page)).toContainText("The board shows another position");
  const picked = await field(page, "Position").inputValue();
  await button(page, "Start over").click();
  await expect(card(page)).toHaveAttribute("data-step", "opening");
  await expect(field(page, "Position")).toHaveValue(picked);
});

for (const name of ["Take back", "Start over"]) {
  test(`Restore undoes ${name}`, async ({ page }) => {
    await paste(page, "depth 2: 401");
    await expect(card(page)).toHaveAttribute("data-step", "ask");
    await field(page, "Your counts").fill("a2a3: 20");
    const before = await page.locator(".panel").textContent();
    await button(page, name).click();
    await expect(page.locator(".turn")).toHaveCount(0);
    await button(page, "Restore").click();
    await expect(page.locator(".panel")).toHaveText(before);
    await expect(field(page, "Your counts")).toHaveValue("a2a3: 20");
  });
}
