// Frame times while a nearly full 6x6x6 board turns, and while a 7x7x7 cube's layers do.
// Usage: cargo build && node benches/frames.js

import { openCube } from "../tests/page/cube-harness.js";
import { DESKTOP, launch, Player, serve } from "../tests/page/harness.js";

const PIECES = 200;
const FRAMES = 300;

/** Runs in the page. Turns the board by a degree a frame, and times each frame and the page's own part in it. */
async function turn({ frames, twists }) {
  const [gaps, scripts] = [[], []];
  const nextFrame = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (draw) =>
    nextFrame((now) => {
      const started = performance.now();
      draw(now);
      scripts.push(performance.now() - started);
    });
  let before = await new Promise(nextFrame);
  while (gaps.length < frames) {
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    // A turn takes nine frames, so a layer is always moving.
    const key = gaps.length % 8 === 0 && twists[(gaps.length / 8) % twists.length];
    if (key) document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    const now = await new Promise(nextFrame);
    gaps.push(now - before);
    before = now;
  }
  window.requestAnimationFrame = nextFrame;
  return { gaps, scripts };
}

function summary(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * sorted.length)].toFixed(1);
  return `median ${at(0.5)} ms, 95% within ${at(0.95)} ms`;
}

/** The milliseconds of processor time that the page's thread has used. Other programs barely change this figure. */
async function threadTime(session) {
  const { metrics } = await session.send("Performance.getMetrics");
  return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
}

const browser = await launch();
const server = await serve();
try {
  const you = await Player.open(await browser.newContext(DESKTOP), server.url);
  // Under this goal no line ends the game early.
  await you.newGame({ shape: "6x6x6", opponent: "", goal: "most-lines" });
  const names = await you.names("");
  await you.play(
    Array.from({ length: PIECES }, (_, move) => names[(move * move * 6 + move * 37) % names.length]).join(" "),
  );
  const session = await you.page.context().newCDPSession(you.page);
  await session.send("Performance.enable");
  const measure = async (look, twists = "") => {
    const before = await threadTime(session);
    const { gaps, scripts } = await you.page.evaluate(turn, { frames: FRAMES, twists });
    const work = ((await threadTime(session)) - before) / FRAMES;
    const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
    console.log(`${look}: ${rate.toFixed(1)} frames a second. Frame: ${summary(gaps)}. Script: ${summary(scripts)}.`);
    console.log(`  Processor time of the page's thread: ${work.toFixed(1)} ms a frame.`);
  };
  for (const look of ["Shelves", "Wire frame"]) {
    await you.press(look);
    await measure(look);
  }
  await openCube(Object.assign(you, { server }));
  await you.press("7×7");
  await you.press("Scramble");
  await you.says("Scrambled");
  await measure("7x7x7 cube", "u,h5;");
} finally {
  await browser.close();
  await server.stop();
}
