// The page's line to a server that is stopped, opened to the network or upgraded, and in the oldest browsers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SERVER, useBrowser } from "./harness.js";

const visit = useBrowser();

async function gamesOf(player) {
  await player.page.getByRole("link", { name: "History" }).click();
  await player.page.locator(".history-body > *").first().waitFor();
  return player.page.locator(".games > ol > li").count();
}

/** The page's own module is of an older edition, `times` times. */
function serveOutdatedPage({ page }, times) {
  let left = times;
  return page.route("**/edition.js", (route) =>
    route.request().resourceType() === "script" && left-- > 0
      ? route.fulfill({ contentType: "text/javascript", body: 'export const EDITION = "0";' })
      : route.continue(),
  );
}

test(
  "after the restart that the invitation advises, the link is new and only its maker is the owner",
  SERVER,
  async (t) => {
    const ada = await visit(t);
    await ada.cell("2b2").click();
    await ada.hasMoves(2);
    await ada.invite({ first: "mine" });
    await ada.page.getByText("This game and your history will still be here").waitFor();
    const ben = await ada.company(ada.page.url());
    await ada.server.halt("SIGINT");
    await ada.server.restart(["--public-url", "https://qubik.example"]);
    await ada.page.getByText("A friend cannot reach this link.").waitFor({ state: "detached" });
    assert.match(await ada.page.locator("#share-link").inputValue(), /^https:\/\/qubik\.example\/#friend=/);
    await ben.page.reload();
    await ben.press("Join");
    await ada.page.locator("dialog").waitFor({ state: "detached" });
    await ada.play("1a1");
    await ben.hasMoves(1);
    assert.deepEqual([await gamesOf(ada), await gamesOf(ben)], [1, 0]);
  },
);

test("no socket is tried while the server is down", SERVER, async (t) => {
  const you = await visit(t);
  await you.says("Your move");
  let sockets = 0;
  you.page.on("websocket", () => sockets++);
  await you.server.halt("SIGKILL");
  for (let tries = 0; tries < 3; tries++) await you.page.waitForEvent("requestfailed");
  await you.server.restart();
  await you.says("Your move");
  assert.equal(sockets, 1);
});

test("a page of another edition reloads itself, but not for ever", SERVER, async (t) => {
  const you = await visit(t);
  let loads = 0;
  you.page.on("request", (request) => request.isNavigationRequest() && loads++);
  await serveOutdatedPage(you, 1);
  await you.page.goto(`${you.server.url}?again`, { waitUntil: "commit" });
  await you.says("Your move");
  assert.equal(loads, 2);
  await serveOutdatedPage(you, Infinity);
  const reloaded = you.page.waitForEvent("request", () => loads === 4);
  await you.page.goto(you.server.url, { waitUntil: "commit" });
  await reloaded;
  for (let tries = 0; tries < 2; tries++) await you.page.waitForEvent("websocket");
  await you.says("another version of qubik: reload it");
  assert.equal(loads, 4);
});

test("play and analysis need nothing that Safari 16.5 or Firefox 121 lacks", SERVER, async (t) => {
  const you = await visit(t);
  await you.page.addInitScript(() => {
    delete AbortSignal.any;
    delete Element.prototype.checkVisibility;
  });
  await you.page.reload();
  await you.newGame({ shape: "3x3", opponent: "" });
  await you.play("a1 a2 b1 b2 c1");
  await you.page.keyboard.press("Shift");
  await you.page.getByRole("button", { name: "Play again" }).focus();
  await you.page.keyboard.press("Enter");
  await you.hasMoves(0);
  await you.page.getByRole("link", { name: "Analysis" }).click();
  await you.page.getByRole("button", { name: "Set up" }).waitFor();
  await you.play("2b2");
});
