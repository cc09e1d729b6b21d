// What is typed, pasted and painted on the cube's screen, and whether its answers can be seen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { after, openCube, openFolded, SOLVED } from "./cube-harness.js";
import { PHONE, useBrowser } from "./harness.js";

const visit = useBrowser();
const SCRAMBLE = "R U F2 L' D B R2 U' F L2 D' B";

test("a newcomer sees few controls, and the rest stay unfolded once they are asked for", async (t) => {
  const you = await openFolded(await visit(t));
  const shown = () => you.page.locator(".cube-side button:visible").count();
  await you.says("Solved");
  assert.match(
    (await you.page.locator(".cube-ways").ariaSnapshot()).match(/"[^"]+"/g).join(),
    /Scramble.*Solve.*Teach me.*My cube/,
  );
  assert.equal(await shown(), 14);
  await you.checkAccessibility();
  await you.press("More");
  await you.page.reload();
  await you.press("R");
  await you.shows(after("R"));
  await you.press("More");
  assert.equal(await shown(), 14);
});

test("keys turn by their place in any layout, and a shifted sign keeps its meaning", async (t) => {
  const you = await openCube(await visit(t));
  await you.says("Solved");
  const press = (init) => you.page.dispatchEvent("body", "keydown", init);
  await press({ code: "KeyI", key: "c" });
  await press({ code: "KeyJ", key: "о" });
  await press({ code: "Digit5", key: "(" });
  await press({ code: "Slash", key: "?", shiftKey: true });
  await you.shows(after("R U M"));
});

test("depth keys reach every layer of a large cube", async (t) => {
  const you = await openCube(await visit(t));
  await you.press("6×6");
  await you.shows(after("", 6));
  await you.press("Keys");
  await you.page.keyboard.type("5277u84d6");
  await you.shows(after("2L 2-5Dw 4Rw Lw 3R'", 6));
  assert.equal(await you.page.textContent(".grip"), "Layers in hand: left 2, right 2");
  await you.checkAccessibility();
  await you.press("Reset");
  await you.page.keyboard.type("i");
  await you.shows(after("R", 6));
});

test("a timer's line, a link and a state can be pasted", async (t) => {
  const you = await openFolded(await visit(t, { permissions: ["clipboard-write"] }));
  await you.says("Solved");
  const paste = async (text, reading) => {
    await you.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await you.page.evaluate(() => document.activeElement.blur());
    await you.page.keyboard.press("Control+v");
    await you.page.locator("#cube-reading", { hasText: reading }).waitFor();
  };
  await paste("1. 12.34   R U", "2 turns");
  await you.press("Play it");
  await you.shows(after("R U"));
  await paste("https://alg.cubing.net/?puzzle=4x4x4&setup=Rw&alg=U-", "its setup and then its moves");
  await you.press("Play it");
  await you.shows(after("Rw U'", 4));
  await paste(`R${SOLVED.slice(1)}`, "This cube cannot be solved: there are 10 red");
  await paste("wwwwwwwwwgggoooooorrrggggggbbbrrrrrrooobbbbbbyyyyyyyyy", "in the order U L F R B D");
  await you.press("Set it up");
  await you.shows(after("U"));
});

test("My cube takes any hold, marks one wrong centre, and mends going round the other way", async (t) => {
  const you = await openCube(await visit(t));
  await you.says("Solved");
  const held = after(`${SCRAMBLE} z y`);
  await you.press("My cube");
  assert.equal(await you.page.getAttribute(".painter .net", "data-stickers"), ".".repeat(54));
  await you.press("Close");
  await you.paint([...held].with(4, held[13]).join(""));
  await you.page.locator(".trouble", { hasText: "Check the marked" }).waitFor();
  assert.equal(await you.page.locator(".painter .net .marked").count(), 1);
  await you.press("Close");
  await you.paint([0, 4, 2, 3, 1, 5].map((face) => held.substr(9 * face, 9)).join(""));
  await you.press("Swap the right and left faces");
  await you.press("Solve it");
  await you.shows(held);
});

for (const viewport of [PHONE.viewport, { width: 844, height: 390 }]) {
  test(`at ${viewport.width}x${viewport.height}, what opens is in sight`, async (t) => {
    const you = await openCube(await visit(t, { ...PHONE, viewport }));
    /** Waits until the top and the bottom of each match are on the screen, with nothing over them. */
    const sees = (selector) =>
      you.page.waitForFunction((selector) => {
        const isSeen = (element) => {
          const { x, width, top, bottom } = element.getBoundingClientRect();
          return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
        };
        const found = [...document.querySelectorAll(selector)];
        return found.length > 0 && found.every(isSeen);
      }, selector);
    await you.press("Scramble");
    await you.says("Scrambled");
    await you.press("Keys");
    await sees(".keyboard > div");
    await you.press("Algorithm");
    await you.page.getByRole("textbox").fill("R U Q");
    await sees(".algorithm .problem");
    await you.press("Find");
    if (viewport === PHONE.viewport) await sees(".find .primary");
    await you.press("Teach me");
    await you.guides("Bottom cross");
    await sees(".transport > button, .step");
    await you.press("My cube");
    await sees(".face > button, .brushes > button");
    await you.press("Close");
    await you.paint(`UUUUUUFFF${after("R").slice(9)}`);
    await sees(".trouble > button");
    await sees(".trouble > .problem, .brushes > button");
  });
}
