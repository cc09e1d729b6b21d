// Puzzles: solving, missing, links, and the results that steer their length.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MOTION, PHONE, qubik, SERVER, useBrowser } from "./harness.js";
import { numbered, open, shows } from "./study-harness.js";

const visit = useBrowser();
/** X has a1 and O has b1. The threats on b2, a2 and a3 win in 3. */
const SMALL = "#puzzles=1~3x3~120000000~x~3";

async function results(you) {
  return (await you.page.locator(".figures dd").allTextContents()).join(" ");
}

/** Makes the solver's moves until the puzzle is solved. */
async function solve(you, place, ending = "Solved!") {
  const [shape, side] = [2, 4].map((at) => you.page.url().split(/[~=]/)[at]);
  for (;;) {
    const { best, forcing_plies } = JSON.parse(qubik("solve", shape, await you.marks(), side, "--json"));
    await place(best.cell);
    await you.says(forcing_plies === 1 ? ending : `Now win in ${(forcing_plies - 1) / 2}`);
    if (forcing_plies === 1) return;
  }
}

test("results are saved, and make the puzzles longer and shorter", SERVER, async (t) => {
  const you = await visit.at(t, "#puzzles");
  for (const place of [(name) => you.cell(name).click(), (name) => you.page.keyboard.type(`${name}\n`)]) {
    await you.says("to win in 2");
    await solve(you, place);
    await you.page.keyboard.press("n");
  }
  await you.says("to win in 3");
  await you.checkAccessibility();
  await you.press("Show a move");
  await shows(you, "missed");
  await you.page.goto("about:blank");
  await you.server.halt("SIGINT");
  await you.server.restart();
  await open(you, "#puzzles");
  await you.says("to win in 2");
  assert.equal(await results(you), "2 3 0");
});

test("a wrong move is refuted and counts once, and a slower win is no miss", async (t) => {
  const you = await visit.at(t, SMALL);
  await you.page.getByRole("button", { name: "Analyse" }).press("Enter");
  await you.announces("Try it first");
  await you.cell("c2").click();
  await you.says("c2 misses the win");
  await shows(you, "can hold at least a draw");
  assert.equal((await numbered(you)).length, 2);
  await you.checkAccessibility();
  await you.press("Try again");
  assert.deepEqual([await numbered(you), await you.marks()], [[], "xo......."]);
  await solve(you, (name) => you.cell(name).click(), "That is the win");
  assert.equal(await results(you), "0 1 0");

  await open(you, "#puzzles=1~3x3x3~120000000000000000000000000~x~3");
  await you.cell("3b3").click();
  await you.says("3b3 wins too");
  assert.equal(await results(you), "0 1 0");
});

test("after a wrong move part of the way through, the count is of the moves that are left", async (t) => {
  const you = await visit.at(t, SMALL, MOTION);
  await you.cell("b2").click();
  await you.says("Now win in 2");
  await you.cell("c1").click();
  await you.press("Try again");
  await you.says("Now win in 2");
});

test("a move made while the next puzzle is on its way is not held against that one", async (t) => {
  const you = await visit.at(t, SMALL);
  await you.page.evaluate(() => {
    document.querySelector(".actions .primary").click();
    document.querySelector("[data-name=c2]").click();
  });
  await you.says("to win in 2");
  await you.page.waitForURL(/~2$/);
  await solve(you, (name) => you.cell(name).click());
  assert.equal(await results(you), "1 1 1");
});

test("the puzzle of the day is the command's, and its link opens the same position", async (t) => {
  const you = await visit.at(t, "#puzzles");
  await you.press("Today's");
  await shows(you, "Puzzle of the day");
  const { link, position } = JSON.parse(qubik("puzzle", "--daily", "--json"));
  await you.press("Share");
  assert.equal(await you.page.inputValue("#share-link"), you.server.url + link);
  await open(you, link);
  assert.equal(await you.marks(), position.split(" ")[2].replaceAll("/", ""));
  await you.page.goto(`${you.server.url}#puzzles=1~3x3~000000000~x~3`);
  await you.page.getByText("no win in 3 by threats").waitFor();
});

test("on a phone, a puzzle of a chosen length is solved by taps", async (t) => {
  const you = await visit.at(t, "#puzzles", PHONE);
  await you.page.getByLabel("Length").selectOption("5");
  await you.says("to win in 5");
  await you.page.waitForURL(/~5$/);
  await solve(you, async (name) => {
    await you.cell(name).tap();
    await you.says(`Tap ${name} again`);
    await you.cell(name).tap();
  });
  assert.equal(await results(you), "1 1 1");
  await you.checkAccessibility();
});

test("a reload takes up a half-solved puzzle, and one that was missed does not end on Solved", async (t) => {
  const you = await visit.at(t, SMALL);
  await you.cell("c2").click();
  await you.says("misses the win");
  await you.cell("b2").click();
  await you.says("Now win in 2");
  await you.page.reload();
  await you.says("Move 2 of 3");
  assert.equal(await you.marks(), "xo..x...o");
  await solve(you, (name) => you.cell(name).click(), "That is the win");
  await you.says("It counts as a miss");
  await you.page.reload();
  await you.says("X to win in 3");
});

test("kept moves that do not fit the puzzle leave it at its start", async (t) => {
  const you = await visit(t);
  for (const moves of ["a1", "c2", "b2 b2", "z9", ""]) {
    const kept = `${SMALL.split("=")[1]} unaided ${moves}`;
    await you.page.evaluate((kept) => localStorage.setItem("qubik.attempt-1", kept), kept);
    await open(you, SMALL);
    await you.says("Move 1 of 3");
  }
});

test("after a length is chosen, by pointer or by key, the page's keys still work", async (t) => {
  const you = await visit.at(t, "#puzzles");
  const [length, home] = [you.page.getByLabel("Length"), await you.view()];
  await length.focus();
  await length.selectOption("3");
  await you.says("to win in 3");
  await you.page.keyboard.press("ArrowRight");
  assert.equal((await you.view()).yaw, home.yaw + 1);
  await length.press("ArrowUp");
  await you.says("to win in 2");
  await you.page.waitForURL(/~2$/);
  await solve(you, (name) => you.page.keyboard.type(`${name}\n`));
});
