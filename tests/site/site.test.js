// What only the static site does: it keeps everything in the browser, and needs no network.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { editionIn, publish } from "../../site/build.js";
import { openCube } from "../page/cube-harness.js";
import { launchOptions, PHONE, Player, PROGRAM, SITE, serve, useBrowser } from "../page/harness.js";

const visit = useBrowser();
const TWO_PEOPLE = { shape: "3x3", opponent: "" };

const goTo = (you, name) => you.page.getByRole("link", { name, exact: true }).click();
const isKeptForOffline = (you) => you.page.waitForFunction(() => navigator.serviceWorker.controller);
const editionOf = (you) => you.page.locator('script[src$="main.js"]').getAttribute("src");

function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "qubik-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** The same site with one file changed. */
function nextEdition(t) {
  const [folder, edition] = [scratch(t), editionIn(SITE)];
  cpSync(join(SITE, edition), join(folder, "draft"), { recursive: true });
  appendFileSync(join(folder, "draft", "styles.css"), "/* newer */");
  publish(join(folder, "draft"), join(folder, "site"));
  return join(folder, "site");
}

test("after one visit it plays, analyses and solves with no network", async (t) => {
  const you = await visit(t);
  await isKeptForOffline(you);
  await you.server.halt();
  await you.page.reload();
  await you.says("Your move");
  await you.newGame({ shape: "5x5x5" });
  await you.page.keyboard.type("3c3\n");
  await you.hasMoves(2);
  await you.page.goto(`${you.server.url}#analysis=1~3x3~first-line~~x~~~a1~1`);
  await you.says(/draw/i);
  await goTo(you, "Cube");
  await you.press("Scramble");
  await you.says("Scrambled");
  await you.press("Solve");
  await you.page.locator(".guide").waitFor();
});

test("a move that was shown outlasts a killed browser", async (t) => {
  const [profile, server] = [scratch(t), await serve()];
  t.after(server.stop);
  const first = await chromium.launchPersistentContext(profile, launchOptions());
  const you = await Player.open(first, server.url);
  await you.newGame(TWO_PEOPLE);
  await you.play("b2 a1 c3");
  const { processInfo } = await (await first.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const closed = new Promise((done) => first.on("close", done));
  // One may have gone with the browser already.
  spawnSync("kill", ["-KILL", ...processInfo.map(({ id }) => `${id}`)]);
  await closed;
  const second = await chromium.launchPersistentContext(profile, launchOptions());
  try {
    const again = await Player.open(second, server.url);
    await again.hasMoves(3);
    assert.equal(await again.page.locator(".banner:visible").count(), 0);
  } finally {
    await second.close();
  }
});

test("two tabs stay in step, and closing either leaves the other working", async (t) => {
  const first = await visit(t);
  await first.newGame(TWO_PEOPLE);
  const [second, third] = [
    await Player.open(first.context, first.server.url),
    await Player.open(first.context, first.server.url),
  ];
  await third.play("b2");
  await first.hasMoves(1);
  await third.page.close();
  await first.play("a1");
  await second.hasMoves(2);
  await first.page.close();
  await second.announces("Back in the game");
  await second.play("c3");
  await second.page.reload();
  await second.hasMoves(3);
  assert.equal(await second.page.locator(".banner:visible").count(), 0);
});

test("a new edition arrives whole, only when it is asked for, and the game stays", async (t) => {
  const you = await visit(t);
  await isKeptForOffline(you);
  await you.newGame(TWO_PEOPLE);
  await you.play("b2");
  const [old, next] = [await editionOf(you), nextEdition(t)];
  const look = () => you.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));

  // The host is half way through an upload.
  you.server.folder = scratch(t);
  cpSync(next, you.server.folder, { recursive: true });
  const program = readdirSync(you.server.folder, { recursive: true }).find((path) => path.endsWith(".wasm"));
  truncateSync(join(you.server.folder, program), 1000);
  const fate = await you.page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((done) => installing.addEventListener("statechange", done));
    return installing.state;
  });
  assert.equal(fate, "redundant");
  await you.page.reload();
  await you.hasMoves(1);
  assert.equal(await editionOf(you), old);

  you.server.folder = next;
  const other = await Player.open(you.context, you.server.url);
  await look();
  await you.page.getByRole("complementary", { name: "Update" }).waitFor();
  await you.play("a1");
  assert.deepEqual([await editionOf(you), await editionOf(other)], [old, old]);
  const reloaded = [you, other].map(({ page }) => page.waitForEvent("load"));
  await you.press("Update");
  await Promise.all(reloaded);
  await Promise.all([you.hasMoves(2), other.hasMoves(2)]);
  assert.ok((await editionOf(you)) !== old && (await editionOf(other)) === (await editionOf(you)));
  await other.page.close();
  assert.equal((await you.page.evaluate(() => caches.keys())).length, 1);

  you.server.folder = SITE;
  await look();
  await you.page.getByRole("complementary", { name: "Update" }).waitFor();
  await you.page.reload();
  await you.hasMoves(2);
  await you.page.getByRole("complementary", { name: "Update" }).waitFor();
  assert.notEqual(await editionOf(you), old);
  // The file that was cut short was logged.
  you.errors.splice(0, Infinity, ...you.errors.filter((error) => !/integrity|Failed to fetch/.test(error)));
});

