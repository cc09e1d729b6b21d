// Scanning with a live camera.

import assert from "node:assert/strict";
import { test } from "node:test";
import { after, openCube } from "./cube-harness.js";
import { DESKTOP, PHONE, useBrowser } from "./harness.js";
import { ALLOW_CAMERA, faceOf, fakeCamera, HOLDS, openScan } from "./scan-harness.js";

const camera = fakeCamera();
const visit = useBrowser(...camera.flags);
const visitRefusing = useBrowser("--use-fake-device-for-media-stream", `${ALLOW_CAMERA}=deny`);
const SCRAMBLE = "R U F2 L' D B R2 U' F L2 D' B";

/** Keeps every track that the page is given, and says how many are running. */
async function watchTracks(page) {
  await page.evaluate(() => {
    const [devices, open] = [navigator.mediaDevices, navigator.mediaDevices.getUserMedia];
    globalThis.tracks = [];
    devices.getUserMedia = async (wanted) => {
      const stream = await open.call(devices, wanted);
      tracks.push(...stream.getTracks());
      return stream;
    };
  });
  return (count) => page.waitForFunction((n) => tracks.filter((it) => it.readyState === "live").length === n, count);
}

for (const [size, device, turns] of [
  [3, PHONE, SCRAMBLE],
  [6, DESKTOP, `Rw 3Uw' 3Fw Lw2 Dw 3Rw' Bw ${SCRAMBLE}`],
]) {
  test(`a ${size}×${size} is scanned face by face, confirmed and set up`, async (t) => {
    const stickers = after(turns, size);
    camera.show("");
    const you = await openCube(await visit(t, device));
    const running = await watchTracks(you.page);
    await openScan(you, "Scan");
    await you.advises(/Show one whole face|Come closer/);
    for (const [at, face] of [...HOLDS].entries()) {
      await you.asks(`Face ${at + 1} of 6`);
      if (at === 1) {
        await you.advises("Face 1 is taken: now turn the cube");
        assert.equal(await you.page.locator(".viewfinder circle").count(), size ** 2);
        await you.checkAccessibility();
      }
      camera.show(faceOf(stickers, face));
    }
    await you.reviews(stickers);
    await running(0);
    await you.checkAccessibility();
    await you.press("Solve it");
    await you.shows(stickers);
    const kept = await you.page.evaluate(() => JSON.stringify(localStorage));
    assert.ok(kept.length < 2000, "the browser keeps no picture");
  });
}

test("a face shown twice and another size are not taken, and a face can be taken again", async (t) => {
  const stickers = after(SCRAMBLE);
  camera.show(faceOf(stickers, "F"));
  const you = await openScan(await openCube(await visit(t)), "Scan");
  await you.asks("Face 2 of 6");
  camera.show(faceOf(stickers, "R"));
  await you.asks("Face 3 of 6");
  camera.show(faceOf(stickers, "F"));
  await you.advises("This is face 1 again");
  camera.show("URFDLBURFDLBURFD");
  await you.advises("This looks like a 4×4, but the scan is of a 3×3");
  await you.press("Face 1, the front: take it again");
  await you.asks("Show this face again, with the top face above it");
  camera.show(faceOf(stickers, "F"));
  await you.asks("Face 3 of 6");
});

test("the camera runs only while its picture is in sight, and one that stops gives way to photographs", async (t) => {
  camera.show("");
  const you = await openCube(await visit(t));
  const running = await watchTracks(you.page);
  const hide = (value) =>
    you.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await openScan(you, "Scan");
  const absences = [
    [() => you.press("Paint"), () => you.press("Scan")],
    [() => hide(true), () => hide(false)],
    [() => you.page.keyboard.press("Escape"), () => openScan(you, "Scan")],
    [() => you.page.goBack(), () => openCube(you).then(() => openScan(you, "Scan"))],
  ];
  for (const [leave, comeBack] of absences) {
    await running(1);
    await leave();
    await running(0);
    await comeBack();
  }
  await running(1);
  await you.advises(/Show one whole face|Come closer/);
  await you.page.evaluate(() => tracks.at(-1).stop());
  await you.complains("The camera was unplugged or turned off");
  await you.page.getByRole("button", { name: "Choose photos" }).waitFor();
});

test("a refused camera gives way to photographs", async (t) => {
  const you = await openScan(await openCube(await visitRefusing(t, PHONE)), "Scan");
  await you.complains(/The camera was refused.*Photographs work as well, and so does Paint/);
  await you.page.getByRole("button", { name: "Take a photo" }).waitFor();
  await you.checkAccessibility();
});
