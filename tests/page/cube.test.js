import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { after, openCube, SOLVED } from "./cube-harness.js";
import { DESKTOP, MOTION, PHONE, SERVER, useBrowser } from "./harness.js";

const visit = useBrowser();
const AFTER_R = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB";

for (const [name, device] of Object.entries({ mouse: DESKTOP, finger: { ...PHONE, colorScheme: "light" } })) {
  test(`a layer follows a ${name} and snaps, and the background orbits`, async (t) => {
    const you = await openCube(await visit(t, { ...device, ...MOTION }));
    await you.slide([1, -1, 1.5], [1, 0.4, 1.5], async () => {
      const degrees = await you.degrees();
      assert.ok(degrees < -35 && degrees > -70, `${degrees}`);
    });
    await you.shows(AFTER_R);
    await you.slide([1, 1, 1.5], [0.7, 1, 1.5]);
    await you.slide([1, 1, 1.5], [-0.5, 1, 1.5]);
    await you.slide([1.5, 0, 1], [1.5, 0, -0.8]);
    await you.slide([-1, 1.5, 1], [0.5, 1.5, 1]);
    await you.counts("4 moves");
    assert.equal(await you.link(), "#cube=1~3~~R_U_E_F~4");
    const { yaw } = await you.view();
    await you.slide([-2.3, -1.2, 1.5], [-1, -1.2, 1.5]);
    assert.ok((await you.view()).yaw < yaw - 10);
    await you.counts("4 moves");
    await you.checkAccessibility();
  });
}

test("fast keys are all made, in order, and M does not mute", async (t) => {
  const you = await openCube(await visit(t, MOTION));
  await you.page.keyboard.type(`${"ijkf".repeat(12)}mui`);
  await you.counts("51 moves");
  await you.shows(AFTER_R);
  await you.page.keyboard.press("m");
  await you.page.keyboard.press("Control+z");
  await you.counts("51 moves");
  assert.equal(await you.page.getByRole("button", { name: "Sound" }).getAttribute("aria-pressed"), "true");
  await you.press("Redo");
  await you.counts("52 moves");
  await you.press("Reset");
  await you.shows(SOLVED);
});

test("turns made while the server is away are made when it is back", SERVER, async (t) => {
  const you = await openCube(await visit(t));
  await you.page.keyboard.type("j");
  await you.counts("1 move");
  await you.server.halt("SIGKILL");
  await you.says("Connection lost");
  await you.page.keyboard.type("fi");
  await you.server.restart();
  await you.counts("3 moves");
  await you.shows(AFTER_R);
});

test("a solve by hand is timed and saved, and one by the solver is not", async (t) => {
  const you = await openCube(await visit(t));
  await you.press("2×2");
  await you.press("Scramble");
  await you.says("Scrambled");
  const scramble = (await you.page.textContent(".scramble")).split(" ").slice(1);
  const undone = (turn) => (turn.endsWith("'") ? turn[0] : turn.endsWith("2") ? turn : `${turn}'`);
  for (const turn of scramble.toReversed()) await you.press(undone(turn));
  await you.says("Solved in");
  await you.press("Scramble");
  await you.says("Scrambled");
  await you.press("Solve");
  await you.press("Play");
  await you.guides("Solved!");
  await you.page.reload();
  await you.press("Close the steps");
  await you.says("Only a scramble solved by hand earns a time");
  await you.press("Times");
  assert.match(await you.page.textContent(".figures"), /^Best[\d:.]+Average of 5–Solves1$/);
  await you.checkAccessibility();
  await you.page.getByRole("button", { name: /^Delete \d/ }).click();
  await you.press("Delete time");
  await you.page.locator(".figures", { hasText: "Best–Average of 5–Solves0" }).waitFor();
});

