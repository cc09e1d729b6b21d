// Starts the real program and a real browser, and plays as a person would. With QUBIK_SITE set to the folder of a built
// site, the same tests run against that.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { hostFiles } from "./static-host.js";

export const PROGRAM = process.env.QUBIK_BIN ?? "target/debug/qubik";
export const SITE = process.env.QUBIK_SITE;
/** The options of a test that is about a server. */
export const SERVER = { skip: SITE && "the site has no server" };
/** It only ends a test that hangs, so it leaves room for a machine that is busy. */
const PATIENCE_MS = 120_000;
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const UNREACHABLE = /ERR_CONNECTION_(REFUSED|RESET)|^WebSocket connection to .* failed/;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
/** Frames are dear without a graphics card, so only a test that asks for this has animations. */
export const MOTION = { reducedMotion: "no-preference" };
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

export function qubik(...args) {
  return execFileSync(PROGRAM, args, { encoding: "utf8" }).trim();
}

export function onPath(...names) {
  return names.flatMap((name) => process.env.PATH.split(delimiter).map((at) => join(at, name))).find(existsSync);
}

export function launchOptions() {
  // The shell opens a page for half the work, as it builds no window round it.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const executablePath = process.env.CHROMIUM ?? onPath(...names);
  assert.ok(executablePath, "no Chromium on the PATH: install it, or set CHROMIUM");
  return { executablePath, args: ["--disable-quic"] };
}

export function launch(...flags) {
  const options = launchOptions();
  return chromium.launch({ ...options, args: [...options.args, ...flags] });
}

