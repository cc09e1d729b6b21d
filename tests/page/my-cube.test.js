// "My cube" on the larger sizes: painting, text and links.

import assert from "node:assert/strict";
import { test } from "node:test";
import { after, openCube } from "./cube-harness.js";
import { PHONE, useBrowser } from "./harness.js";

const visit = useBrowser();

const painted = (you, stickers) => you.page.locator(`.painter .net[data-stickers^="${stickers}"]`).waitFor();
const complains = (you, text) => you.page.locator("dialog .problem", { hasText: text }).waitFor();

test("a 4×4 is typed, its wrong sticker is marked and mended, and its link opens elsewhere", async (t) => {
  const you = await openCube(await visit(t));
  const stickers = after("Rw U Fw'", 4);
  await you.press("4×4");
  await you.shows(after("", 4));
  await you.paint([...stickers].with(1, stickers[1] === "D" ? "U" : "D").join(""));
  await complains(you, "but each colour has 16");
  assert.match(await you.page.locator(":focus").getAttribute("aria-label"), /^row 1, column 2: .*may be wrong/);
  await you.checkAccessibility();
  await you.page.keyboard.type("wrgyob"["URFDLB".indexOf(stickers[1])]);
  await you.press("Next face");
  await you.press("Solve it");
  await you.shows(stickers);
  await (await openCube(await visit(t), await you.link())).shows(stickers);
});

test("on a phone a 7×7 is chosen in the dialog, and a finger paints a row, which only Clear loses", async (t) => {
  const you = await openCube(await visit(t, PHONE));
  const openLargest = async () => {
    await you.press("My cube");
    await you.page.getByLabel("Size of your cube").selectOption("7×7");
    await you.page.locator(".face > button").nth(48).waitFor();
  };
  await openLargest();
  await you.checkAccessibility();
  await you.press("red");
  const session = await you.context.newCDPSession(you.page);
  for (let place = 0; place < 7; place++) {
    const { x, y, width } = await you.page.locator(".face > button").nth(place).boundingBox();
    assert.ok(width >= 32, `${width}`);
    const touchPoints = [{ x: x + width / 2, y: y + width / 2 }];
    await session.send("Input.dispatchTouchEvent", { type: place ? "touchMove" : "touchStart", touchPoints });
  }
  const before = `${".".repeat(98)}RRRRRRR`;
  await painted(you, `${before}.`);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await you.press("green");
  await you.press("Fill");
  await you.page.reload();
  await you.says("Solved");
  await openLargest();
  await you.press("Clear all");
  await you.press("Cancel");
  await painted(you, `${before}${"F".repeat(42)}.`);
  await you.press("Clear all");
  await you.press("Clear");
  await painted(you, ".".repeat(294));
});

test("a state of any size is pasted, and an impossible one is shown with its stickers marked", async (t) => {
  const you = await openCube(await visit(t, { permissions: ["clipboard-write"] }));
  const paste = async (text) => {
    await you.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await you.page.keyboard.press("Control+v");
  };
  const solved = after("", 5);
  await you.says("Solved");
  await paste([...solved].with(6, "F").with(57, "U").join(""));
  await you.press("Show the stickers");
  await complains(you, "Of the centres that can reach");
  assert.equal(await you.page.locator(".painter .net [data-colour]").nth(6).getAttribute("class"), "marked");
  await you.checkAccessibility();
  await paste(solved.slice(1));
  await complains(you, "149");
  await you.checkAccessibility();
  await you.page.locator("#cube-state").fill(after("3Rw U", 6));
  await you.press("Show the cube");
  await you.press("Solve it");
  await you.shows(after("3Rw U", 6));
});
