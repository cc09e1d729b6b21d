// Scanning from photographs, in a browser with no camera.

import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { after, openCube } from "./cube-harness.js";
import { DESKTOP, SITE, useBrowser } from "./harness.js";
import { ALLOW_CAMERA, faceOf, HOLDS, openScan, photo, sidewaysPhoto } from "./scan-harness.js";

const visit = useBrowser(
  ALLOW_CAMERA,
  "--use-fake-device-for-media-stream=device-count=0",
  "--host-resolver-rules=MAP cube.test 127.0.0.1",
);
const SCRAMBLE = "R U F2 L' D B R2 U' F L2 D' B";

/** Numbered as a camera would, past 9, so that their order is not the alphabet's. */
const photosOf = (stickers) => [...HOLDS].map((face, at) => photo(`IMG_${7 + at}.png`, faceOf(stickers, face)));
/** Of a 4×4. */
const centreOf = (stickers, letter) =>
  [...stickers].findIndex((it, at) => it === letter && [5, 6, 9, 10].includes(at % 16));

test("with no camera, six photographs are read in the order of their numbers, or by their faces' names", async (t) => {
  const you = await openScan(await openCube(await visit(t)), "Scan");
  await you.complains("No camera was found");
  const [small, large] = [after(SCRAMBLE, 2), after(`Rw 3Uw' 3Fw Lw2 Dw 3Rw' Bw ${SCRAMBLE}`, 7)];
  await you.gives(...photosOf(small).toReversed());
  await you.reviews(small);
  await you.press("Photos");
  await you.gives(...[..."URFDLB"].map((face) => photo(`${face}.png`, faceOf(large, face))));
  await you.reviews(large);
  await you.press("Solve it");
  await you.shows(large);
});

test("a plain-HTTP address has no live camera, and takes photographs", async (t) => {
  const you = await visit(t, DESKTOP, { args: ["--public-url", "http://cube.test"] });
  you.server.url = you.server.url.replace(/\/\/[^:]+/, "//cube.test");
  await openScan(await openCube(you), "Scan");
  await you.complains("Browsers give a live camera only to an https address");
  await you.page.getByText(SITE ? "Pictures stay in this browser" : "go to qubik at cube.test").waitFor();
  await you.gives(...photosOf(after(SCRAMBLE)));
  await you.reviews(after(SCRAMBLE));
  await you.press("Solve it");
  await you.guides("green in front, white on top");
});

test("a photograph is turned as its EXIF says", async (t) => {
  const you = await openScan(await openCube(await visit(t)), "Photos");
  await you.gives(await sidewaysPhoto(you.page, "phone.jpg", "UUBBBBBBB"));
  await you.asks("Face 2 of 6");
  const isLight = (tiles) => tiles.map((tile) => Number(tile.style.background.match(/\d+/)[0] > 128)).join("");
  assert.equal(await you.page.locator(".slots i").evaluateAll(isLight), "110000000");
});

test("a photograph that will not do is named with its cause, and the others are kept", async (t) => {
  const you = await openScan(await openCube(await visit(t)), "Photos");
  const stickers = after(SCRAMBLE);
  const [front, ...rest] = photosOf(stickers);
  const huge = Buffer.from(front.buffer);
  for (const side of [16, 20]) huge.writeUInt32BE(20_000, side);
  huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);
  const jpeg = await sidewaysPhoto(you.page, "cut.jpg", faceOf(stickers, "R"));
  await you.gives(front);
  await you.asks("Face 2 of 6");
  for (const [file, cause] of [
    [{ ...front, name: "empty.png", buffer: Buffer.alloc(0) }, "it is damaged"],
    [{ ...front, name: "words.png", buffer: Buffer.from("no picture") }, "it is damaged"],
    [{ ...jpeg, buffer: jpeg.buffer.subarray(0, 0.7 * jpeg.buffer.length) }, "it is damaged"],
    [{ ...front, name: "cut.png", buffer: front.buffer.subarray(0, 0.7 * front.buffer.length) }, "it is damaged"],
    [{ ...front, name: "huge.png", buffer: huge }, "it is over the limit of 120 megapixels"],
    [photo("table.png", ""), "no cube was found in it"],
    [photo("other.png", "URFDLBURFDLBURFD"), "it shows a 4×4, but the scan is of a 3×3"],
    [{ ...front, name: "twice.png" }, "it shows the front face again"],
  ]) {
    await you.gives(file);
    await you.complains(`${file.name}: ${cause}`);
  }
  await you.checkAccessibility();
  const dataTransfer = await you.page.evaluateHandle(() => {
    const dragged = new DataTransfer();
    dragged.items.add(new File([new ArrayBuffer(51e6)], "long.jpg"));
    return dragged;
  });
  await you.press("Paint");
  await you.page.dispatchEvent("dialog", "drop", { dataTransfer });
  await you.complains("long.jpg: it is over the limit of 50 MB");
  await you.gives(front, front, ...rest);
  await you.complains("That is 7 photographs, but there is room for 5");
  await you.gives(...rest);
  await you.reviews(stickers);
});

