// Games by link: two players and a watcher, each in a browser context of its own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, SERVER, useBrowser } from "./harness.js";

const visit = useBrowser();
/** Open to guests, though it listens only on loopback. */
const OPEN = { args: ["--public-url", "https://qubik.example"] };

const hasButton = (player, name) => player.page.getByRole("button", { name, exact: true }).isVisible();

/** The maker invites, and a friend joins. */
async function meet(t, choices, serving = OPEN, device = undefined) {
  const ada = await visit(t, undefined, serving);
  await ada.invite({ first: "mine", ...choices });
  const link = ada.page.url();
  const ben = await ada.company(link, device);
  await ben.press("Join");
  await ada.announces("The game has begun");
  await ada.page.locator("dialog").waitFor({ state: "detached" });
  return { ada, ben, link };
}

/** The players type these moves in turn. */
async function play(players, names) {
  for (const [at, name] of names.split(" ").entries()) {
    await players[at % 2].says("Your move");
    await players[at % 2].play(name);
  }
}

async function history(player) {
  await player.page.getByRole("link", { name: "History" }).click();
  await player.page.locator(".history-body > *").first().waitFor();
  return player.page.locator(".history .ending strong").allTextContents();
}

test("the first to join plays, a later one watches, and a rematch swaps the sides", SERVER, async (t) => {
  const ada = await visit(t, undefined, OPEN);
  const link = await ada.invite({ shape: "3x3", first: "mine" });
  assert.equal(link, `https://qubik.example/${new URL(ada.page.url()).hash}`);
  await ada.page.getByRole("img", { name: "The link as a QR code" }).waitFor();
  await ada.checkAccessibility();
  const [cy, ben] = [await ada.company(ada.page.url()), await ada.company(ada.page.url(), PHONE)];
  await cy.says("You are invited");
  await ben.checkAccessibility();
  await ben.press("Join");
  await cy.announces("you are watching");
  assert.equal(await hasButton(cy, "Join"), false);
  await ada.page.getByText("1 watching").waitFor();
  await ada.page.locator("dialog").waitFor({ state: "detached" });

  await ben.cell("a1").tap();
  await ben.cell("a1").tap();
  await ben.announces("It is not your turn");
  await cy.cell("a1").click();
  await cy.announces("You are not playing");
  await play([ada, ben], "a1 a2 b1 b2");
  for (const player of [ada, ben, cy]) {
    assert.equal(await hasButton(player, "Hint"), false);
    assert.equal(await player.page.getByText("Warn me of threats").count(), 0);
  }
  await play([ada], "c1");
  await Promise.all([ada.says("You win!"), ben.says("Friend wins"), cy.says("X wins")]);
  assert.equal(await hasButton(cy, "Rematch"), false);

  await ben.press("Rematch");
  await ada.announces("Friend asks for a rematch");
  await ada.checkAccessibility();
  await ada.press("Accept");
  await ben.announces("You are X");
  await play([ben, ada], "b2 a1");
  await cy.hasMoves(2);
  assert.deepEqual(await ada.page.locator(".player .wins").allTextContents(), ["0 won", "1 won"]);
  await ada.press("Resign");
  await ada.press("Resign the game");
  await Promise.all([ben.says("Friend resigned"), cy.says("O resigned")]);

  assert.deepEqual(await history(ada), ["You resigned", "You won"]);
  assert.deepEqual(await history(ben), ["Friend resigned", "Friend won"]);
  assert.deepEqual(await history(cy), []);
});

test(
  "a private server gives the command that opens it, and two of its browsers take back by consent",
  SERVER,
  async (t) => {
    const { ada, ben } = await meet(t, {}, {});
    await ada.press("Link");
    await ada.page.getByText("A friend cannot reach this link.").waitFor();
    const command = await ada.page.locator("dialog code").textContent();
    assert.equal(command, `qubik serve --host 0.0.0.0 --port ${ada.server.port}`);
    await ada.checkAccessibility();
    await ada.press("Close");
    await play([ada, ben], "1a1 2b2");
    await ada.hasMoves(2);
    await ada.press("Take back");
    await ben.says("Friend asks for a takeback");
    await ben.press("Decline");
    await ada.says("Friend declined a takeback");
    await ben.page.keyboard.press("u");
    await ada.press("Accept");
    await ben.hasMoves(1);
    await play([ben], "3c3");
    await ada.hasMoves(2);
    assert.deepEqual(await ada.moves(), ["1a1", "3c3"]);
  },
);

test("a reload, a walk to another screen and a killed server all lead back to the game", SERVER, async (t) => {
  const { ada, ben, link } = await meet(t, { clock: "3" });
  const cy = await ada.company(link);
  await play([ada, ben], "1a1 2b2 1b1");
  await ben.page.reload();
  await ben.says("Your move");
  await history(ben);
  await ada.page.locator(".player", { hasText: "Away" }).waitFor();
  await ben.page.getByRole("link", { name: "Return" }).click();
  await ada.announces("Your friend is back");
  await play([ben], "3c3");

  await ada.server.halt("SIGKILL");
  for (const player of [ada, ben, cy]) await player.says("Connection lost");
  await ada.server.restart();
  await Promise.all([ben.says("Friend's move"), cy.says("X to move")]);
  await play([ada, ben], "1c1 4a1 1d1");
  await cy.says("X wins");
  assert.deepEqual(await cy.moves(), ["1a1", "2b2", "1b1", "3c3", "1c1", "4a1", "1d1"]);
});

