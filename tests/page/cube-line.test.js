// The twisty cube in two tabs, over a line that is cut or dead, and after a reload, Back or one wrong press.

import assert from "node:assert/strict";
import { test } from "node:test";
import { forecast } from "../../web/core/cube-forecast.js";
import { after, handleCube, openCube, SOLVED } from "./cube-harness.js";
import { described, Player, qubik, SERVER, serve, useBrowser } from "./harness.js";

const visit = useBrowser();

const secondTab = async (you) => handleCube(await Player.open(you.context, you.page.url()));

/** Opens the cube over a line that can lose what goes either way without a word, or be cut. */
async function openOnWire(you) {
  const wire = { up: true, down: true, isCut: false, cut() {} };
  await you.page.routeWebSocket(/api\/socket/, (page) => {
    if (wire.isCut) return page.close();
    const server = page.connectToServer();
    page.onMessage((message) => wire.up && server.send(message));
    server.onMessage((message) => wire.down && page.send(message));
    wire.cut = () => {
      wire.isCut = true;
      return Promise.all([page.close(), server.close()]);
    };
  });
  wire.mend = () => Object.assign(wire, { up: true, down: true, isCut: false });
  await you.page.reload();
  return Object.assign(await openCube(you), { wire });
}

/** Scrambles a 2x2x2, and gives the turns that solve it. */
async function scramble(you) {
  await you.press("2×2");
  await you.press("Scramble");
  await you.says("Scrambled");
  return qubik("cube", "solve", await you.stickers()).split(" ");
}

test("the page foresees every button's turn as the program makes it", async (t) => {
  const server = await serve();
  t.after(server.stop);
  for (const size of [2, 3, 6, 7]) {
    const kit = await described(server.url, `cube/${size}`);
    // Every other one, since a turn and its inverse would hide each other's faults.
    const turns = kit.buttons.flat(2).filter((_, place) => place % 2);
    const [at, stickers] = [{ clock: 1, millis: 0 }, after("", size)];
    let cube = { size, kit, stickers, turns: [], made: 0, timer: { kind: "ready" } };
    for (const { name, spin } of turns) cube = forecast(cube, { action: { type: "turn", turn: name }, spin, at });
    assert.equal(cube.stickers, after(turns.map(({ name }) => name).join(" "), size));
    assert.equal(forecast(cube, { action: { type: "seek", made: 0 }, at }).stickers, stickers);
  }
});

test("two tabs stay in step, and a stale one cannot spoil the other's solve", SERVER, async (t) => {
  const stale = await openOnWire(await visit(t));
  const you = await secondTab(stale);
  const [first, ...rest] = await scramble(you);
  await stale.shows(await you.stickers());
  stale.wire.down = false;
  await you.press(first);
  await you.says("On the clock");
  await stale.page.keyboard.type("hh");
  await stale.press("Reset");
  await stale.wire.cut();
  stale.wire.mend();
  await stale.says("Another tab changed the cube first, so 2 turns made here did not count");
  await stale.says("On the clock");
  for (const turn of rest) await you.press(turn);
  await you.says("Solved in");
  await stale.says(await you.page.textContent(".status strong"));
});

test("a solve over a cut line is shown as it goes, and timed by its turns", SERVER, async (t) => {
  const you = await openOnWire(await visit(t));
  const [first, ...rest] = await scramble(you);
  const setClocks = (steady, date) =>
    you.page.evaluate(
      ([steady, date]) => {
        [performance.now, Date.now] = [() => steady, () => date];
      },
      [steady, date],
    );
  await you.wire.cut();
  await you.says("Connection lost");
  await setClocks(500_000, 1_800_000_000_000);
  await you.press(first);
  await setClocks(510_600, 1_700_000_000_000);
  for (const turn of rest) await you.press(turn);
  await you.page.getByRole("timer").getByText("10.60").waitFor();
  assert.match(await you.stickers(), /^((.)\2{3}){6}$/);
  await you.press("Scramble");
  await you.announces("The connection is lost");
  await setClocks(600_000, 1_700_000_000_000);
  you.wire.mend();
  await you.says("Solved in 10.60");
});

