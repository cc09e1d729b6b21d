// The mouse on the 3D view.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MOTION, useBrowser } from "./harness.js";

const visit = useBrowser();

test("a whole game against the computer, by clicks on a turned board", async (t) => {
  const you = await visit(t);
  await you.checkAccessibility();
  const home = await you.view();
  await you.drag(await you.locate("2b2"), 514, 0);
  const turned = await you.view();
  assert.ok(Math.abs(turned.yaw - home.yaw) > 170, "half a turn, from which again no cell hides another");
  await you.playOut(async (name) => you.page.mouse.click(...(await you.locate(name))));
  await you.checkResult();
  await you.checkAccessibility();
});

test("a whole game between friends on the wire frame", async (t) => {
  const you = await visit(t);
  await you.newGame({ opponent: "" });
  await you.press("Wire frame");
  for (let turn = 0; turn < 6; turn++) await you.page.keyboard.press("Shift+ArrowRight");
  const moves = ["1a1", "1b1", "2b2", "2c3", "3c3", "4a2", "4d4"];
  for (const [made, name] of moves.entries()) {
    await you.page.mouse.click(...(await you.locate(name, "4x4x4", "wire")));
    await you.hasMoves(made + 1);
  }
  await you.says("X wins");
  assert.deepEqual(await you.moves(), moves);
  assert.deepEqual(await you.names(".won"), ["1a1", "2b2", "3c3", "4d4"]);
});

test("a click means the nearest cell, and nothing if that is taken", async (t) => {
  const you = await visit(t);
  await you.newGame({ opponent: "", shape: "3x3x3" });
  const tilt = async (key) => {
    for (let turn = 0; turn < 12; turn++) await you.page.keyboard.press(`Shift+${key}`);
  };
  const clickMiddle = async () => you.page.mouse.click(...(await you.locate("2b2", "3x3x3")));
  await tilt("ArrowUp");
  await clickMiddle();
  await you.hasMoves(1);
  await clickMiddle();
  await you.announces("1b2 is taken");
  await tilt("ArrowDown");
  await clickMiddle();
  await you.hasMoves(2);
  assert.deepEqual(await you.moves(), ["1b2", "3b2"]);
});

test("a drag places nothing, even if it ends where it began", async (t) => {
  const you = await visit(t);
  await you.newGame({ opponent: "" });
  const [{ mouse }, [x, y]] = [you.page, await you.locate("2b2")];
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + 40, y);
  await mouse.move(x, y);
  await mouse.up();
  await you.drag([x, y], 12, 0);
  // Intents are taken in order, so a stray one would come before this.
  await you.cell("4d4").click();
  await you.announces("played 4d4");
  assert.deepEqual(await you.moves(), ["4d4"]);
});

test("pointing at a cell in either view lights its open lines in both", async (t) => {
  const you = await visit(t);
  await you.newGame({ opponent: "", shape: "3x3" });
  await you.play("b1");
  const picture = async () => {
    await you.settle();
    return you.page.locator(".stage canvas").evaluate((canvas) => canvas.toDataURL());
  };
  await you.page.locator("h1").click();
  const plain = await picture();
  const lit = [];
  for (const point of [
    async () => you.page.mouse.move(...(await you.locate("a1", "3x3"))),
    () => you.cell("a1").hover(),
  ]) {
    await you.page.locator("h1").hover();
    assert.deepEqual(await you.names(".aim"), []);
    await point();
    lit.push(await picture());
    assert.deepEqual(await you.names(".aim"), ["a1"]);
    assert.deepEqual(await you.names(".lit"), ["a2", "b2", "a3", "c3"]);
  }
  assert.ok(lit[0] !== plain && lit[1] !== plain);
});

test("the wheel zooms, but the eye stays outside the board", async (t) => {
  const you = await visit(t);
  const home = await you.view();
  await you.page.mouse.move(...(await you.locate("2b2")));
  await you.page.mouse.wheel(0, -20_000);
  await you.page.waitForFunction(
    (far) => JSON.parse(document.querySelector(".stage canvas").dataset.view).distance < far,
    home.distance,
  );
  const [near, { shelves }] = [await you.view(), await you.boardInfo("4x4x4")];
  assert.ok(shelves.stage.anchors.every(({ at }) => Math.hypot(...at) < near.distance));
  await you.press("Reset view");
  assert.deepEqual(await you.view(), home);
});

test("nothing is drawn while nothing changes", async (t) => {
  const you = await visit(t, MOTION);
  await you.newGame({ opponent: "" });
  await you.play("1a1");
  // The piece takes a moment to land.
  await you.page.waitForTimeout(400);
  await you.settle();
  const draws = await you.page.evaluateHandle(() => {
    const seen = [];
    new MutationObserver((changes) => seen.push(...changes)).observe(document.querySelector(".stage canvas"), {
      attributeFilter: ["data-view"],
    });
    return seen;
  });
  await you.page.waitForTimeout(500);
  assert.equal(await draws.evaluate((seen) => seen.length), 0);
  await you.page.keyboard.press("+");
  await you.settle();
  assert.equal(await draws.evaluate((seen) => seen.length), 1);
});

test("when keys turn the board under a resting mouse, the lit cell is the one that a click takes", async (t) => {
  const you = await visit(t);
  await you.newGame({ opponent: "" });
  await you.page.mouse.move(...(await you.locate("2b3")));
  for (let turns = 0; turns < 6; turns++) await you.page.keyboard.press("Shift+ArrowRight");
  await you.settle();
  const lit = await you.names(".aim");
  await you.page.mouse.down();
  await you.page.mouse.up();
  await you.hasMoves(1);
  assert.notDeepEqual(lit, ["2b3"]);
  assert.deepEqual(await you.moves(), lit);
});