test(
  "a line that goes dead without a word is noticed, and the move that was lost in it is made once",
  SERVER,
  async (t) => {
    const { ada, ben } = await meet(t, { clock: "3" });
    const lines = [];
    await ben.page.routeWebSocket(/socket/, (page) => {
      const [server, line] = [page.connectToServer(), { sends: true, hears: true }];
      lines.push(line);
      page.onMessage((text) => line.sends && server.send(text));
      server.onMessage((text) => line.hears && page.send(text));
    });
    await ben.page.reload();
    await play([ada], "1a1");
    await ben.says("Your move");
    Object.assign(lines[0], { sends: false, hears: false });
    await play([ben, ada], "2b2 1b1");
    await ben.announces("Connection lost. Your seat is kept");
    // This time the move arrives, and only its answer is lost.
    await ben.hasMoves(3);
    lines[1].hears = false;
    await ben.page.keyboard.type("3c3\n");
    await ada.hasMoves(4);
    await play([ada], "1c1");
    await ben.hasMoves(5);
    await ben.says("Friend played 1c1");
    assert.deepEqual([await ben.moves(), lines.length], [["1a1", "2b2", "1b1", "3c3", "1c1"], 3]);
  },
);

test("a rematch that is asked for reaches a player who has gone to review the game", SERVER, async (t) => {
  const { ada, ben } = await meet(t, { shape: "3x3" });
  await play([ada, ben], "a1 a2 b1 b2 c1");
  await ben.press("Review");
  await ben.page.waitForURL(/#review/);
  await ada.press("Rematch");
  await ben.announces("Friend asks for a rematch");
  await ben.page.getByRole("link", { name: "Return" }).click();
  await ben.press("Accept");
  await ada.announces("You are O");
});

test("the clock counts down on the page, and the server ends the game when it runs out", SERVER, async (t) => {
  const ada = await visit(t, undefined, OPEN);
  // The dialog's shortest clock is a minute.
  await ada.page.routeWebSocket(/socket/, (page) => {
    const server = page.connectToServer();
    page.onMessage((text) => server.send(text.replace('"seconds":60', '"seconds":3')));
  });
  await ada.page.reload();
  await ada.says("Your move");
  await ada.invite({ first: "theirs", clock: "0" });
  const ben = await ada.company(ada.page.url(), PHONE);
  await ben.press("Join");
  await ada.page.locator("dialog").waitFor({ state: "detached" });
  await play([ben, ada], "1a1 2b2");
  await ada.page.locator(".player[data-side=x] .clock", { hasText: /0:0[01]\./ }).waitFor();
  await Promise.all([ada.says("Friend ran out of time"), ben.says("You ran out of time")]);
  assert.deepEqual(await ben.page.getByRole("timer").allTextContents(), ["0:00.0", "0:03.0"]);
  await ben.checkAccessibility();
  assert.deepEqual(await history(ada), ["You won on time"]);
});

test("a deal and a match are played by link too", SERVER, async (t) => {
  const { ada, ben } = await meet(t, { mode: "handicap", level: "2" });
  await ada.says("Your move");
  assert.equal((await ben.marks()).match(/#/g).length, 6);
  assert.equal(await ben.marks(), await ada.marks());
  await ben.press("Call off");
  await ben.press("Call it off");
  await ada.says("Called off");

  await ada.invite({ mode: "match", first: "mine" });
  await ben.page.goto(ada.page.url());
  await ben.press("Join");
  await ada.page.locator("dialog").waitFor({ state: "detached" });
  await play([ada, ben], (await ada.names("")).join(" "));
  await ada.press("Second game");
  await ben.says("Friend asks for game 2");
  await ben.press("Accept");
  await ben.announces("game 2 of 2. You are O. Your move");
});

test("a link to no game says so", SERVER, async (t) => {
  const ada = await visit(t);
  await ada.page.goto(`${ada.server.url}#friend=1-0123456789abcdef`);
  await ada.page.getByText("There is no such game on this server").waitFor();
  await ada.checkAccessibility();
  await ada.page.getByRole("link", { name: "Go to Play" }).click();
  await ada.says("Your move");
  await ada.page.keyboard.type("1a1\n");
  await ada.hasMoves(2);
});

test(
  "a game that ends while its player is in History is announced there, and is no longer listed as waiting",
  SERVER,
  async (t) => {
    const { ada, ben } = await meet(t, { shape: "3x3" });
    await play([ada, ben], "a1 a2");
    await history(ada);
    const [waiting, reminder] = [ada.page.locator(".rooms"), ada.page.getByRole("complementary", { name: "Reminder" })];
    await waiting.getByText("Your move").waitFor();
    await ben.press("Resign");
    await ben.page
      .locator("dialog")
      .getByRole("button", { name: /Resign/ })
      .click();
    await ada.announces("In your game with a friend: Your friend resigned.");
    await waiting.waitFor({ state: "hidden" });
    await ada.page.locator(".history .ending", { hasText: "Friend resigned" }).waitFor();
    await ada.checkAccessibility();
    await reminder.getByRole("link", { name: "See it" }).click();
    await ada.says("resigned");
    await history(ada);
    await ada.settle();
    assert.equal(await reminder.isVisible(), false);
  },
);
