// The review of a game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, SERVER, useBrowser } from "./harness.js";
import { labelOf, open, shows } from "./study-harness.js";

const visit = useBrowser();
const GAME = "1~3x3~first-line~~x~~~a1-c3-b2-c1-c2-a2~6";

test("one click after a game reviews it, and a mistake can be tried again against the computer", async (t) => {
  const you = await visit(t);
  await you.newGame({ shape: "3x3", opponent: "" });
  await you.play("a1 c3 c1 b1 a3 a2 b2");
  await you.press("Review");
  await you.announces("Reviewed. X won. X: no mistakes. O: 1 mistake.");
  assert.deepEqual(await you.moves(), ["a1", "c3?", "c1", "b1", "a3", "a2", "b2"]);
  assert.equal(await you.page.locator(".graph circle:not(.estimate)").count(), 8);
  await you.press("First mistake");
  await you.says("Threw away a draw. b2 holds");
  assert.match(await labelOf(you, "b2"), /the better move/);
  await you.checkAccessibility();
  await you.press("Try again from here");
  await you.says("Your move");
  await you.cell("b2").click();
  await you.hasMoves(3);
  assert.deepEqual(await you.names("[data-mark=o]"), ["b2"]);
});

test("a replay offers it, and the graph is a slider for the keyboard and the mouse", async (t) => {
  const you = await visit(t);
  await you.page.goto(`${you.server.url}#game=${GAME}`);
  await you.press("Review");
  await shows(you, "All proved");
  const graph = you.page.getByRole("slider");
  await graph.press("Home");
  await you.says("The start");
  await graph.press("ArrowRight");
  assert.equal(await graph.getAttribute("aria-valuetext"), "Move 1, for X proved draw");
  await you.page.keyboard.press("n");
  await you.says("O c3 ?");
  await graph.click();
  await you.says("X b2 ??");
  await you.press("Previous move");
  await you.page.keyboard.press("ArrowLeft");
  await you.says("Move 1: a1");
  await you.page.keyboard.type("]]");
  await you.press("Analyse");
  await you.says("Proved win within 3 moves");
});

test("on a phone, a game that cannot be proved has estimates, and no count of mistakes", async (t) => {
  const you = await visit.at(t, "#review=1~5x5x5~first-line~~x~~~1b1-3c3-1a2~3", PHONE);
  await shows(you, "X: 2 moves not settled");
  await shows(you, "O: 1 move not settled");
  assert.doesNotMatch(await you.page.textContent(".tally"), /mistake/);
  assert.deepEqual(await you.moves(), ["1b1", "3c3", "1a2"]);
  assert.equal(await you.page.locator(".graph circle.estimate").count(), 4);
  await you.page.getByRole("slider").tap();
  await you.says("For X: estimate");
  await you.checkAccessibility();
});

/** The computer's c3 throws away a draw, and your b2 the win. Its last move wins. */
const LOST = "#review=1~3x3~first-line~~x~~level3~a1-c3-b2-c1-a2-c2~6";
const seats = (you) => you.page.locator(".player > div").allTextContents();

test("it gives the result, calls you You, and leads with your own mistakes", async (t) => {
  const you = await visit.at(t, LOST);
  await shows(you, "All proved");
  assert.equal(await you.page.textContent(".insight h2"), "Level 3 won");
  const tallies = await you.page.locator(".tally [data-side]").allTextContents();
  assert.deepEqual(tallies, ["You: 2 mistakes", "Level 3: 1 mistake"]);
  for (const [offer, headline] of [
    ["First mistake", "You: b2 ??"],
    ["Next mistake", "You: a2 ?"],
    ["Their mistake", "Level 3: c3 ?"],
  ]) {
    await you.press(offer);
    await you.says(headline);
  }
});

test("trying again keeps your side and opponent, from its mistake, from yours and from an unmarked move", async (t) => {
  const you = await visit(t, PHONE);
  for (const [made, terms, moves] of [
    [2, "Try again as X against Level 3.", ["a1", "c3"]],
    [3, "Try again as X against Level 3, without b2.", ["a1", "c3"]],
    [1, "Try again as X against Level 3, without a1.", []],
  ]) {
    await open(you, `${LOST}/${made}`);
    await you.page.getByText(terms).waitFor();
    await you.page.getByRole("button", { name: "Try again from here" }).tap();
    await you.says("Your move");
    await you.hasMoves(moves.length);
    assert.deepEqual([await seats(you), await you.moves()], [["YouPlaying X", "ComputerLevel 3"], moves]);
  }
});

test("after a game by link each player is You, through a reload and the analysis board", SERVER, async (t) => {
  const ada = await visit(t, undefined, { args: ["--public-url", "https://qubik.example"] });
  await ada.invite({ shape: "3x3", first: "mine" });
  const ben = await ada.company(ada.page.url());
  await ben.press("Join");
  await ada.page.locator("dialog").waitFor({ state: "detached" });
  for (const [at, name] of ["a1", "c3", "b2"].entries()) {
    await [ada, ben][at % 2].says("Your move");
    await [ada, ben][at % 2].play(name);
  }
  await ben.press("Resign");
  await ben.press("Resign the game");
  await ada.press("Review");
  await ada.announces("Reviewed. Friend resigned. You: 1 mistake. Friend: 1 mistake.");
  await ben.press("Analyse");
  await shows(ben, "Best moves");
  await ben.press("Review");
  await shows(ben, "You: 1 mistake");
  await ben.page.reload();
  await shows(ben, "You resigned");
  await ben.says("Friend: b2 ??");
  await ben.press("Previous move");
  await ben.says("You: c3 ?");
  assert.match(await ben.page.getByRole("slider").getAttribute("aria-valuetext"), /for O proved loss/);
  await ben.press("Previous move");
  await ben.says("For you: proved draw");
  await ben.press("Try again from here");
  await ben.says("Your move");
  assert.deepEqual(await seats(ben), ["ComputerLevel 8", "YouPlaying O"]);
});

test("on a phone the steps are on the first screen, with the board", async (t) => {
  const you = await visit(t, PHONE);
  for (const end of ["", "/3"]) {
    await open(you, LOST + end);
    await shows(you, "All proved");
    const [board, steps] = await Promise.all([".board", ".steps"].map((part) => you.page.locator(part).boundingBox()));
    assert.ok(board.y >= 0 && steps.y + steps.height <= PHONE.viewport.height, JSON.stringify(steps));
  }
});
