// Fingers, on a small phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, SERVER, useBrowser } from "./harness.js";
import { open } from "./study-harness.js";

const visit = useBrowser();

test("a whole game on an open server: the first tap aims and the second places", async (t) => {
  const you = await visit(t, PHONE, { args: ["--host", "0.0.0.0"] });
  await you.playOut(async (name) => {
    const point = await you.locate(name);
    await you.page.touchscreen.tap(...point);
    await you.says(`Tap ${name} again`);
    assert.equal(await you.cell(name).getAttribute("data-mark"), ".");
    await you.page.touchscreen.tap(...point);
  });
  await you.checkResult();
  await you.checkAccessibility();
});

test("a tap elsewhere moves the aim, and either view confirms it", async (t) => {
  const you = await visit(t, PHONE);
  await you.cell("1a1").tap();
  await you.says("Tap 1a1 again");
  await you.page.touchscreen.tap(...(await you.locate("3c2")));
  await you.says("Tap 3c2 again");
  await you.cell("3c2").tap();
  await you.hasMoves(2);
  assert.deepEqual(await you.names("[data-mark=x]"), ["3c2"]);
});

test("one finger turns the board and two zoom it, without aiming", async (t) => {
  const you = await visit(t, PHONE);
  const [home, [, y]] = [await you.view(), await you.locate("2b2")];
  const screen = await you.context.newCDPSession(you.page);
  const stroke = async (...stages) => {
    for (const [at, fingers] of stages.entries()) {
      const touchPoints = fingers.map((x, id) => ({ x, y, id }));
      await screen.send("Input.dispatchTouchEvent", { type: at ? "touchMove" : "touchStart", touchPoints });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return you.view();
  };
  const turned = await stroke([100], [130], [160]);
  assert.ok(turned.yaw < home.yaw && turned.distance === home.distance);
  const pinched = await stroke([100, 160], [80, 180], [60, 200]);
  assert.ok(pinched.yaw === turned.yaw && pinched.distance < home.distance);
  assert.deepEqual(await you.names(".aim"), []);
});

test("every board, the turn, Undo and the looks fit without scrolling", async (t) => {
  const you = await visit(t, PHONE);
  const { width, height } = PHONE.viewport;
  for (const shape of ["3x3", "3x3x3", "4x4x4", "5x5x5", "6x6x6", "3x3x3x3", "4x4x4x4"]) {
    await you.newGame({ shape });
    await you.page.evaluate(() => scrollTo(0, 0));
    const parts = [".stage", ".grids", ".status", ".actions", ".board-tools"].map((part) => you.page.locator(part));
    for (const part of parts) {
      const box = await part.boundingBox();
      assert.ok(box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${part} on ${shape}`);
    }
    assert.equal(await you.page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});

test("the navigation is whole on the narrowest phones", async (t) => {
  const you = await visit(t, PHONE);
  for (const width of [320, 360, 375, 390]) {
    await you.page.setViewportSize({ width, height: 600 });
    assert.ok(await you.page.locator(".top nav").evaluate((nav) => nav.scrollWidth <= nav.clientWidth), `${width}`);
  }
});

test("a tap aims even when the keyboard was in the grids", async (t) => {
  const you = await visit(t, PHONE);
  await you.page.keyboard.type("1a1");
  await you.page.touchscreen.tap(...(await you.locate("3c2")));
  await you.settle();
  assert.deepEqual(await you.names(".aim"), ["3c2"]);
});

test("an undo forgets the first tap", async (t) => {
  const you = await visit(t, PHONE);
  await you.newGame({ opponent: "" });
  await you.play("1a1");
  await you.cell("2b2").tap();
  await you.says("Tap 2b2 again");
  await you.page.getByRole("button", { name: "Undo" }).tap();
  await you.hasMoves(0);
  assert.deepEqual(await you.names(".aim"), []);
});

test("every screen's buttons are on a phone's first screen", async (t) => {
  const you = await visit(t, PHONE);
  const game = "1~3x3x3~first-line~~x~~~2b2-1a1~2";
  for (const address of ["#puzzles", `#analysis=${game}`, `#review=${game}`, `#game=${game}`]) {
    await open(you, address);
    const { y, height } = await you.page.locator(".actions").boundingBox();
    assert.ok(y + height <= PHONE.viewport.height, address);
  }
});

test("the grids keep their place when the end of a game takes some of the board's room", async (t) => {
  const you = await visit(t, { ...PHONE, viewport: { width: 390, height: 844 } });
  await you.newGame({ mode: "handicap" });
  const place = () => you.page.locator(".board").evaluate((board) => board.classList.contains("beside"));
  const before = await place();
  await you.playOut((name) => you.page.keyboard.type(`${name}\n`), { shape: "3x3x3", player: "2" });
  await you.settle();
  assert.equal(await place(), before);
});

test("Hint speaks after a cell has been tapped, and a later tap has its own answer", async (t) => {
  const you = await visit.at(t, "#analysis=1~3x3~first-line~~x~~~a1-b2-c3-c1-a3~5", PHONE);
  await you.press("Play on");
  await you.says("Your move");
  for (const [name, words] of [
    ["Hint", "There are 2 threats, and you can block only one."],
    ["More: show the line", "Look along"],
  ]) {
    await you.cell("b1").tap();
    await you.says("Tap b1 again");
    await you.page.getByRole("button", { name }).tap();
    await you.says(words);
  }
  await you.cell("a1").tap();
  await you.says("Look along");
});

test("a new game, the next puzzle and a cleared board forget the first tap", async (t) => {
  const you = await visit(t, PHONE);
  const forgets = async (change) => {
    await you.cell((await you.names("[data-mark='.']"))[0]).tap();
    await you.says(/Tap .* again/);
    await change();
    await you.page.locator(".aim").waitFor({ state: "detached" });
    assert.doesNotMatch(await you.page.textContent(".status"), /Tap/);
  };
  await forgets(() => you.newGame({}));
  await open(you, "#puzzles");
  await forgets(() => you.press("Next puzzle"));
  await open(you, "#analysis=1~3x3~first-line~~x~~~a1~1");
  await you.press("Set up");
  await forgets(() => you.press("Clear"));
});

test("the score stands clear of the clock", SERVER, async (t) => {
  const you = await visit(t, PHONE);
  await you.invite({ clock: "1" });
  await you.press("Close");
  for (const width of [320, 390]) {
    await you.page.setViewportSize({ width, height: 664 });
    const [wins, clock] = await Promise.all(
      [".wins", ".player .clock"].map((part) => you.page.locator(part).first().boundingBox()),
    );
    assert.ok(clock.x - wins.x - wins.width >= 6, `${width}`);
  }
});
