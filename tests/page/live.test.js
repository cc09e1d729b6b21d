// A league's live page, from its first games to its champion.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { launch, PHONE, Player, PROGRAM, SERVER } from "./harness.js";

const HOSTILE = "<img src=x onerror=alert(1)>";
/** While the file `hang` is there it never moves. Otherwise it takes the first free cell. */
const STALLED = '[ $# = 2 ] || exit; [ -e hang ] && sleep 600; expr "$2" : "[^0]*" || true';

test("the live page follows a league through a restart, and keeps the champion for last", SERVER, async (t) => {
  const [folder, browser, errors] = [mkdtempSync(join(tmpdir(), "qubik-")), await launch(), []];
  let league;
  t.after(async () => {
    league.kill("SIGKILL");
    await browser.close();
    rmSync(folder, { recursive: true, maxRetries: 5 });
  });
  const start = async (port) => {
    const entries = [`${HOSTILE}=bot:rules`, "broken=function:echo SECRET", "slow=function:sh slow.sh"];
    const options = `--shape 3x3x3 --seed 1 --jobs 1 --out out --watch --no-open --port ${port}`.split(" ");
    league = spawn(resolve(PROGRAM), ["league", ...entries, ...options], { cwd: folder });
    const [line] = await once(createInterface(league.stderr), "line");
    return new URL(line.match(/http\S+/)[0]);
  };
  writeFileSync(join(folder, "slow.sh"), STALLED);
  writeFileSync(join(folder, "hang"), "");
  const url = await start(0);
  const context = await browser.newContext({ viewport: { width: 1920, height: 1080 } });
  context.on("weberror", (error) => errors.push(`${error.error().stack}`));
  const viewer = await Player.open(context, url.href);
  const { page } = viewer;
  const sees = (selector, hasText) => page.locator(selector, { hasText }).waitFor();

  await sees(".about", "2 of 6 games");
  await sees(".bout:has(.stressed:has-text('slow')) .caption", /Move 1|thinking/);
  await sees(".standings tbody tr:first-child", `1${HOSTILE}22.0`);
  await sees(".forfeits li", `broken (last of 2): nonsense, against ${HOSTILE}`);
  assert.equal((await viewer.marks()).replaceAll(".", ""), "x");
  await viewer.checkAccessibility();

  league.kill("SIGINT");
  await once(league, "exit");
  await sees(".lost", "cannot be reached");
  rmSync(join(folder, "hang"));
  await start(url.port);
  await sees(".final h2", /game \d of 2/);
  assert.equal(await page.locator(".lost").textContent(), "");
  // It may have got there by itself.
  await page.getByRole("button", { name: "End" }).click({ force: true });
  await sees(".champion h2", "Champion");
  for (const name of ["Start", "Next"]) await viewer.press(name);
  await sees(".final .pause", "Play");
  const move = await page.locator(".final .caption").textContent();
  await page.reload();
  await sees(".final .caption", move);
  await sees(".final .pause", "Play");
  assert.equal(await page.locator(".champion").textContent(), "");

  await viewer.press("End");
  await sees(".champion h2", `Champion: ${HOSTILE}`);
  await sees(".about", "· 8 games");
  assert.ok((await page.locator(".final .won").count()) >= 3);
  await viewer.checkAccessibility();
  const size = () => page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
  assert.deepEqual(await size(), [1920, 1080]);
  await page.setViewportSize(PHONE.viewport);
  await viewer.settle();
  assert.equal((await size())[0], PHONE.viewport.width);
  assert.ok(!(await page.content()).includes("SECRET"));
  assert.deepEqual([errors, await page.locator("main img").count()], [[], 0]);
});
