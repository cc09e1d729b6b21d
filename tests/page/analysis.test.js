// The analysis board, its editor, and hints.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, qubik, SERVER, useBrowser } from "./harness.js";
import { labelOf, numbered, open, shows } from "./study-harness.js";

const visit = useBrowser();
const FORK = "#analysis=1~3x3~first-line~~x~~~a1-c3~2";
/** The empty board would not do: mirroring proves it drawn at once. */
const UNPROVED_MARGIN = "#analysis=1~4x4x4x4~most-lines~~x~~~1.1a1-1.1b1-2.3b2-4.2c1~4";

test("every free cell shows the value that the command gives, in text and to a screen reader", async (t) => {
  const you = await visit.at(t, FORK);
  await shows(you, "All proved");
  for (const { cell, value, within } of JSON.parse(qubik("analyze", "3x3 x.......o", "--json")).cells) {
    assert.equal(await you.cell(cell).textContent(), value[0].toUpperCase() + (within ?? ""));
    assert.match(await labelOf(you, cell), new RegExp(`proved ${value}`));
  }
  await you.says("Proved win within 3 moves");
  await you.checkAccessibility();
});

test("an estimate is written, set and read unlike a proof, under either goal", async (t) => {
  const you = await visit(t);
  await you.press("Flat");
  for (const [address, text] of [
    ["#analysis=1~5x5x5~first-line~~x~~~~0", /^~\d+$/],
    [UNPROVED_MARGIN, /^~[+-]\d+\.\d$/],
  ]) {
    await open(you, address);
    const cells = you.page.locator("[role=gridcell][data-note=estimate] > span");
    await cells.first().waitFor();
    const texts = await cells.allTextContents();
    assert.ok(texts.length >= 125 && texts.every((label) => text.test(label)), `${texts}`);
    assert.equal(await cells.first().evaluate((it) => getComputedStyle(it).fontStyle), "italic");
    assert.match(await labelOf(you, (await you.names(".valued"))[0]), /estimate .*not proved/);
  }
});

test("a value that is wider than its cell is cut to its first letter, and is whole when pointed at", async (t) => {
  const you = await visit.at(t, UNPROVED_MARGIN, PHONE);
  await you.page.locator("[data-note=estimate]").first().waitFor();
  const spills = (cells) => cells.filter((cell) => cell.firstChild.offsetWidth > cell.offsetWidth).length;
  assert.equal(await you.page.locator("[role=gridcell].valued").evaluateAll(spills), 0);
  assert.equal(await you.cell("2.2a1").textContent(), "~");
  await you.cell("2.2a1").tap();
  await you.says(/2\.2a1: estimate [+-]\d/);
});

test("pointing at one of the best moves rings it on the board", async (t) => {
  const you = await visit.at(t, FORK);
  await shows(you, "All proved");
  await you.page.locator(".best-moves button", { hasText: "a3" }).hover();
  await you.cell("a3").and(you.page.locator(".chosen")).waitFor();
  await you.page.mouse.move(0, 0);
  await you.page.locator(".chosen").waitFor({ state: "detached" });
});

test("a search that a lost connection cut off goes on when the server is back", SERVER, async (t) => {
  const you = await visit(t);
  // A search's last word never comes, so it is cut off however soon it ends.
  await you.page.routeWebSocket(/socket/, (page) =>
    page.connectToServer().onMessage((text) => {
      const { type, reply } = JSON.parse(text);
      if (type !== "reply" || reply.type !== "analyse") page.send(text);
    }),
  );
  await open(you, "#analysis=1~5x5x5~first-line~~x~~~~0");
  await shows(you, "Searching");
  await you.server.halt("SIGKILL");
  await shows(you, "The connection was lost");
  await you.server.restart();
  await shows(you, "not proved");
  await you.server.halt("SIGKILL");
  await shows(you, "The connection was lost");
  await you.page.getByRole("link", { name: "Puzzles" }).click();
  await you.page.getByText("The connection is lost").waitFor();
  await you.server.restart();
  await you.says("to win in 2");
});

test("pointing at a winning cell numbers its chain, and playing it keeps the chain", async (t) => {
  const you = await visit.at(t, FORK);
  await shows(you, "All proved");
  await you.cell("c1").hover();
  await shows(you, "Why c1 wins");
  const chain = await numbered(you);
  assert.deepEqual([chain.slice(0, 3), chain.length], [["c1", "b1", "a3"], 5]);
  assert.match(await labelOf(you, "b1"), /number 2: O, forced/);
  await you.cell("c1").click();
  await you.says("O to move");
  await you.announces("Why c1 wins: c1, b1, a3");
  await shows(you, "Why c1 wins");
  await you.checkAccessibility();
  await you.press("Show the values again");
  await shows(you, "Best moves");
  assert.deepEqual(await numbered(you), []);
});