test("stickers that could be either colour are marked, and are mended by keyboard", async (t) => {
  const you = await openScan(await openCube(await visit(t)), "Photos");
  // Any two centres of a 4×4 can change places, so the cube's own rules cannot settle these.
  const stickers = after(`Rw Uw' Fw ${SCRAMBLE}`, 4);
  const unclear = [centreOf(stickers, "R"), centreOf(stickers, "L")];
  await you.gives(...photosOf([...stickers].map((letter, at) => (unclear.includes(at) ? "?" : letter)).join("")));
  await you.asks(/The scan is unsure of \d+ marked stickers/);
  const squares = you.page.locator(".painter .net [data-colour]");
  for (const at of unclear) assert.equal(await squares.nth(at).getAttribute("class"), "marked");
  await you.press("Mend");
  assert.match(await you.page.locator(":focus").getAttribute("aria-label"), /may be wrong/);
  await you.press("Whole cube");
  for (const [at, key] of [
    [unclear[0], "r"],
    [unclear[1], "o"],
  ]) {
    await squares.nth(at).click();
    await you.page.keyboard.press(key);
    await you.press("Whole cube");
    assert.notEqual(await squares.nth(at).getAttribute("class"), "marked");
  }
  await you.press("Solve it");
  await you.shows(stickers);
});

test("a face that was held upside down is put right by a button, and its doubtful sticker goes with it", async (t) => {
  const you = await openScan(await openCube(await visit(t)), "Photos");
  const stickers = after(`Rw Uw' Fw ${SCRAMBLE}`, 4);
  const unclear = [centreOf(stickers, "R"), centreOf(stickers, "L")];
  const seen = [...stickers].map((letter, at) => (unclear.includes(at) ? "?" : letter));
  const first = unclear[0] - (unclear[0] % 16);
  seen.splice(first, 16, ...seen.slice(first, first + 16).reverse());
  await you.gives(...photosOf(seen.join("")));
  await you.page.getByRole("button", { name: /^Turn the \w+ face's colours half way round$/ }).click();
  const squares = you.page.locator(".painter .net [data-colour]");
  for (const at of unclear) assert.equal(await squares.nth(at).getAttribute("class"), "marked");
  await you.page.reload();
  await you.page.waitForSelector(".cube canvas[data-view]");
  await you.press("4×4");
  await you.shows([..."URFDLB"].map((face) => face.repeat(16)).join(""));
  await you.press("My cube");
  await you.press("Paint");
  for (const at of unclear) assert.equal(await squares.nth(at).getAttribute("class"), "marked");
});

test("a scan asks before it takes the place of a painting that is half done", async (t) => {
  const you = await openCube(await visit(t));
  await you.says("Solved");
  await you.press("My cube");
  await you.page.keyboard.type("rg");
  await you.press("Close");
  await openScan(you, "Photos");
  await you.gives(...photosOf(after(SCRAMBLE)));
  await you.page.getByRole("dialog", { name: "Replace your painting?" }).waitFor();
  await you.checkAccessibility();
  await you.press("Cancel");
  await you.press("Paint");
  assert.equal(await you.page.getAttribute(".painter .net", "data-stickers"), `${".".repeat(18)}RF`.padEnd(54, "."));

  await you.press("Photos");
  await you.press("Show the cube");
  await you.press("Replace");
  await you.reviews(after(SCRAMBLE));
});
