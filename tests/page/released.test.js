// What the page of release 0.1.0 kept in the browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openCube } from "./cube-harness.js";
import { SERVER, useBrowser } from "./harness.js";

const visit = useBrowser();

const SEAT = "0123456789abcdef".repeat(2);
const PAINTING = "....U........R....RRDFFB..L....D........L........B....";
const STORAGE = {
  "qubik.settings": '{"version":1,"theme":"dark","look":"wire","sound":false,"warnings":true,"priorities":false}',
  "qubik.seat-1": SEAT,
  "qubik.painting.1.3": PAINTING,
};

test("the settings, the seat and the painted cube of 0.1.0 are taken up", SERVER, async (t) => {
  const you = await visit(t);
  await you.page.evaluate((storage) => Object.assign(localStorage, storage), STORAGE);
  /** @type {string[]} */
  const sent = [];
  you.page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(`${payload}`)));
  await you.page.reload();
  await you.says("Your move");
  assert.equal(await you.page.locator("html").getAttribute("data-theme"), "dark");
  assert.equal(await you.page.locator(".board").getAttribute("data-look"), "wire");

  await you.invite({});
  assert.ok(sent.some((message) => message.includes(`"token":"${SEAT}"`)));
  await you.press("Close");

  await openCube(you);
  await you.press("My cube");
  await you.page.locator(`.painter .net[data-stickers="${PAINTING}"]`).waitFor();
});