async function start(args, port, data, cache) {
  const child = spawn(PROGRAM, ["serve", "--no-open", "--seed", "1", "--port", `${port}`, ...args], {
    env: { ...process.env, QUBIK_DATA_DIR: data, QUBIK_CACHE_DIR: cache },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  const failed = exited.then(([status]) => [`the server ended with status ${status}`]);
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  assert.match(line, /http/);
  return { child, exited, url: line.match(/http\S+/)[0] };
}

/** After `halt`, `restart` brings the server back on the same port and data. */
export const serve = (serving) => (SITE ? hostFiles(SITE) : runServer(serving));

async function runServer({ args = [], data = mkdtempSync(join(tmpdir(), "qubik-")) } = {}) {
  const cache = join(data, "cache");
  let running = await start(args, 0, data, cache);
  const server = {
    url: running.url,
    port: new URL(running.url).port,
    data,
    cache,
    wasHalted: false,
    async halt(signal) {
      server.wasHalted = true;
      running.child.kill(signal);
      await running.exited;
    },
    async restart(newArgs = args) {
      running = await start(newArgs, server.port, data, cache);
    },
    async stop() {
      await server.halt("SIGINT");
      rmSync(data, { recursive: true, force: true });
    },
  };
  return server;
}

/** A board's or a cube's description, which lies beside the page's icon. */
export async function described(url, what) {
  const [, icon] = (await (await fetch(url)).text()).match(/rel="icon" href="(.*?)"/);
  return (await fetch(new URL(`api/${what}.json`, new URL(icon, url)))).json();
}

/** Gives a file's tests one browser, and returns their way to visit the page in it. Its `at` begins at another screen. */
export function useBrowser(...flags) {
  let browser;
  before(async () => {
    browser = await launch(...flags);
  });
  after(() => browser?.close());
  const at = (t, fragment, device, serving) => visit(t, browser, fragment, device, serving);
  return Object.assign((t, device, serving) => at(t, "", device, serving), { at });
}

/**
 * Opens the page on a server of its own. The player's `company` opens a link in a context that shares nothing with it.
 * The test fails on any console error.
 */
async function visit(t, browser, fragment, device, serving = {}) {
  const [server, contexts, errors] = [await serve(serving), [], []];
  t.after(async () => {
    for (const context of contexts) await context.close();
    // The browser logs each try at a server that is down.
    const faults = errors.filter((error) => !(server.wasHalted && UNREACHABLE.test(error)));
    await server.stop();
    assert.deepEqual(faults, []);
  });
  const company = async (url, device) => {
    const context = await browser.newContext({ colorScheme: "dark", reducedMotion: "reduce", ...DESKTOP, ...device });
    contexts.push(context);
    // The site's service takes its seed from here, as the server does from --seed.
    if (SITE) await context.addInitScript(() => Object.assign(globalThis, { qubikSeed: 1 }));
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("weberror", (error) => errors.push(`${error.error().stack}`));
    return Object.assign(await Player.open(context, url), { server, context, errors, company });
  };
  return company(server.url + fragment, device);
}

/** Where a point is on the screen, worked out here so that the page's projection is checked, not trusted. */
export function onScreen([x, y, z], view, box) {
  const turn = (a, b, degrees) => {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    return [a * cos - b * sin, a * sin + b * cos];
  };
  const [right, forward] = turn(x, z, view.yaw);
  const [up, near] = turn(y, forward, view.pitch);
  const pixels = (view.zoom * view.distance) / (view.distance - near);
  return [box.x + view.x + right * pixels, box.y + view.y - up * pixels];
}

export class Player {
  static async open(context, url) {
    const player = new Player();
    player.page = await context.newPage();
    player.page.setDefaultTimeout(PATIENCE_MS);
    await player.page.goto(url);
    await player.page.waitForSelector("canvas[data-view]");
    return player;
  }

  cell(name) {
    return this.page.locator(`[role=gridcell][data-name="${name}"]`);
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  says(text) {
    return this.page.locator(".status", { hasText: text }).waitFor();
  }

  /** Waits until a screen reader has been told this. A notice is waited for so, as it soon leaves the status card. */
  announces(text) {
    return this.page.locator("[role=log]", { hasText: text }).waitFor({ state: "attached" });
  }

  moves() {
    return this.page.locator(".moves li button").allTextContents();
  }

  hasMoves(count) {
    return this.page.waitForFunction((count) => document.querySelectorAll(".moves li button").length === count, count);
  }

  names(selector) {
    return this.page.locator(`[role=gridcell]${selector}`).evaluateAll((cells) => cells.map((it) => it.dataset.name));
  }

  marks() {
    return this.page.locator("[role=gridcell]").evaluateAll((cells) => cells.map((it) => it.dataset.mark).join(""));
  }

  /** Waits for the next frames, by which time the page has drawn what it was going to. */
  settle() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** Fills in a dialog, and unfolds it where a field is out of sight. A boolean is for a tick box. */
  async choose(choices) {
    for (const [name, value] of Object.entries(choices)) {
      const field = typeof value === "boolean" ? `[name=${name}]` : `[name=${name}][value="${value}"]`;
      const folded = this.page.locator(`dialog details:not([open]):has(${field}) > summary`);
      if (await folded.count()) await folded.click();
      await this.page.setChecked(field, value !== false);
    }
  }

  async newGame(choices) {
    // After a reload the button is there before the game is.
    await this.page.waitForSelector("[role=gridcell]");
    const announced = await this.page.locator("[role=log] p").last().elementHandles();
    await this.press("New game");
    await this.choose(choices);
    await this.press("Start");
    // A computer that starts may have been announced since.
    await this.page.waitForFunction((old) => {
      const lines = [...document.querySelector("[role=log]").children];
      return lines.slice(lines.indexOf(old) + 1).some((line) => line.textContent.startsWith("New game"));
    }, announced[0] ?? null);
    await this.settle();
  }

  /** Makes a game by link, and gives the link. Its dialog stays open. */
  async invite(choices) {
    await this.press("Play a friend");
    await this.choose(choices);
    await this.press("Get the link");
    return this.page.locator("#share-link").inputValue();
  }

  /** Types each move, for a game between two people. */
  async play(names) {
    let count = (await this.moves()).length;
    for (const name of names.split(" ")) {
      await this.page.keyboard.type(`${name}\n`);
      await this.hasMoves(++count);
    }
  }

  async view() {
    await this.settle();
    return JSON.parse(await this.page.locator(".stage canvas").getAttribute("data-view"));
  }

  async boardInfo(shape) {
    return described(new URL(this.page.url()), `board/${shape}`);
  }

  /** Where a cell is on the screen. */
  async locate(name, shape = "4x4x4", look = "shelves") {
    const info = await this.boardInfo(shape);
    const { at } = info[look].stage.anchors[info.names.indexOf(name)];
    const [view, box] = [await this.view(), await this.page.locator(".stage canvas").boundingBox()];
    return onScreen(at, view, box);
  }

  async drag([x, y], right, down) {
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + right, y + down, { steps: 6 });
    await this.page.mouse.up();
  }

  /** Plays X to the end of the game with a bot's moves, making each through `place`. */
  async playOut(place, { bot = "level8", shape = "4x4x4", goal = "first-line", player = "1", time = "300ms" } = {}) {
    for (;;) {
      await this.says(/Your move|win|draw/);
      if (await this.page.locator(".status.result").count()) return;
      const args = ["--bot", bot, "--shape", shape, "--goal", goal, "--seed", "1", "--time", time];
      const name = (await this.names(""))[Number(qubik("move", player, await this.marks(), ...args))];
      await place(name);
      await this.cell(name).and(this.page.locator(":not([data-mark='.'])")).waitFor();
    }
  }

  /** Checks that the end of a 4x4x4 game is shown and announced, whichever way the bots took it. */
  async checkResult() {
    const won = await this.page.locator(".won").evaluateAll((cells) => cells.map((it) => it.dataset.mark).join(""));
    assert.ok(/^(x{4,}|o{4,})$/.test(won) || !(await this.marks()).includes("."), `the winning cells hold "${won}"`);
    const result = { x: "You win!", o: "Computer wins" }[won[0]] ?? "A draw";
    await this.says(result);
    await this.announces(`played ${(await this.moves()).at(-1)}. ${result}`);
  }

  async checkAccessibility() {
    if (!(await this.page.evaluate(() => "axe" in globalThis))) await this.page.evaluate(AXE);
    // Every rule is still run on every element, but those that pass are not described.
    const violations = await this.page.evaluate(
      async () => (await axe.run({ resultTypes: ["violations"] })).violations,
    );
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      [],
    );
  }
}
