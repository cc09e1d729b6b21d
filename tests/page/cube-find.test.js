// The cube's Find tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import { after, openCube, SOLVED } from "./cube-harness.js";
import { DESKTOP, PHONE, qubik, useBrowser } from "./harness.js";

const visit = useBrowser();

async function openFind(t, screen, scramble) {
  const turns = scramble.replaceAll("'", "i").split(" ");
  const you = await openCube(await visit(t, screen), `#cube=1~3~${turns.join("_")}~~${turns.length}`);
  await you.shows(after(scramble));
  await you.press("Find");
  const pane = you.page.locator(".find");
  return Object.assign(you, {
    pane,
    reports: (text) => pane.getByText(text).waitFor(),
    answers: () => pane.locator(".answers code").allTextContents(),
  });
}

test("each answer to a named goal can be played from the same cube", async (t) => {
  const scramble = "R U F' L2 D B";
  const you = await openFind(t, DESKTOP, scramble);
  await you.pane.getByLabel("Goal").selectOption("cross");
  await you.pane.getByRole("button", { name: "Search" }).dblclick();
  await you.reports("12 answers, shortest first");
  const answers = await you.answers();
  assert.deepEqual(answers, qubik("cube", "find", scramble, "--goal", "cross", "--count", "12").split("\n"));
  await you.checkAccessibility();
  for (const at of [0, 1]) {
    await you.pane.locator(".answers button").nth(at).click();
    await you.shows(after(`${scramble} ${answers[at]}`));
  }
  await you.press("Reset");
  await you.shows(SOLVED);
  assert.deepEqual(await you.answers(), []);
});

test("grey stickers are ignored, go with their pieces, and can be chosen by keys", async (t) => {
  const you = await openFind(t, DESKTOP, "R U");
  await you.press("Grey all");
  await you.pane.getByRole("button", { name: "top, row 1, column 1" }).focus();
  for (const key of ["ArrowDown", "ArrowDown", "Space"]) await you.page.keyboard.press(key);
  const kept = you.pane.locator('.mask [aria-pressed="false"]');
  assert.equal(await kept.getAttribute("aria-label"), "Ignore green: top, row 3, column 1");
  await you.page.keyboard.type("f");
  await you.shows(after("R U U'"));
  assert.equal(await kept.getAttribute("aria-label"), "Ignore green: top, row 3, column 3");
  await you.pane.getByLabel("Turns").fill("R");
  await you.page.keyboard.press("Enter");
  await you.reports("There are no more");
  assert.deepEqual(await you.answers(), ["R'"]);
});

test("on a phone, a search is refused with its cause, or stopped, or aimed at another state", async (t) => {
  const scramble = "L2 D R2 B2 F2 U' B2 R2 U F2 B L2 B' R' B2 U' B' D L R";
  const you = await openFind(t, PHONE, scramble);
  await you.pane.getByLabel("Turns").fill("R U");
  await you.press("Search");
  await you.reports("The goal cannot be reached with the turns R U.");
  await you.pane.getByLabel("Turns").fill("");
  await you.press("Search");
  await you.reports(/Trying|Building/);
  await you.pane.getByRole("button", { name: "Stop" }).press("Enter");
  await you.reports(/^Stopped. Any answer has at least/);
  await you.pane.getByLabel("Goal").selectOption("Another state…");
  await you.pane.getByLabel("Target").fill(`${scramble} U F2 U`);
  await you.pane.getByLabel("Turns").fill("F2");
  await you.pane.getByLabel("U is free").check();
  await you.press("Search");
  await you.reports("There are no more");
  assert.deepEqual(await you.answers(), ["(U) F2 (U)"]);
  assert.ok(await you.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await you.checkAccessibility();
});

test("a search that has no answer yet has cost the time that was given up", async (t) => {
  const you = await openCube(await visit(t));
  await you.press("Scramble");
  await you.says("Scrambled");
  await you.press("R");
  await you.says("On the clock");
  await you.press("Find");
  await you.press("Search");
  await you.press("Give up");
  await you.says("Free play");
  assert.equal(await you.page.locator(".answers code").count(), 0);
});

test("a search asks before it costs a solve its time, which no reload gives back", async (t) => {
  const you = await openCube(await visit(t));
  await you.press("2×2");
  await you.press("Scramble");
  await you.says("Scrambled");
  await you.press("R");
  await you.says("On the clock");
  await you.press("Find");
  await you.press("Search");
  await you.press("Cancel");
  await you.says("On the clock");
  assert.doesNotMatch(await you.page.textContent(".find"), /Searching|answer/);

  // A search that is refused has given no help.
  const turns = you.page.getByPlaceholder("All, or R U");
  await turns.fill("R Q");
  await you.press("Search");
  await you.press("Give up");
  await you.page.locator(".find .problem").waitFor();
  await you.says("On the clock");
  await turns.fill("");

  await you.press("Search");
  await you.press("Give up");
  await you.page.locator(".answers code").first().waitFor();
  await you.says("Free play");
  await you.page.reload();
  await you.says("Free play");
  for (const turn of qubik("cube", "solve", await you.stickers()).split(" ")) await you.press(turn);
  await you.says("Only a scramble solved by hand earns a time");
});
