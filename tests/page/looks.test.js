// Every board, look and theme.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dress } from "../../web/scene/dress.js";
import { DESKTOP, useBrowser } from "./harness.js";

const visit = useBrowser();

test("every board has its grids, and takes a click in both looks", async (t) => {
  const you = await visit(t);
  const grids = { "3x3": 1, "3x3x3": 3, "4x4x4": 4, "5x5x5": 5, "6x6x6": 6, "3x3x3x3": 9, "4x4x4x4": 16 };
  for (const [shape, count] of Object.entries(grids)) {
    await you.newGame({ shape, opponent: "" });
    assert.equal(await you.page.locator("[role=grid]").count(), count);
    const names = await you.names("");
    const moves = [names[1], names.at(-2)];
    for (const [made, [look, title]] of Object.entries({ shelves: "Shelves", wire: "Wire frame" }).entries()) {
      await you.press(title);
      await you.page.mouse.click(...(await you.locate(moves[made], shape, look)));
      await you.hasMoves(made + 1);
    }
    assert.deepEqual(await you.moves(), moves);
  }
});

for (const colorScheme of ["dark", "light"]) {
  test(`the ${colorScheme} theme has no accessibility violation`, async (t) => {
    const you = await visit(t, { ...DESKTOP, colorScheme });
    assert.equal(await you.page.locator("html").getAttribute("data-theme"), colorScheme);
    for (const dialog of ["How to play", "New game"]) {
      await you.press(dialog);
      await you.checkAccessibility();
      await you.press("Close");
    }
    await you.newGame({ shape: "3x3x3", opponent: "" });
    await you.page.getByLabel("Warn me of threats").check();
    await you.play("1a1 1b1 2b2");
    await you.checkAccessibility();
    await you.play("1c1 3c3");
    await you.press("Flat");
    await you.checkAccessibility();
  });
}

test("the theme and the look outlast a reload", async (t) => {
  const you = await visit(t);
  await you.press("Use the light theme");
  await you.press("Flat");
  await you.page.reload();
  await you.says("Your move");
  assert.equal(await you.page.locator("html").getAttribute("data-theme"), "light");
  assert.deepEqual([await you.page.locator(".stage").isVisible(), await you.cell("1a1").isVisible()], [false, true]);
});

test("a winning cell stays gold under the pointer", async (t) => {
  const { stage } = (await (await visit(t)).boardInfo("3x3")).shelves;
  const made = [{ side: "x", cells: [0, 1, 2], wins: true }];
  const isAimed = (cell) => {
    const aim = { cell, side: "x", ghost: false, lines: [] };
    const { parts } = dress(stage, { marks: "xxxoo....", last: 2, warnings: [], made, aim });
    return parts.some(({ model }) => model === stage.kit.aim.x);
  };
  assert.deepEqual([isAimed(2), isAimed(8)], [false, true]);
});
