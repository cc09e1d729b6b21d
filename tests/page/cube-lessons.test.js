// Follows solutions, lessons and shared algorithms by what the card says.

import assert from "node:assert/strict";
import { test } from "node:test";
import { after, openCube, SOLVED } from "./cube-harness.js";
import { PHONE, qubik, useBrowser } from "./harness.js";

const visit = useBrowser();
const SCRAMBLE = "L2 D R2 B2 F2 U' B2 R2 U F2 B L2 B' R' B2 U' B' D L R";
const LINK = `#cube=1~3~${SCRAMBLE.replaceAll(" ", "_").replaceAll("'", "i")}~~20`;

const asked = (you) => you.page.textContent(".step > b");

/** What is drawn on the cube besides its colours. */
async function cue(you) {
  await you.settle();
  return JSON.parse(await you.page.getAttribute(".cube canvas", "data-cue"));
}

test("a solution waits, points at its next turn, and keeps its place whatever is touched", async (t) => {
  const you = await openCube(await visit(t), "#cube=1~3~F_R_U2_D~~4");
  await you.says("Free play");
  await you.press("Solve");
  await you.guides("Turn 1 of 4");
  await you.page.keyboard.press("Enter");
  await you.page.keyboard.press("Space");
  const isInPlace = async () => {
    await you.guides(/Turn 3 of 4.*Turn the right face so that its front goes down/);
    await you.shows(after("F R"));
    assert.deepEqual((await cue(you)).arrow, { axis: 0, layers: [2, 2], degrees: 90 });
  };
  await isInPlace();
  await you.press("Solve");
  await isInPlace();
  await you.slide([1, 1, 1.5], [-0.5, 1, 1.5]);
  await you.guides("U was not asked for");
  await you.press("B2");
  await you.link();
  await you.page.reload();
  await you.guides("U B2 were not asked for");
  await you.checkAccessibility();
  await you.page.keyboard.type("ww");
  await you.guides("Turn the top face so that its front goes to the right.");
  await you.press("Take it back");
  await isInPlace();
  await you.press("Reset");
  await you.shows(SOLVED);
  await you.press("Undo");
  await isInPlace();
  await you.press("L");
  await you.press("Go on from here");
  await you.guides("Turn 1 of 3");
  for (let left = 3; left > 0; left--) await you.press(await asked(you));
  await you.guides("Solved!");
});

test("doing what a lesson's card says solves the cube, in the steps that the command gives", async (t) => {
  const you = await openCube(await visit(t), "#cube=1~2~R_U_F2_Ri_U_F~~6");
  await you.says("Free play");
  await you.press("Teach me");
  await you.guides("Turn 1 of");
  const lesson = JSON.parse(qubik("cube", "solve", "R U F2 R' U F", "--size", "2", "--method", "beginner", "--json"));
  for (const { title, words, moves } of lesson.stages.flatMap(({ steps }) => steps)) {
    await you.guides(title);
    assert.ok(words.startsWith(await you.page.textContent(".teaching > h3 + p")), words);
    for (const turn of moves.split(" ")) {
      assert.equal(await asked(you), turn);
      await you.press(turn);
    }
  }
  await you.guides("Solved!");
  assert.match(await you.stickers(), /^((.)\2{3}){6}$/);
});

test("a lesson marks its piece and its home, dims the rest and turns the view", async (t) => {
  const you = await openCube(await visit(t, PHONE), LINK);
  await you.says("Free play");
  await you.press("Teach me");
  await you.page.getByRole("slider").fill("38");
  await you.guides("The white-green-orange corner");
  await you.page.locator(".cube canvas[data-cue*='\"left\":true']").waitFor();
  const [{ marks, homes }, stickers] = [await cue(you), await you.stickers()];
  assert.deepEqual([...stickers].filter((_, at) => marks[at] === "*").sort(), ["F", "L", "U"]);
  assert.deepEqual(homes.toSorted(), [24, 27, 44]);
  assert.equal(marks.replaceAll(/[^.]/g, "").length, 28);
  assert.equal(Math.round((await you.view()).yaw), -30);
  await you.checkAccessibility();
});

test("a stage is practised on fresh cubes, and CFOP names its cases", async (t) => {
  const you = await openCube(await visit(t));
  await you.press("Teach me");
  await you.checkAccessibility();
  await you.press("Practise PLL");
  await you.guides(/PLL.*permutation/);
  const first = await you.page.textContent(".scramble");
  await you.page.getByRole("slider").press("End");
  await you.press("Another cube");
  await you.guides("Turn 1 of");
  assert.notEqual(await you.page.textContent(".scramble"), first);
  await you.press("Close the steps");
  await you.press("Teach me");
  await you.guides("4/4 · PLL");
  await you.page.getByRole("slider").press("End");
  await you.press("Another cube");
  await you.guides(/^PLLTurn 1 of/);
  await openCube(you, LINK);
  await you.says("Free play");
  await you.press("Teach me");
  await you.guides("1/4 · Cross");
  await you.press("Lessons");
  await you.press("Whole solve: Beginner");
  await you.guides("1/7 · Bottom cross");
  await openCube(you, "#cube=1~3~z2_F_R_U_Ri_Ui_Fi~~7");
  await you.says("Free play");
  await you.press("Teach me");
  await you.guides("Already done: Bottom cross, Bottom corners, Middle layer.");
});

test("a link carries an algorithm as it is written, with its set-up, and a reload keeps the box", async (t) => {
  const you = await openCube(await visit(t), "#cube=1~4~F~~1");
  const box = (who) => who.page.getByRole("textbox", { name: "Algorithm" });
  const text = "Rw U' // first ~ 100%\n[R, U] // then_this";
  await you.says("Free play");
  await you.press("Algorithm");
  await box(you).fill(text);
  await you.press("Play it");
  await you.guides("That was the last turn.");
  const friend = await openCube(await visit(t), await you.link());
  await friend.guides(/Turn 1 of 6first ~ 100%.*Turn the 2 right layers/);
  await friend.shows(after("F", 4));
  assert.equal(await box(friend).inputValue(), text);
  assert.deepEqual((await cue(friend)).arrow.layers, [2, 3]);
  await friend.page.keyboard.type("\n\n");
  await friend.link();
  await friend.page.reload();
  await friend.guides("Turn 3 of 6then_this");
  assert.equal(await box(friend).inputValue(), text);

  await you.press("Invert");
  await you.page.waitForFunction(() => document.querySelector(".algorithm textarea").value.startsWith("U R U'"));
  await openCube(friend, await you.link());
  await friend.guides("Turn 1 of 6");
  await friend.shows(await you.stickers());
  assert.equal(await box(friend).inputValue(), "U R U' R' U Rw'");
});