test("an opened game keeps its values in sight until Why is asked, and a quiet win says so", async (t) => {
  const you = await visit.at(t, "#analysis=1~3x3x3~first-line~~x~~~2b2~1");
  await shows(you, "All proved");
  assert.deepEqual(await numbered(you), []);
  await you.press("Why?");
  await shows(you, "It is a quiet move");
  assert.equal((await numbered(you)).length, 7);
});

test("the keyboard plays both sides, a reload restores the place, and the game can be gone back to", async (t) => {
  const you = await visit.at(t, FORK);
  await you.play("b2 c1");
  await you.page.keyboard.press("[");
  await you.page.waitForURL(/a1-c3-b2-c1~4\/3$/);
  await you.page.reload();
  await you.says("O to move");
  assert.deepEqual([await you.moves(), await you.marks()], [["a1", "c3", "b2", "c1"], "x...x...o"]);
  await you.page.keyboard.type("b1\n");
  await you.page.waitForURL(/b2-b1~4$/);
  await you.press("Back to game");
  await you.page.waitForURL(/b2-c1~4\/3$/);
  await you.page.keyboard.type("b2\n");
  await you.announces("b2 is taken");
});

test("the editor sets up any board, and says what is impossible", async (t) => {
  const you = await visit.at(t, "#analysis");
  await you.press("Set up");
  // The goal is chosen before the board has come, as on a slow network.
  await you.page.evaluate(() => {
    for (const [label, value] of Object.entries({ Board: "3x3", Goal: "most-lines" }))
      Object.assign(document.querySelector(`select[aria-label=${label}]`), { value }).dispatchEvent(
        new Event("change"),
      );
  });
  await you.cell("a1").click();
  await you.cell("b1").click();
  await you.says("Impossible counts");
  await you.checkAccessibility();
  await you.press("Erase");
  await you.cell("b1").click();
  await you.page.keyboard.type("oc3\n#b2\n");
  await you.page.getByLabel("To move").selectOption("o");
  await you.press("Analyse");
  await you.says("O to move");
  await you.page.waitForURL(/#analysis=1~3x3~most-lines~100030002~o~/);
  await shows(you, "All proved");
  await you.press("Set up");
  await you.page.keyboard.type("b1\noa2\n");
  assert.equal(await you.page.getByLabel("To move").inputValue(), "o");
});

test("a pasted record is opened, and bad text or a bad link names its fault", async (t) => {
  const you = await visit.at(t, "#analysis");
  await you.press("Paste");
  for (const text of ["1. 1a1 1a1", "1. 1a1 2b2"]) {
    await you.page.fill("#paste-text", text);
    await you.page.getByRole("dialog").getByRole("button", { name: "Analyse" }).click();
    if (text.endsWith("1a1")) await you.page.getByRole("alert").getByText("1a1 is taken").waitFor();
  }
  await you.hasMoves(2);
  await you.page.getByRole("dialog").waitFor({ state: "detached" });
  await you.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "3x3 x.. ... ..o");
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await you.says("Proved win within 3 moves");
  await you.press("Paste");
  assert.equal(await you.page.textContent(".position-text"), "3x3 first-line x.......o x");
  await you.checkAccessibility();
  await you.page.goto(`${you.server.url}#analysis=1~3x3~first-line~~x~~~a1`);
  await you.page.getByText("cut short or damaged").waitFor();
});

test("a pasted address of the page leads where it leads, and other words are called no position", async (t) => {
  const you = await visit.at(t, "#analysis");
  const paste = async (text) => {
    await you.page.evaluate(() => location.assign("#analysis"));
    await you.press("Paste");
    await you.page.fill("#paste-text", text);
    await you.page.getByRole("dialog").getByRole("button", { name: "Analyse" }).click();
  };
  for (const [text, title] of [
    ["#puzzles/daily", "Puzzles · qubik"],
    [` <${you.server.url}#history>.`, "History · qubik"],
    ["https://qubik.example/#cube", "Cube · qubik"],
    [you.server.url, "qubik"],
  ]) {
    await paste(text);
    await you.page.waitForFunction((title) => document.title === title, title);
  }
  await paste("#analysis=1~3x3~first-line~~x~~~a1-b2~2/1");
  await you.says("O to move");
  await you.page.getByRole("dialog").waitFor({ state: "detached" });
  await you.page.evaluate(() => location.assign("#history"));
  await you.page.waitForFunction(() => document.title.startsWith("History"));
  await paste("hello");
  await you.page.getByRole("alert").getByText("'hello' is not a position, a game's record or a link").waitFor();
});

test("a screen that opens just after the visitor has left it leaves their new address alone", async (t) => {
  const you = await visit.at(t, "#analysis");
  // The event of the second address is held back, as on a busy machine.
  await you.page.addInitScript(() => {
    addEventListener("hashchange", (event) => event.newURL.endsWith("#history") && event.stopImmediatePropagation());
  });
  await you.page.reload();
  await you.page.getByRole("button", { name: "Paste" }).waitFor();
  await you.page.evaluate(() => {
    addEventListener("hashchange", () => location.assign("#history"), { once: true });
    location.assign("#puzzles/daily");
  });
  await you.page.getByRole("button", { name: "Next puzzle" }).waitFor();
  assert.equal(await you.page.evaluate(() => location.hash), "#history");
});

