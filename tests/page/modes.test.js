// The handicap ladder and the match, played to their ends.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, useBrowser } from "./harness.js";

const visit = useBrowser();

const type = (you) => (name) => you.page.keyboard.type(`${name}\n`);
const texts = (you, selector) => you.page.locator(selector).allTextContents();
const blocks = (you) => you.names("[data-mark='#']");
/** The search ends with its proof, so the time is only a bound that no machine will meet. */
const LADDER = { shape: "3x3x3", player: "2", time: "60s" };
const MATCH = { shape: "3x3x3", goal: "most-lines", bot: "rules" };

/** Plays O to the end on the cells that do it least good. */
async function throwAway(you) {
  const { lines, names } = await you.boardInfo("3x3x3");
  for (;;) {
    await you.says(/Your move|win|draw/);
    if (await you.page.locator(".status.result").count()) return;
    const marks = await you.marks();
    const pieces = (line) => line.filter((cell) => marks[cell] !== ".").map((cell) => marks[cell]);
    const use = (cell) => lines.filter((line) => line.includes(cell) && /^(oo|xx)$/.test(pieces(line).join(""))).length;
    const [cell] = [...marks].flatMap((mark, cell) => (mark === "." ? cell : [])).sort((a, b) => use(a) - use(b));
    await you.cell(names[cell]).click();
    await you.page.locator(`[data-name="${names[cell]}"][data-mark=o]`).waitFor();
  }
}

test("the ladder is climbed level by level, and its ticks outlast a reload", async (t) => {
  const you = await visit(t);
  await you.newGame({ mode: "handicap" });
  for (const level of [1, 2, 3]) {
    assert.equal((await blocks(you)).length, 3 * level);
    await you.playOut(type(you), LADDER);
    await you.says("You win!");
    if (level === 3) break;
    await you.press("Next level");
    await you.hasMoves(0);
  }
  assert.deepEqual(await texts(you, ".wins"), ["0 won", "3 won"]);
  assert.deepEqual(await texts(you, ".status button"), ["New deal", "Review", "Analyse"]);
  await you.page.reload();
  await you.says("You win!");
  await you.press("New game");
  assert.deepEqual(await texts(you, ".level label > span"), ["Level 1 cleared", "Level 2 cleared", "Level 3 cleared"]);
  await you.checkAccessibility();
});

test("after a loss the win is shown, and the same deal can be tried again", async (t) => {
  const you = await visit(t);
  await you.newGame({ mode: "handicap", level: "3" });
  const deal = await blocks(you);
  await throwAway(you);
  assert.deepEqual(await texts(you, ".status button"), ["Try again", "Show the win", "New deal", "Review", "Analyse"]);
  await you.checkAccessibility();
  await you.press("Show the win");
  await you.says("Solver wins");
  assert.deepEqual([await blocks(you), await texts(you, ".series .tick")], [deal, []]);
  await you.press("Try again");
  await you.says("Your move");
  assert.deepEqual([await blocks(you), await you.moves()], [deal, []]);
  assert.deepEqual(await texts(you, ".wins"), ["1 won", "0 won"]);
});

test("two people take turns to start on the ladder", async (t) => {
  const you = await visit(t);
  await you.newGame({ mode: "handicap", level: "2", opponent: "" });
  await you.says("O to move");
  await you.newGame({});
  await you.says("X to move");
  assert.equal((await blocks(you)).length, 6);
});

test("a match counts its lines, and the learner says what it learned", async (t) => {
  const you = await visit(t, { ...DESKTOP, colorScheme: "light" });
  await you.newGame({ mode: "match" });
  // Thirteen empty lines of weight 9 pass through the centre.
  assert.equal(await you.cell("2b2").getAttribute("aria-label"), "2b2, empty, priority 117, the highest");
  await you.checkAccessibility();
  await you.page.getByLabel("Show each cell's priority").uncheck();
  assert.deepEqual(await you.names(".rated"), []);

  const { lines } = await you.boardInfo("3x3x3");
  const play = async () => {
    await you.playOut(type(you), MATCH);
    const marks = await you.marks();
    return ["x", "o"].map((side) => lines.filter((line) => line.every((cell) => marks[cell] === side)).length);
  };
  const first = await play();
  await you.press("Second game");
  await you.page.locator(".moves li:first-child > [data-side=o]:first-child").waitFor();
  const second = await play();
  const [yours, its] = [first[0] + second[0], first[1] + second[1]];
  assert.deepEqual(await texts(you, ".series b"), [first.join("–"), second.join("–"), `${yours}–${its}`]);
  await you.says(yours > its ? "You win!" : yours < its ? "Computer wins" : "Match drawn");
  await you.announces(`The learner: Its lines: ${its},`);
  assert.match((await texts(you, ".lesson.fresh p"))[0], new RegExp(`14 or more.*Yours: ${yours},.*allows 8`));
  assert.match(await you.page.locator(".chart").getAttribute("aria-label"), /^Over 1 match:/);
  await you.checkAccessibility();
  await you.press("Next match");
  await you.hasMoves(0);
  assert.deepEqual(await texts(you, ".series b"), ["0–0", "–", "0–0"]);
});

test("in a match between two people, a line is counted as it is made", async (t) => {
  const you = await visit(t);
  await you.newGame({ mode: "match", opponent: "" });
  await you.play("1a1 3a1 1b1 3b2 1c1");
  await you.announces("X played 1c1. That makes 1 line: X has 1 and O has 0. O to move.");
  assert.deepEqual(await you.names(".scored"), ["1a1", "1b1", "1c1"]);
  assert.deepEqual(await texts(you, ".series b"), ["1–0", "–", "1–0"]);
  assert.equal(await you.page.locator(".learner").isVisible(), false);
});

test("on a phone, the weights are edited, refused with a cause, and reset", async (t) => {
  const you = await visit(t, PHONE);
  await you.newGame({ mode: "match" });
  const weights = () => texts(you, ".learner td:nth-child(2)");
  await you.press("Edit weights");
  await you.page.getByLabel("Complete a line", { exact: true }).fill("1");
  await you.press("Save");
  await you.page.getByText("Completing must outweigh joining").waitFor();
  await you.checkAccessibility();
  await you.page.getByLabel("Complete a line", { exact: true }).fill("130");
  await you.press("Save");
  await you.announces("The weights were changed");
  assert.deepEqual(await weights(), ["65.0", "6.5", "4.5", "16.0", "8.0"]);
  assert.equal(await you.cell("1b1").textContent(), "18");
  await you.press("Edit weights");
  await you.press("Reset to defaults");
  await you.announces("The weights were reset");
  assert.deepEqual(await weights(), ["30.0", "13.0", "9.0", "32.0", "16.0"]);
  assert.equal(await you.page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("History and Replay say who won a match, which no longer opens as half played", async (t) => {
  const player = await visit(t);
  await player.newGame({ mode: "match" });
  const playGame = () => player.playOut(type(player), MATCH);
  const history = () => player.page.getByRole("link", { name: "History" }).click();
  await playGame();
  await history();
  await player.press("Open match");
  await player.press("Second game");
  await player.says("Your move");
  await playGame();
  await history();
  const results = player.page.locator(".history .ending small", { hasText: /won the match \d+–\d+|Match drawn/ });
  await results.nth(1).waitFor();
  assert.equal(await player.page.getByRole("button", { name: "Open match" }).count(), 0);
  const [result, other] = await results.allTextContents();
  assert.equal(other, result);
  await player.page.getByRole("link", { name: "Replay" }).last().click();
  await player.says(result);
});
