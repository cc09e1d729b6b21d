// Score Four, gravity on other boards, and avoid-line.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Drops } from "../../web/widgets/board/drops.js";
import { DESKTOP, MOTION, PHONE, useBrowser } from "./harness.js";
import { labelOf } from "./study-harness.js";

const visit = useBrowser();
const SCORE_FOUR = { mode: "score-four", opponent: "" };

test("a click anywhere on a peg drops a bead, in every look", async (t) => {
  const you = await visit(t, MOTION);
  await you.newGame(SCORE_FOUR);
  assert.equal(await you.page.locator(".moves h2").textContent(), "Score Four · first line wins");
  await you.page.mouse.move(...(await you.locate("1c2", "4x4x4", "pegs")));
  await you.says("Drop to 4c2");
  const clicks = [
    ["Pegs", "pegs", "1c2"],
    ["Pegs", "pegs", "4c2"],
    ["Shelves", "shelves", "1c2"],
    ["Wire frame", "wire", "4c2"],
  ];
  for (const [made, [title, look, name]] of clicks.entries()) {
    await you.press(title);
    await you.page.mouse.click(...(await you.locate(name, "4x4x4", look)));
    await you.hasMoves(made + 1);
  }
  await you.cell("2a1").click();
  await you.hasMoves(5);
  assert.deepEqual(await you.moves(), ["4c2", "3c2", "2c2", "1c2", "4a1"]);
  const playable = await you.names(".playable");
  assert.deepEqual([playable.length, playable[0], playable.includes("4c2")], [15, "3a1", false]);
});

test("Score Four is played by keyboard, and each column is read out", async (t) => {
  const you = await visit(t, { ...DESKTOP, colorScheme: "light" });
  await you.newGame(SCORE_FOUR);
  await you.play("c2 c2 b3");
  assert.equal(await labelOf(you, "1c2"), "1c2, empty. Column c2 from the bottom: X, O. Next piece lands on 2c2");
  assert.equal(await labelOf(you, "4a1"), "4a1, empty, playable. Column a1 is empty. Next piece lands on 4a1");
  await you.page.keyboard.type("1d4\n");
  await you.announces("would fall to 4d4");
  await you.page.keyboard.press("ArrowLeft");
  await you.page.keyboard.press("Enter");
  await you.announces("O played 4c4");
  await you.checkAccessibility();
});

test("on a phone the goal is in sight, and two taps in a column of the frame drop a disc", async (t) => {
  const you = await visit(t, PHONE);
  await you.newGame({ shape: "3x3", goal: "avoid-line", gravity: true, opponent: "" });
  const goal = await you.page.locator(".status strong").evaluate((it) => getComputedStyle(it, "::after").content);
  assert.equal(goal, '"a line loses"');
  await you.page.touchscreen.tap(...(await you.locate("b1", "3x3", "pegs")));
  await you.says("Tap again to drop to b3");
  await you.page.touchscreen.tap(...(await you.locate("b2", "3x3", "pegs")));
  await you.hasMoves(1);
  await you.play("a b a2");
  assert.deepEqual(await you.moves(), ["b3", "a3", "b2", "a2"]);
});

test("under avoid-line the warning, the line and the result all say that a line loses", async (t) => {
  const you = await visit(t);
  await you.newGame({ mode: "avoid-line", shape: "3x3", opponent: "" });
  await you.page.getByLabel("Warn me before I make a line").check();
  await you.play("a1 a2 b1 c3");
  await you.says("Keep off c1");
  await you.play("c1");
  await you.announces("O wins. X made a line: a1 b1 c1");
  assert.deepEqual([await you.names(".lost"), await you.names(".won")], [["a1", "b1", "c1"], []]);
  await you.page.getByRole("link", { name: "History" }).click();
  await you.page.getByText("3×3 · a line loses · 5 moves").waitFor();
});

test("New game keeps the named games and the folded rules in step", async (t) => {
  const you = await visit(t);
  await you.press("New game");
  const [game, gravity] = [you.page.locator("[name=mode]:checked"), you.page.locator("[name=gravity]")];
  assert.deepEqual([await game.inputValue(), await gravity.isVisible()], ["qubic", false]);
  await you.choose({ gravity: true });
  assert.equal(await game.inputValue(), "score-four");
  await you.checkAccessibility();
  await you.choose({ shape: "3x3x3x3" });
  assert.deepEqual(
    [await game.inputValue(), await gravity.isChecked(), await gravity.isEnabled()],
    ["classic", false, false],
  );
});

test("a fair start has its pieces on the board, is named, and is for Qubic alone", async (t) => {
  const you = await visit(t);
  await you.newGame({ fair: true, opponent: "" });
  assert.equal([...(await you.marks()).replaceAll(".", "")].sort().join(""), "ooooxxxx");
  assert.equal(await you.page.locator(".moves h2").textContent(), "4×4×4 · first line wins · fair start");
  await you.newGame({ mode: "score-four" });
  assert.equal(await you.marks(), ".".repeat(64));
});

test("a look stored before there were pegs keeps its meaning", async (t) => {
  const you = await visit(t);
  await you.page.evaluate(() => localStorage.setItem("qubik.settings", '{"version":1,"look":"wire"}'));
  await you.page.reload();
  await you.says("Your move");
  const look = () => you.page.locator(".board").getAttribute("data-look");
  await you.newGame(SCORE_FOUR);
  assert.equal(await look(), "pegs");
  await you.newGame({ mode: "qubic" });
  assert.equal(await look(), "wire");
});

test("analysis values the cells that can be played, and its editor lets pieces fall", async (t) => {
  const you = await visit.at(t, "#analysis");
  await you.press("Set up");
  const board = you.page.getByRole("combobox", { name: "Board" });
  await board.selectOption("3x3");
  await you.cell("b1").click();
  await board.selectOption("3x3 gravity");
  await you.says("b1 is floating");
  for (const [brush, name] of [
    ["Erase", "b1"],
    ["X", "a1"],
    ["O", "a1"],
    ["X", "a1"],
    ["Block", "c2"],
    ["Erase", "a3"],
  ]) {
    await you.press(brush);
    await you.cell(name).click();
  }
  assert.equal(await you.marks(), "...x.#o..");
  await you.press("Analyse");
  await you.page.getByText("All proved").waitFor();
  assert.deepEqual(await you.names(".valued"), ["a1", "b3", "c3"]);
});

test("puzzles can be of Score Four, and the next one is too", async (t) => {
  const you = await visit.at(t, "#puzzles");
  await you.press("Score Four");
  await you.page.waitForURL(/gravity/);
  const first = you.page.url();
  assert.equal(await you.page.locator(".board").getAttribute("data-look"), "pegs");
  await you.press("Show a move");
  await you.says("Move 2 of");
  await you.checkAccessibility();
  await you.press("Next puzzle");
  await you.page.waitForURL((url) => url.href !== first && url.href.includes("gravity"));
});

test("a bead falls from above its peg, ever faster, and then is at rest", async (t) => {
  const { stage } = (await (await visit(t)).boardInfo("4x4x4")).pegs;
  t.mock.method(performance, "now", () => 0);
  const drops = new Drops();
  drops.begin(63);
  const [start, early, late, end] = [0, 100, 200, 1000].map((now) => drops.at(stage, now).get(63));
  assert.ok(stage.anchors[63].at[1] + start > stage.anchors[15].at[1]);
  assert.ok(start - early < early - late && late > 0 && end === undefined);
});
