// The flow of a game: starting, taking back, looking back, ending, and staying in step with the server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, MOTION, Player, useBrowser } from "./harness.js";

const visit = useBrowser();

async function friends(t, device) {
  const you = await visit(t, device);
  await you.newGame({ shape: "3x3", opponent: "" });
  return you;
}

const score = (you) => you.page.locator(".wins").allTextContents();

test("the turn, the last move, the winning line and the score are shown", async (t) => {
  const you = await friends(t);
  await you.play("a1");
  await you.says("O to move");
  assert.equal(await you.page.locator(".player.active").getAttribute("data-side"), "o");
  assert.deepEqual(await you.names(".last"), ["a1"]);
  await you.play("a2 b1 b2 c1");
  await you.announces("X played c1. X wins. a1 b1 c1.");
  assert.deepEqual(await you.names(".won"), ["a1", "b1", "c1"]);
  await you.press("Play again");
  await you.hasMoves(0);
  await you.play("a1 b1 c1 b2 a2 c2 b3 a3 c3");
  await you.says("A draw");
  assert.deepEqual(await score(you), ["1 won", "0 won"]);
});

test("under most lines, play goes on until the board is full", async (t) => {
  const you = await friends(t);
  await you.newGame({ goal: "most-lines" });
  await you.play("a1 a2 b1 b2 c1 a3 c2 b3 c3");
  await you.announces("X wins. 2 lines to 0.");
  assert.deepEqual(await score(you), ["1 won", "0 won"]);
});

test("the end flashes and sounds, unless motion is reduced and the sound is off", async (t) => {
  for (const calm of [false, true]) {
    const you = await friends(t, calm ? DESKTOP : MOTION);
    if (calm) await you.press("Sound");
    await you.play("a1 a2 b1 b2");
    const notes = await you.page.evaluateHandle(() => {
      const started = [];
      OscillatorNode.prototype.start = (when) => started.push(when);
      OscillatorNode.prototype.stop = () => {};
      return started;
    });
    await you.play("c1");
    assert.equal(await notes.evaluate((started) => started.length > 0), !calm);
    const animation = await you.page.locator(".flash").evaluate((flash) => getComputedStyle(flash).animationName);
    assert.equal(animation, calm ? "none" : "flash");
  }
});

test("the computer can start, and undo and redo take its reply along", async (t) => {
  const you = await visit(t);
  await you.newGame({ opponent: "rules", starter: "o" });
  await you.hasMoves(1);
  await you.cell((await you.names("[data-mark='.']"))[0]).click();
  await you.hasMoves(3);
  const moves = await you.moves();
  await you.press("Undo");
  await you.hasMoves(1);
  await you.press("Redo");
  await you.hasMoves(3);
  assert.deepEqual(await you.moves(), moves);
});

test("undo and a new game drop the move that the computer was working on", async (t) => {
  const you = await visit(t);
  await you.newGame({ shape: "6x6x6", opponent: "level8" });
  for (const cancel of ["u", "n\n"]) {
    await you.page.keyboard.type("1a1\n");
    await you.cell("1a1").and(you.page.locator("[data-mark=x]")).waitFor();
    await you.page.keyboard.type(cancel);
    await you.hasMoves(0);
    // An open dialog would take the next keys.
    await you.page.locator("dialog[open]").waitFor({ state: "hidden" });
  }
  await you.page.keyboard.type("2b2\n");
  await you.hasMoves(2);
  await you.says("Your move");
  assert.deepEqual(await you.names("[data-mark=x]"), ["2b2"]);
});

test("the move list steps through the game without changing it", async (t) => {
  const you = await friends(t);
  await you.play("a1 b2 c3");
  await you.press("a1");
  await you.says("Move 1 of 3");
  assert.equal(await you.marks(), "x........");
  await you.cell("c1").click();
  await you.announces("Go back to the game");
  await you.press("Next move");
  await you.says("Move 2 of 3");
  await you.press("Back to game");
  await you.says("O to move");
  assert.equal(await you.marks(), "x...o...x");
});

test("a notice is shown for a moment, in place of the status card's detail", async (t) => {
  const you = await friends(t);
  await you.play("a1 a2 b1 b2 c1");
  const shown = await you.cell("c3").evaluate((cell) => {
    cell.click();
    return document.querySelector(".status small").textContent;
  });
  assert.equal(shown, "The game is over.");
  await you.announces(shown);
  await you.says("a1 b1 c1");
});

test("threats are marked only when asked for", async (t) => {
  const you = await friends(t);
  await you.play("a1 a2 b1");
  assert.deepEqual(await you.names(".warning"), []);
  await you.page.getByLabel("Warn me of threats").check();
  await you.says("Block at c1");
  assert.deepEqual(await you.names(".warning"), ["c1"]);
});

test("a reload keeps the game, and two tabs stay in step", async (t) => {
  const you = await friends(t);
  await you.play("a1 b2");
  await you.page.reload();
  await you.hasMoves(2);
  const other = await Player.open(you.context, you.server.url);
  await other.play("c3");
  await you.hasMoves(3);
  assert.equal(await you.marks(), "x...o...x");
});

test("the last move stays in sight when the result takes some of the list's room", async (t) => {
  const you = await visit(t);
  await you.newGame({ shape: "3x3x3", goal: "most-lines", opponent: "" });
  await you.play((await you.names("")).join(" "));
  await you.settle();
  const [list, move] = await Promise.all(
    [".moves ol", ".moves [aria-current]"].map((it) => you.page.locator(it).boundingBox()),
  );
  assert.ok(move.y + move.height <= list.y + list.height);
});

test("a player who can win at once is not told to block", async (t) => {
  const you = await visit(t);
  await you.newGame({ opponent: "" });
  await you.page.getByLabel("Warn me of threats").check();
  await you.play("1a1 2a1 1b1 2b1 1c1");
  await you.says("Threat! Block at 1d1");
  await you.play("2c1");
  await you.says("X can win at once");
  await you.announces("X to move. X can win at once.");
  assert.deepEqual(await you.names(".warning"), []);
});

test("a laptop's low window shows every button of a match, its review and its analysis", async (t) => {
  const you = await visit(t, { viewport: { width: 1366, height: 625 } });
  const fits = async () => {
    const { y, height } = await you.page.locator(".actions").boundingBox();
    assert.ok(y + height <= 625, `the buttons end at ${y + height}`);
  };
  await you.newGame({ mode: "match" });
  await fits();
  await you.newGame({ opponent: "" });
  await you.play((await you.names("")).join(" "));
  await you.says("Second game");
  await fits();
  for (const screen of ["Review", "Analyse"]) {
    await you.press(screen);
    await you.page
      .locator(screen === "Review" ? ".review .tally p" : ".best-moves")
      .first()
      .waitFor({ state: "attached" });
    await fits();
  }
});
