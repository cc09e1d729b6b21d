// Play with no pointer, and what a screen reader meets.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness.js";

const visit = useBrowser();

async function press(you, keys) {
  for (const key of keys.split(" ")) await you.page.keyboard.press(key);
}

const focused = (you) => you.page.evaluate(() => document.activeElement.ariaLabel);

test("a whole game against the computer, by typing cells", async (t) => {
  const you = await visit(t);
  await you.playOut((name) => you.page.keyboard.type(`${name}\n`));
  await you.checkResult();
  await press(you, "n Enter");
  await you.hasMoves(0);
});

test("Tab reaches the grids, where the arrows move and each cell says what it holds", async (t) => {
  const you = await visit(t);
  const home = await you.view();
  await you.page.getByRole("link").last().focus();
  await press(you, "Tab Tab Tab Tab Tab");
  assert.equal(await focused(you), "1a1, empty");
  await press(you, "ArrowRight ArrowDown PageDown End");
  assert.equal(await focused(you), "2d2, empty");
  assert.deepEqual(await you.view(), home);
  await press(you, "Space");
  await you.hasMoves(2);
  assert.equal(await focused(you), "2d2, X");
  await you.announces(`Computer played ${(await you.moves())[1]}. Your move.`);
  await press(you, "Tab");
  assert.deepEqual(await you.names(":focus"), []);
});

test("when the pointer leaves either view, the aim goes back to the cursor", async (t) => {
  const you = await visit(t);
  await you.page.keyboard.type("2c1");
  for (const point of [() => you.cell("4a4").hover(), async () => you.page.mouse.move(...(await you.locate("4a4")))]) {
    await point();
    assert.deepEqual(await you.names(".aim"), ["4a4"]);
    await you.page.locator("h1").hover();
    assert.deepEqual(await you.names(".aim"), ["2c1"]);
  }
});

test("keys turn the board by 1 or 15 degrees, move the eye and reset it", async (t) => {
  const you = await visit(t);
  const home = await you.view();
  await press(you, "ArrowRight Shift+ArrowRight Control+ArrowUp ArrowDown +");
  const moved = await you.view();
  assert.deepEqual([moved.yaw - home.yaw, moved.pitch - home.pitch], [16, 14]);
  assert.ok(moved.distance < home.distance);
  await press(you, "- -");
  assert.ok((await you.view()).distance > home.distance);
  await press(you, "r");
  assert.deepEqual(await you.view(), home);
});

test("the help shows the games and the kinds of line, and keeps the game's keys out", async (t) => {
  const you = await visit(t);
  await press(you, "?");
  assert.equal(await you.page.getByRole("dialog", { name: "How to play" }).getByRole("figure").count(), 4 + 4);
  await press(you, "n");
  assert.equal(await you.page.getByRole("dialog").count(), 1);
  await press(you, "Escape");
  assert.equal(await you.page.getByRole("dialog").count(), 0);
});

test("Enter after a name that is no cell places nothing", async (t) => {
  const you = await visit(t);
  await you.newGame({ opponent: "" });
  for (const slip of ["2e1", "5a1", "2c", "2c9"]) {
    await you.page.keyboard.type(`1a1${slip}\n`);
    await you.announces("No such cell");
  }
  await you.play("3b2");
  assert.deepEqual(await you.moves(), ["3b2"]);
});

test("Play again hands the focus to the grids", async (t) => {
  const you = await visit(t);
  await you.newGame({ shape: "3x3", opponent: "" });
  await you.play("a1 a2 b1 b2 c1");
  await you.page.getByRole("button", { name: "Play again" }).press("Enter");
  await you.hasMoves(0);
  assert.equal(await focused(you), "c1, empty");
});

test("stepping through the moves is announced", async (t) => {
  const you = await visit(t);
  await you.newGame({ shape: "3x3", opponent: "" });
  await you.play("a1 b2");
  await press(you, "[");
  await you.announces("Move 1 of 2. X played a1");
  await press(you, "]");
  await you.announces("Back in the game. X to move");
});

test("a typed cell is echoed, Backspace mends it and Esc drops it", async (t) => {
  const you = await visit(t);
  await you.newGame({ opponent: "" });
  const echo = () => you.page.locator(".typed:visible > *").allTextContents();
  for (const [keys, shown] of [
    ["2", ["2", "like 4d4"]],
    ["e", ["2e", "no such cell"]],
    ["Backspace c 1", ["2c1", "Enter"]],
    ["Backspace", ["2c", "like 4d4"]],
    ["3", ["2c3", "Enter"]],
    ["Enter", []],
    ["4 a Escape", []],
  ]) {
    await press(you, keys);
    assert.deepEqual(await echo(), shown, keys);
    if (keys === "e") await you.checkAccessibility();
  }
  await press(you, "1 a 1 Backspace Enter");
  await you.announces("No such cell");
  await you.play("3b2");
  assert.deepEqual(await you.moves(), ["2c3", "3b2"]);
});

test("three digits are a layer, a row and a column, and a name after stray digits is still read", async (t) => {
  const you = await visit(t);
  await you.newGame({ opponent: "" });
  await press(you, "2 1 3");
  assert.deepEqual(await you.page.locator(".typed > *").allTextContents(), ["213", "Enter for 2c1"]);
  await press(you, "Enter");
  await you.hasMoves(1);
  await press(you, "2 1 5 Enter 1 1 1 1 Enter");
  await you.announces("No such cell");
  await you.play("124d3");
  assert.deepEqual(await you.moves(), ["2c1", "4d3"]);
});
