// A league's live page, for a projector.

import { boardInfo, shapeTitle } from "../core/boards.js";
import { fill, find, h } from "../core/dom.js";
import { countOf, finalWords, reasonWords } from "../report/contest.js";
import { themeButton } from "../widgets/theme-button.js";
import { named } from "./bout.js";
import { follow } from "./feed.js";
import { Final } from "./final.js";
import { Games } from "./games.js";
import { Table } from "./table.js";

/** @import { Ground } from "./bout.js" */
/** @import { Live } from "./feed.js" */

const TICK_MS = 50;
const MOST_BOARDS = 4;
/** As in live.css. */
const wide = matchMedia("(min-width: 900px) and (min-height: 520px)");

const { signal } = new AbortController();
const [games, final, table] = [new Games(signal), new Final(signal), new Table()];
const [about, progress] = [h("p", { class: "about" }), h("progress", { "aria-label": "Games played", hidden: true })];
const lost = h("p", { class: "lost", role: "status" });
const champion = h("div", { class: "champion", role: "status" });
const waiting = h("p", { class: "blank" }, "Waiting for the first game…");
const [lapses, lapsesHeading] = [h("ul", {}), h("h2", {})];
const forfeits = h("section", { class: "forfeits card", "aria-label": "Forfeits" }, lapsesHeading, lapses);

/** @type {{live: Live, ground: Ground} | undefined} */
let known;
let isReached = true;

/**
 * Fills an element unless it says so already, since a screen reader would read it out again.
 * @param {HTMLElement} element
 * @param {(Node | string)[]} children
 */
function say(element, ...children) {
  const words = children.map((child) => (typeof child === "string" ? child : child.textContent)).join("");
  if (element.textContent !== words) fill(element, ...children);
}

/** @param {Live} live */
async function hear(live) {
  const { title, start, played, planned, swiss, standings } = live;
  known = { live, ground: { start, info: await boardInfo(start.shape) } };
  games.hear(live.games);
  final.hear(live.finals);

  const isComplete = live.finals.length > 0 || live.result;
  // As in the report, the final's games count.
  const ended = played + live.finals.filter((game) => game.result !== null).length;
  const count = isComplete ? countOf(ended, "game") : `${played.toLocaleString("en")} of ${countOf(planned, "game")}`;
  const parts = [title.replace(start.shape, shapeTitle), swiss && `Swiss round ${swiss[0]} of ${swiss[1]}`, count];
  say(about, parts.filter(Boolean).join(" · "));
  Object.assign(progress, { hidden: isComplete, max: Math.max(planned, 1), value: played });

  const all = standings.reduce((sum, row) => sum + row.forfeits, 0);
  forfeits.hidden = all === 0;
  say(lapsesHeading, countOf(all, "forfeit"));
  /** @param {import("./feed.js").Lapse} lapse */
  const item = ({ name, against, reason }) => {
    const count = standings.find((row) => row.name === name)?.forfeits ?? 1;
    const words = `${count > 1 ? ` (last of ${count})` : ""}: ${reasonWords(reason)}, against `;
    return h("li", {}, h("strong", {}, named(name)), words, named(against));
  };
  say(lapses, ...live.forfeits.map(item));
  advance();
}

function advance() {
  // Once it is over, the organiser may well stop the program and leave the page up.
  say(lost, isReached || known?.live.result ? "" : "The league cannot be reached. Trying again…");
  if (!known) return;
  const [{ live, ground }, now] = [known, performance.now()];
  const isFinal = live.finals.length > 0;
  [games.element.hidden, final.element.hidden, table.element.hidden] = [isFinal, !isFinal, false];
  if (isFinal) final.advance(ground, now);
  else games.advance(ground, now, wide.matches ? MOST_BOARDS : 1);
  waiting.hidden = isFinal || !games.isEmpty || live.result !== null;
  table.advance(live.standings, now, wide.matches);

  // The champion is no news until the audience has seen the final.
  const result = final.isAtEnd ? live.result : null;
  const name = result?.champion ? ["Champion: ", named(result.champion)] : ["No champion"];
  say(champion, ...(result ? [h("h2", {}, ...name), h("p", {}, finalWords(result.final))] : []));
}

for (const element of [final.element, table.element, forfeits]) element.hidden = true;
find("header").append(about, progress, lost, themeButton());
fill(
  find("main"),
  h("div", { class: "floor" }, champion, waiting, games.element, final.element),
  table.element,
  forfeits,
);
setInterval(advance, TICK_MS);
follow({
  hear,
  reach(isNow) {
    isReached = isNow;
  },
});
