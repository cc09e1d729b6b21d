// A double click, or a double tap, acts once. What is meant to be pressed again and again counts each press.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { openCube, SOLVED } from "./cube-harness.js";
import { DESKTOP, PHONE, SERVER, useBrowser } from "./harness.js";
import { open } from "./study-harness.js";

const visit = useBrowser();
const GAME = "1~3x3~first-line~~x~~level3~a1-c3~2";

/** Presses one place twice. The page has until `between` is done to put something else there. */
async function twice(you, target, between = () => {}) {
  const element = typeof target === "string" ? you.page.getByRole("button", { name: target, exact: true }) : target;
  await element.click({ trial: true });
  const box = await element.boundingBox();
  const [x, y, began] = [box.x + box.width / 2, box.y + box.height / 2, Date.now() / 1000];
  const screen = await you.context.newCDPSession(you.page);
  const byTouch = you.page.viewportSize().width === PHONE.viewport.width;
  for (const clickCount of [1, 2]) {
    if (byTouch) {
      // The taps carry their own times, so that a busy machine does not part them.
      const timestamp = began + 0.15 * clickCount;
      await Promise.all([
        screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }], timestamp }),
        screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.04 }),
      ]);
    } else {
      await you.page.mouse.move(x, y);
      await you.page.mouse.down({ clickCount });
      await you.page.mouse.up({ clickCount });
    }
    if (clickCount === 1) await between();
  }
  // Two screens may have a button at one spot. On a fast machine, the next tap there would count as a third.
  if (byTouch) await setTimeout(Math.max(0, 1000 * (began + 0.7) - Date.now()));
  await you.settle();
}

const dialog = (you) => you.page.locator("dialog");

for (const [kind, device] of Object.entries({ click: DESKTOP, tap: PHONE })) {
  test(`a double ${kind} leaves its dialog open, and places nothing under one that it closes`, async (t) => {
    const you = await visit(t, device);
    await twice(you, "New game", () => dialog(you).waitFor());
    await you.page.check('[name=opponent][value=""]');
    await twice(you, "Start", () => dialog(you).waitFor({ state: "detached" }));
    await you.says("X to move");
    await you.press("How to play");
    await twice(you, "Close", () => dialog(you).waitFor({ state: "detached" }));
    await you.play("1a1");
    assert.deepEqual([await you.moves(), await dialog(you).count()], [["1a1"], 0]);
  });

  test(`a double ${kind} saves one game, deletes none, shows one move and gives one step of a hint`, async (t) => {
    const you = await visit(t, device);
    await open(you, `#review=${GAME}`);
    await twice(you, "Try again from here");
    await you.says("Your move");
    await open(you, `#analysis=${GAME}`);
    await twice(you, "Play on", () => you.says("Your move"));
    await twice(you, "Hint", () => you.says("You have a win"));
    await you.page.getByRole("button", { name: "More: show the line" }).waitFor();
    await you.page.getByRole("link", { name: "History" }).click();
    const bins = you.page.getByRole("button", { name: "Delete", exact: true });
    await twice(you, bins.first(), () => dialog(you).waitFor());
    await you.press("Cancel");
    assert.equal(await bins.count(), 2);
    await open(you, "#puzzles=1~3x3~120000000~x~3");
    await twice(you, "Show a move", () => you.says("Now win in 2"));
    await you.cell("a1").press("Enter");
    await you.announces("a1 is taken");
    await you.says("Now win in 2");
  });

  test(`a double ${kind} on Rematch does not withdraw it`, SERVER, async (t) => {
    const ada = await visit(t, device, { args: ["--public-url", "https://qubik.example"] });
    await ada.invite({ shape: "3x3", first: "mine" });
    const ben = await ada.company(ada.page.url());
    await ben.press("Join");
    await dialog(ada).waitFor({ state: "detached" });
    for (const [at, name] of ["a1", "a2", "b1", "b2", "c1"].entries()) {
      await [ada, ben][at % 2].says("Your move");
      await [ada, ben][at % 2].play(name);
    }
    await twice(ada, "Rematch", () => ada.says("Withdraw"));
    await ben.press("Accept");
    await ben.says("Your move");
  });

  test(`each half of a double ${kind} undoes, steps or turns the cube`, async (t) => {
    const you = await visit(t, device);
    await you.newGame({ opponent: "" });
    await you.play("1a1 1b1 1c1 1d1 2a1");
    await twice(you, "Undo");
    await you.hasMoves(3);
    await twice(you, "Previous move");
    await you.says("Move 1 of 3");
    await openCube(you);
    await you.shows(SOLVED);
    await twice(you, "R");
    await twice(you, "U");
    await you.counts("4 moves");
    await twice(you, "Undo");
    await you.counts("2 moves");
  });
}

test("a double click on a cell places once, and Enter that is held presses once", async (t) => {
  const you = await visit.at(t, "#analysis=1~3x3~first-line~~x~~~~0");
  await you.press("Set up");
  await twice(you, you.cell("a1"));
  await you.page.mouse.dblclick(...(await you.locate("c3", "3x3")));
  assert.equal(await you.marks(), "x.......x");
  await you.cell("b2").focus();
  for (let repeats = 0; repeats < 2; repeats++) await you.page.keyboard.down("Enter");
  assert.equal(await you.marks(), "x...x...x");
});

test("a double click on Review opens it at the end, though the graph comes under the pointer", async (t) => {
  const you = await visit(t, DESKTOP);
  await you.newGame({ shape: "3x3", opponent: "" });
  await you.play("a1 a2 b1 b2 c1");
  await you.press("Review");
  const graph = you.page.getByRole("slider");
  const { x, y, width, height } = await graph.boundingBox();
  await you.page.mouse.move(x + width / 2, y + height / 2);
  await you.page.mouse.down({ clickCount: 2 });
  await you.page.mouse.move(x + width / 2 + 1, y + height / 2);
  await you.page.mouse.up({ clickCount: 2 });
  assert.equal(await graph.getAttribute("aria-valuenow"), "5");
  await graph.click({ position: { x: 5, y: 5 } });
  await you.says("The start");
  await you.drag([x + 5, y + 5], width - 10, 0);
  assert.equal(await graph.getAttribute("aria-valuenow"), "5");
});