for (const [lost, way] of Object.entries({ "the turns": "up", "their answers": "down" })) {
  test(
    `a line that silently loses ${lost} is noticed, and after a reload each turn is made once`,
    SERVER,
    async (t) => {
      const you = await openOnWire(await visit(t));
      you.wire[way] = false;
      await you.page.keyboard.type("ijh");
      await you.press("Undo");
      await you.press("Undo");
      await you.press("Redo");
      await you.shows(after("R U"));
      await you.says("Connection lost");
      await you.page.goto("about:blank");
      you.wire.mend();
      await openCube(you);
      assert.equal(await you.link(), "#cube=1~3~~R_U~2");
      await you.press("Redo");
      await (await secondTab(you)).shows(after("R U F"));
    },
  );
}

test("a new tab sends the turns that a tab on a cut line has kept, and neither loses any", SERVER, async (t) => {
  const you = await openOnWire(await visit(t));
  await you.wire.cut();
  await you.page.keyboard.type("ij");
  const other = await secondTab(you);
  await other.press("F");
  assert.equal(await other.link(), "#cube=1~3~~R_U_F~3");
  you.wire.mend();
  await you.shows(after("R U F"));
  await you.says("Scramble for a time that counts");
});

test("a solve that a reload has split earns no time, and the page says why", async (t) => {
  const you = await openCube(await visit(t));
  const [first, ...rest] = await scramble(you);
  await you.press(first);
  await you.says("Solve it by hand");
  await you.page.reload();
  await you.says("finishing here saves no time");
  for (const turn of rest) await you.press(turn);
  await you.says("No time is saved, as the solve began in another tab or before a reload");
  await you.press("Times");
  assert.match(await you.page.textContent(".figures"), /Solves0$/);
});

test("a lesson keeps its place through a reload, Back, a gap and a second tab", SERVER, async (t) => {
  const you = await openOnWire(await visit(t));
  await openCube(you, "#cube=1~3~R_U_F_D2_Li_B_U2_R~~8");
  await you.says("Free play");
  await you.press("Teach me");
  await you.press("Next turn");
  await you.press("Next turn");
  await you.page.reload();
  await you.guides("Turn 3 of");
  await you.page.getByRole("link", { name: "History" }).click();
  await you.page.goBack();
  await you.guides("Turn 3 of");
  await you.wire.cut();
  await you.guides("Connection lost");
  await you.press(await you.page.locator(".sequence .now").first().textContent());
  await you.press("Next turn");
  await you.guides("Turn 5 of");
  await you.checkAccessibility();
  you.wire.mend();
  const other = await secondTab(you);
  await other.guides("Turn 5 of");
  await other.press("Close the steps");
  await you.says("Free play");
});

test("no one press loses a cube", async (t) => {
  const you = await openCube(await visit(t));
  const [first] = await scramble(you);
  const scrambled = await you.page.textContent(".scramble");
  await you.page.keyboard.type(" \n");
  await you.press(first);
  await you.says("On the clock");
  assert.equal(await you.page.textContent(".scramble"), scrambled);
  const mine = await you.stickers();
  const presses = {
    "Scramble again": () => you.press("Scramble"),
    "Begin again": () => you.press("Reset"),
    Change: () => you.press("3×3"),
    Open: () => openCube(you, "#cube=1~4~Rw~~1"),
  };
  for (const [verb, press] of Object.entries(presses)) {
    await press();
    await you.page.getByRole("button", { name: "Cancel" }).press("Enter");
    await you.says("On the clock");
    await press();
    await you.press(verb);
    await you.says("Undo brings back the last cube");
    await you.press("Undo");
    await you.shows(mine);
    await you.says("Solve it by hand, and your time is saved");
  }
  await you.press("Redo");
  await you.shows(after("Rw", 4));
});