test("on a phone the first tap shows a cell's value and chain, and the second plays it", async (t) => {
  const you = await visit.at(t, FORK, PHONE);
  await shows(you, "All proved");
  await you.cell("a3").tap();
  await you.says("a3: proved win within 3 moves. Tap again");
  await shows(you, "Why a3 wins");
  await you.cell("a3").tap();
  await you.hasMoves(3);
  assert.ok(await you.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await you.checkAccessibility();
});

test("a hint gives the news, then the line, then the cell, and goes with the move", async (t) => {
  const you = await visit.at(t, FORK);
  await you.press("Play on");
  await you.says("Your move");
  await you.press("Hint");
  await you.announces("Hint: You have a win within 3 moves.");
  await you.says("You have a win within 3 moves.");
  assert.deepEqual(await you.names(":is(.advised, .chosen)"), []);
  await you.page.keyboard.press("t");
  await you.announces("Hint: Look along");
  assert.deepEqual([(await you.names(".advised")).length, await you.names(".chosen")], [3, []]);
  await you.press("More: show the cell");
  await you.announces("Hint: Play");
  const [cell] = await you.names(".chosen.advised");
  assert.ok(["c1", "a3"].includes(cell));
  await you.checkAccessibility();
  await you.cell(cell).click();
  await you.hasMoves(4);
  assert.deepEqual(await you.names(":is(.advised, .chosen)"), []);
  await you.newGame({ opponent: "" });
  assert.equal(await you.page.getByRole("button", { name: "Hint" }).count(), 0);
});

test("the line being studied outlasts a cancelled Set up, a paste and a new position", async (t) => {
  const you = await visit.at(t, `${FORK}/1`);
  await you.page.keyboard.type("b2\nc1\n");
  await you.hasMoves(3);
  await you.page.keyboard.press("[");
  const isAsLeft = async () => {
    await you.page.waitForURL(/a1-b2-c1~3\/2$/);
    await you.hasMoves(3);
    assert.equal(await you.marks(), "x...o....");
  };
  const paste = async () => {
    await you.press("Paste");
    await you.page.fill("#paste-text", "1. 1a1");
    await you.page.getByRole("dialog").getByRole("button", { name: "Analyse" }).click();
    await you.hasMoves(1);
  };
  await you.press("Set up");
  await you.press("Cancel");
  await isAsLeft();
  await paste();
  await you.press("Earlier line");
  await isAsLeft();
  await you.press("Set up");
  await you.press("Analyse");
  await you.press("Earlier line");
  await isAsLeft();
  await you.page.getByRole("button", { name: "Back to game" }).waitFor();
  await paste();
  await you.page.goBack();
  await isAsLeft();
});

test("Set up opens a finished position with no error, whoever began and whoever won", async (t) => {
  const you = await visit(t);
  for (const [game, result] of [
    ["x~~~a1-a2-b1-b2-c1~5", "X wins"],
    ["o~~~a1-a2-b1-b2-c3-c2~6", "X wins"],
    ["x~~~a1-a2-b1-b2-c3-c2~6", "O wins"],
    ["x~~~a1-b2-c3-b1-b3-a3-c1-c2-a2~9", "A draw"],
  ]) {
    await open(you, `#analysis=1~3x3~first-line~~${game}`);
    await you.press("Set up");
    await you.press("Analyse");
    await you.says(result);
  }
});

test("Play on meets the game's own computer, on either side", async (t) => {
  const you = await visit.at(t, "#analysis=1~3x3~first-line~~x~~level3~a1~1");
  await you.press("Play on");
  await you.says("Your move");
  assert.deepEqual(await you.page.locator(".player small").allTextContents(), ["Level 3", "Playing O"]);
});

test("a pasted board with no labels has its note, and all that `qubik puzzle` prints opens", async (t) => {
  const you = await visit.at(t, "#analysis");
  const paste = async (text) => {
    await you.press("Paste");
    await you.page.fill("#paste-text", text);
    await you.press("Analyse");
    await you.page.locator("dialog").waitFor({ state: "detached" });
  };
  await paste("X X .  O . .  . . .\n. . .  . . .  . . .\n. . .  . . O  . . .");
  const note =
    "its cells were read in order, with all of layer 1 first: 3x3x3 first-line xx.o...../........./.....o... x";
  await you.says(note);
  await you.announces(note);
  await you.checkAccessibility();
  const puzzle = ["puzzle", "--seed", "1", "--length", "2"];
  await paste(qubik(...puzzle));
  const { position } = JSON.parse(qubik(...puzzle, "--json"));
  assert.equal(await you.marks(), position.split(" ")[2].replaceAll("/", ""));
  assert.doesNotMatch(await you.page.textContent(".status"), /no labels/);
});