test("while storage is full play goes on with a warning, and the moves are saved once there is room", async (t) => {
  // A private window's files are in memory, and have no quota.
  const [server, context] = [await serve(), await chromium.launchPersistentContext("", launchOptions())];
  t.after(() => Promise.all([context.close(), server.stop()]));
  const you = await Player.open(context, server.url);
  await isKeptForOffline(you);
  await you.newGame({ opponent: "" });
  const [browser, { origin }] = [await context.newCDPSession(you.page), new URL(server.url)];
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await goTo(you, "History");
  // The browser lends a file some room in advance.
  const warning = you.page.getByRole("complementary", { name: "Warning" });
  for (let round = 0; round < 12 && !(await warning.isVisible()); round++) {
    await you.press("Import games");
    // To type so many lines would take the browser many seconds.
    await you.page.locator("#import-text").evaluate((field) => {
      field.value = "1. 1a1 *\n".repeat(1000);
    });
    await you.press("Import");
    await you.page.locator("dialog").waitFor({ state: "detached" });
  }
  await warning.getByText(/full/).waitFor();
  await goTo(you, "Play");
  await you.says("X to move");
  await you.play("1a1 2b2");
  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await warning.waitFor({ state: "hidden" });
  await you.page.reload();
  await you.hasMoves(2);
});

test("a browser that keeps nothing still plays, and one without WebAssembly is told so", async (t) => {
  const you = await visit(t);
  const bare = await you.context.newPage();
  await bare.addInitScript(() => delete globalThis.WebAssembly);
  await bare.goto(you.server.url);
  await bare.getByRole("alert").getByText("lacks WebAssembly").waitFor();
  await bare.close();
  // As over plain HTTP from another machine.
  await you.page.addInitScript(() => delete Navigator.prototype.locks);
  await you.page.reload();
  await you.page.getByRole("complementary", { name: "Warning" }).getByText(/https/).waitFor();
  await you.says("Your move");
  await you.page.keyboard.type("1a1\n");
  await you.hasMoves(2);
  await you.page.evaluate(() => ["freeze", "resume"].map((type) => document.dispatchEvent(new Event(type))));
  await you.press("Undo");
  await you.press("Redo");
  await you.hasMoves(2);
  // As when the site's data is blocked.
  await you.page.addInitScript(() =>
    Object.assign(navigator, { locks: { request: () => Promise.reject(new Error()) } }),
  );
  await you.page.reload();
  await you.page
    .getByRole("complementary", { name: "Warning" })
    .getByText(/blocked/)
    .waitFor();
  await you.says("Your move");
});

test("a backup moves from the installed program to the site and back, and a wrong file changes nothing", async (t) => {
  const [you, data] = [await visit(t), scratch(t)];
  const restore = async (file) => {
    await you.page.setInputFiles("#backup-file", file);
    await you.press("Restore");
  };
  await goTo(you, "History");
  await you.press("Backup");
  await restore("tests/data/version-1/saved/qubik.sqlite");
  await you.page.getByText("The backup was restored.").waitFor();
  await you.page.locator(".heading", { hasText: "7 games" }).waitFor();
  const whole = readFileSync("tests/data/version-1/saved/qubik.sqlite");
  const nobodys = Buffer.from(whole).fill(0, 68, 72);
  for (const bytes of [Buffer.from("no database"), Buffer.alloc(0), nobodys, whole.subarray(0, whole.length / 2)]) {
    writeFileSync(join(data, "wrong"), bytes);
    await restore(join(data, "wrong"));
    await you.page.getByText(/is no backup.*Nothing was changed/).waitFor();
  }
  await you.checkAccessibility();
  const [download] = await Promise.all([you.page.waitForEvent("download"), you.press("Download a backup")]);
  await download.saveAs(join(data, "qubik.sqlite"));
  const installed = (...args) => execFileSync(PROGRAM, args, { encoding: "utf8", env: { QUBIK_DATA_DIR: data } });
  assert.equal(installed("export", "--all"), readFileSync("tests/data/version-1/records.txt", "utf8"));
  assert.equal(JSON.parse(installed("weights", "--json")).lessons.length, 2);
});