test("a turn is refused while a scramble is on its way", async (t) => {
  const you = await openOnWire(await visit(t));
  await you.press("2×2");
  await you.shows(after("", 2));
  you.wire.up = false;
  await you.press("Scramble");
  await you.page.keyboard.type("i");
  await you.announces("The next cube has not come yet");
  await you.wire.cut();
  you.wire.mend();
  await you.says("Scrambled");
  assert.match(await you.link(), /~~\d+$/);
});

test("undos that another tab has forestalled are said to be lost", SERVER, async (t) => {
  const you = await openOnWire(await visit(t));
  const other = await secondTab(you);
  await you.page.keyboard.type("ijh");
  await other.shows(after("R U F"));
  await you.wire.cut();
  for (let left = 3; left > 0; left--) await you.press("Undo");
  await other.press("D");
  assert.equal(await other.link(), "#cube=1~3~~R_U_F_D~4");
  you.wire.mend();
  await you.says("a change made here did not count");
});

test("keys follow a guide through a half turn, which counts once, and Space after Scramble does nothing", async (t) => {
  const you = await openOnWire(await visit(t));
  await openCube(you, "#cube=1~2~R_U2~~2");
  await you.shows(after("R U2", 2));
  await you.press("Shortest");
  await you.guides("Turn 1 of 2");
  await you.wire.cut();
  await you.page.keyboard.type("f");
  await you.guides(/Turn 1 of 2.*Turn the top face so that its front goes to the right/);
  await you.page.keyboard.type("f");
  you.wire.mend();
  await (await secondTab(you)).guides("Turn 2 of 2");
  await you.page.locator(".guide .warning").waitFor({ state: "hidden" });
  await you.press("Scramble");
  await you.says("Scrambled");
  const scrambled = await you.page.textContent(".scramble");
  await you.page.keyboard.type(" ");
  await you.link();
  assert.equal(await you.page.textContent(".scramble"), scrambled);
});

test("a solution keeps its place when Shortest comes to nothing", SERVER, async (t) => {
  const you = await openOnWire(await visit(t));
  await openCube(you, "#cube=1~3~F_R_U2~~3");
  await you.says("Free play");
  await you.press("Next move");
  await you.guides("Turn 2 of 3");
  await you.wire.cut();
  await you.press("Shortest");
  await you.guides(/Turn 2 of 3.*The connection is lost/);
});

test("the page foresees stray turns and their taking back as the program makes them", SERVER, async (t) => {
  const you = await openOnWire(await visit(t));
  await openCube(you, "#cube=1~3~F_R_U2~~3");
  await you.says("Free play");
  await you.press("Solve");
  await you.guides("Turn 1 of 3");
  const card = () => you.page.locator(".guide :is(.heading, .teaching, .step, .sequence)").allTextContents();
  for (const keys of ["d;w", "o[", "]j", "R2", "B2", "w", "oj", "R2", "i"]) {
    you.wire.up = false;
    await (keys.endsWith("2") ? you.press(keys) : you.page.keyboard.type(keys));
    const foreseen = await card();
    await you.wire.cut();
    you.wire.mend();
    await you.page.waitForFunction(() => !localStorage.getItem("qubik.cube-1"));
    assert.deepEqual(await card(), foreseen, keys);
  }
});

test("help asks before it costs a solve its time", async (t) => {
  const you = await openCube(await visit(t));
  await you.press((await scramble(you))[0]);
  for (const help of ["Solve", "Next move", "Shortest", "Teach me"]) {
    await you.press(help);
    await you.press("Cancel");
    await you.says("On the clock");
  }
  await you.press("Next move");
  await you.press("Give up");
  await you.guides("Turn 2 of");
});

test("turns that the browser kept in a form that cannot be read are passed over", async (t) => {
  const you = await openCube(await visit(t));
  const turn = { action: { type: "turn", turn: "R" }, at: { clock: 1, millis: 1 } };
  for (const kept of ["{", "null", JSON.stringify({ revision: 0, sent: null, changes: [turn] })]) {
    await you.page.evaluate((kept) => localStorage.setItem("qubik.cube-1", kept), kept);
    await you.page.reload();
    await you.shows(SOLVED);
  }
  await you.press("R");
  await you.says("Free play");
});
