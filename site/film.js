// Films the page for the README: a game to its end, and a cube being solved. Usage: cargo build && npm run film

import { writeFileSync } from "node:fs";
import gifenc from "gifenc";
import { PNG } from "pngjs";
import { openFolded } from "../tests/page/cube-harness.js";
import { launch, Player, serve } from "../tests/page/harness.js";

const SIZE = { width: 960, height: 600 };
const FRAME_MS = 80;
/** The last colour of a frame's palette lets the frame before show through. */
const CLEAR = 255;

class Film {
  #gif = gifenc.GIFEncoder();
  /** @type {Uint32Array | undefined} */
  #before;

  /**
   * Adds what the page shows now. Only the pixels that have changed are stored.
   * @param {import("playwright-core").Page} page
   * @param {number} delay How long it stays, in milliseconds.
   */
  async shoot(page, delay) {
    const rgba = new Uint8Array(PNG.sync.read(await page.screenshot()).data);
    const [pixels, palette] = [new Uint32Array(rgba.buffer), gifenc.quantize(rgba, CLEAR)];
    const indexes = gifenc
      .applyPalette(rgba, palette)
      .map((index, at) => (pixels[at] === this.#before?.[at] ? CLEAR : index));
    while (palette.length <= CLEAR) palette.push([0, 0, 0]);
    const keepBelow = { transparent: true, transparentIndex: CLEAR, dispose: 1 };
    this.#gif.writeFrame(indexes, SIZE.width, SIZE.height, { palette, delay, ...keepBelow });
    this.#before = pixels;
  }

  /** @param {string} path */
  save(path) {
    this.#gif.finish();
    writeFileSync(path, this.#gif.bytes());
  }
}

const [server, browser, film] = [await serve(), await launch(), new Film()];
try {
  // With no animation, every frame is of the page at rest, however slow the machine is.
  const context = await browser.newContext({ viewport: SIZE, colorScheme: "dark", reducedMotion: "reduce" });
  const you = Object.assign(await Player.open(context, server.url), { server });
  const shoot = (delay) => you.settle().then(() => film.shoot(you.page, delay));
  await you.playOut(async (name) => {
    await you.cell(name).hover();
    await shoot(600);
    await you.cell(name).click();
  });
  await you.page.mouse.move(0, 0);
  await you.page.evaluate(() => document.activeElement.blur());
  await shoot(900);
  for (let degrees = 0; degrees < 45; degrees += 3) {
    for (let step = 0; step < 3; step++) await you.page.keyboard.press("ArrowRight");
    await shoot(FRAME_MS);
  }
  await shoot(900);

  await openFolded(you);
  await you.page.getByRole("button", { name: /^Scramble/ }).click();
  await you.page.waitForFunction(() => !/^U{9}/.test(document.querySelector(".cube-stage .net").dataset.stickers));
  await you.page.getByRole("button", { name: /^Solve/ }).click();
  const next = you.page.locator(".guide").getByRole("button", { name: /^Next/ });
  await next.waitFor();
  for (let delay = 900; !/^(?:(.)\1{8}){6}$/.test(await you.stickers()); delay = 250) {
    await shoot(delay);
    await next.click();
  }
  await shoot(1500);
  film.save("docs/film.gif");
} finally {
  await browser.close();
  await server.stop();
}