test("two friends play to the end by sending links, and each keeps one game", async (t) => {
  const ada = await visit(t);
  const ben = await ada.company(ada.server.url, PHONE);
  await ada.press("Play a friend");
  await ada.choose({ shape: "3x3" });
  await ada.press("Start");
  await ada.page.locator("dialog").waitFor({ state: "detached" });
  const links = [];
  for (const [at, name] of ["a1", "a2", "b1", "b2", "c1"].entries()) {
    const [mover, friend] = at % 2 ? [ben, ada] : [ada, ben];
    await mover.says("Your move");
    await mover.play(name);
    await mover.page.locator(".status").getByRole("button", { name: "Share" }).click();
    links.push(await mover.page.inputValue("#share-link"));
    await mover.page.keyboard.press("Escape");
    await friend.page.goto(links.at(-1));
    await friend.hasMoves(at + 1);
  }
  await Promise.all([
    ada.says(/You win!.*Send them the link/),
    ben.says("Friend wins"),
    ben.announces("played c1. Friend wins"),
  ]);
  await ben.page.goto(links[0]);
  await ben.announces("from an earlier move");
  await ben.page.goto(links[0].slice(0, -2));
  await ben.page.getByText("cut short").waitFor();
  for (const [player, result] of [
    [ada, "You won"],
    [ben, "Friend won"],
  ]) {
    await goTo(player, "History");
    await player.page.locator(".history .ending").first().waitFor();
    assert.deepEqual(await player.page.locator(".history .ending strong").allTextContents(), [result]);
  }
});

test("level 8 answers on the largest boards, even after its search was stopped", async (t) => {
  const you = await visit(t);
  for (const [shape, cell] of [
    ["6x6x6", "1a1"],
    ["4x4x4x4", null],
  ]) {
    await you.newGame({ shape, opponent: "level8" });
    const name = cell ?? (await you.names(""))[0];
    await you.page.keyboard.type(`${name}\n`);
    await you.announces(`played ${name}. Thinking`);
    await you.press("Undo");
    await you.press("Redo");
    await you.hasMoves(2);
    assert.equal(await you.page.getByText("A stand-in made its move").count(), 0);
  }
});

test("the board needs no searcher, a search says when that cannot be fetched, and the next tries again", async (t) => {
  const first = await visit(t);
  await isKeptForOffline(first);
  first.server.folder = scratch(t);
  cpSync(SITE, first.server.folder, { recursive: true, filter: (path) => !path.endsWith("searcher_bg.wasm") });
  const you = await first.company(first.server.url);
  await you.press("Hint");
  await you.says("The engine could not be fetched");
  first.server.folder = SITE;
  await you.page.keyboard.type("1a1\n");
  await you.hasMoves(2);
  await you.says("Your move");
  assert.equal(await you.page.getByText("A stand-in made its move").count(), 0);
  const others = you.errors.splice(0).filter((error) => !/404|searcher_bg/.test(error));
  assert.deepEqual(others, []);
});

test("Shortest says what its table costs before it builds one, and Stop gives the best so far", async (t) => {
  const you = await openCube(await visit(t));
  await you.press("Scramble");
  await you.says("Scrambled");
  await you.press("Shortest");
  await you.page.getByText(/takes \d{3} MB of memory/).waitFor();
  await you.press("Do without");
  await you.page.locator(".shortest", { hasText: /Trying 1[45] turns.*slow without the table/ }).waitFor();
  const searchers = you.page.workers().filter((worker) => worker.url().endsWith("searcher.js"));
  const ended = Promise.any(searchers.map((worker) => worker.waitForEvent("close")));
  await you.press("Stop");
  await ended;
  await you.guides(/Best so far.*not proved shortest/);
});

test("it can be installed, and has a picture for previews", async (t) => {
  const you = await visit(t);
  const { errors, data, url } = await (await you.context.newCDPSession(you.page)).send("Page.getAppManifest");
  const picture = await you.page.getAttribute('meta[property="og:image"]', "content");
  assert.deepEqual(errors, []);
  for (const path of [...JSON.parse(data).icons.map(({ src }) => src), picture]) {
    assert.equal((await fetch(new URL(path, url))).headers.get("content-type"), "image/png");
  }
});