test(
  "Shortest proves a short scramble, and Stop gives a guest the best so far with no table built",
  SERVER,
  async (t) => {
    const you = await openCube(await visit(t, DESKTOP, { args: ["--public-url", "https://qubik.example"] }));
    const scrambleBy = async (turns) => {
      await you.press("Reset");
      await you.shows(SOLVED);
      for (const turn of turns.split(" ")) await you.press(turn);
      await you.shows(after(turns));
    };
    await scrambleBy("R U F2 L' D B R2 U' F L2 D' U");
    await you.press("Shortest");
    await you.guides("A shortest solutionTurn 1 of 12");

    await you.press("Scramble");
    await you.says("Scrambled");
    await you.press("Shortest");
    await you.page.locator(".shortest", { hasText: /Trying 1[45] turns.*only the server's owner can build/ }).waitFor();
    assert.match(await you.page.textContent(".shortest [role=timer]"), /^0:\d\d of 1:00$/);
    await you.checkAccessibility();
    await you.press("Stop");
    await you.guides(/Best so farTurn 1 of (1[789]|20).*not proved shortest. At least 1[45] turns/);
    await you.page.locator(".guide [type=range]").press("End");
    await you.shows(SOLVED);
    assert.ok(!existsSync(you.server.cache));

    await scrambleBy("R U F2 L' D B R2 U' F L2 D' B U R' F D2 L B' U2");
    await you.press("Shortest");
    await you.page
      .getByText(/Trying 1\d turns/)
      .first()
      .waitFor();
    await you.press("R");
    await you.says("Free play");
  },
);

test("a mixed 4x4x4 is solved, and Shortest looks for a shorter way with no table built", async (t) => {
  const you = await openCube(await visit(t, DESKTOP, { args: ["--public-url", "https://qubik.example"] }));
  await you.press("4×4");
  await you.press("Scramble");
  await you.says("Scrambled");
  await you.press("Solve");
  await you.guides(/SolutionTurn 1 of 4\d/);
  await you.press("Shortest");
  await you.guides(/Best so farTurn 1 of 4\d.*not proved shortest\./);
  await you.page.locator(".guide [type=range]").press("End");
  await you.guides("Solved");
  assert.match(await you.stickers(), /^((.)\2{15}){6}$/);
  assert.ok(!you.server.cache || !existsSync(you.server.cache));
});

test("a reload keeps the cube, and a link opens it on another server", async (t) => {
  const you = await openCube(await visit(t));
  await you.press("5×5");
  await you.press("3Rw'");
  await you.press("2U");
  await you.counts("2 moves");
  await you.page.reload();
  await you.counts("2 moves");
  const link = await you.link();
  const friend = await openCube(await visit(t, MOTION), link);
  await friend.shows(await you.stickers());
  await friend.press("Solve");
  await friend.guides("Turn 1 of 3");
  await friend.press("Play");
  await friend.guides("Solved");
  await openCube(friend, link.slice(0, -4));
  await friend.guides("cut short");
});

test("an algorithm is read, rewritten, stepped and scrubbed", async (t) => {
  const you = await openCube(await visit(t, MOTION));
  await you.press("Algorithm");
  const field = you.page.getByRole("textbox", { name: "Algorithm" });
  await field.fill("R’ U Q F");
  assert.equal(await you.page.textContent(".algorithm mark"), "Q");
  await you.checkAccessibility();
  await field.fill("R R U U'");
  await you.press("Simplify");
  await you.page.getByText("1 turn, order 2").waitFor();
  await field.fill("[U, R]6");
  await you.press("Invert");
  await you.page.waitForFunction(() => document.querySelector("textarea").value.startsWith("R U R' U'"));
  await field.press("Enter");
  await you.press("Pause");
  await you.page.getByRole("slider").fill("1");
  await you.shows(AFTER_R);
  await you.guides("Turn the top face so that its front goes to the left.");
  await you.press("Next turn");
  await you.press("Previous turn");
  await you.shows(AFTER_R);
  await you.page.getByRole("slider").fill("24");
  await you.shows(SOLVED);
  await you.checkAccessibility();
});

test("Next move and Teach me lead to a solved cube", async (t) => {
  const you = await openCube(await visit(t), "#cube=1~3~R_U~~2");
  await you.says("Free play");
  await you.press("Next move");
  await you.shows(AFTER_R);
  await you.press("Next move");
  await you.shows(SOLVED);
  await openCube(you, "#cube=1~3~R_U_F_D2_Li_B_U2_R~~8");
  await you.says("Free play");
  await you.press("Teach me");
  await you.guides("1/7 · Bottom cross");
  const isCropped = (turns) => turns.some((turn) => turn.scrollWidth > turn.clientWidth);
  assert.equal(await you.page.locator(".sequence > span").evaluateAll(isCropped), false);
  const scrambled = you.page.locator(`.cube-stage .net[data-stickers="${await you.stickers()}"]`);
  await you.page.getByRole("slider").press("End");
  await scrambled.waitFor({ state: "detached" });
  await you.announces("Solved!");
  assert.match(await you.stickers(), /^((.)\2{8}){6}$/);
});

test("My cube marks a wrong sticker, mends a turned face, and then guides", async (t) => {
  const you = await openCube(await visit(t, PHONE));
  const trouble = (text) => you.page.locator(".trouble", { hasText: text }).waitFor();
  await you.paint(`R${SOLVED.slice(1)}`);
  await trouble("There are 10 red stickers and 8 white, but");
  assert.equal(await you.page.locator(".painter .net .marked").count(), 1);
  await you.checkAccessibility();
  await you.press("Close");
  await you.paint("UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB");
  await trouble("An edge is flipped. Which one cannot be told");
  await you.press("Close");
  await you.paint(`UUUUUUFFF${AFTER_R.slice(9)}`);
  await you.press("Turn the top face's colours anticlockwise");
  await you.press("Solve it");
  await you.guides("green in front, white on top");
  await you.shows(AFTER_R);
  await you.guides("Turn the right face so that its front goes down.");
  await you.press("Next turn");
  await you.shows(SOLVED);
});
