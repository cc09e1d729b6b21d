// Handles the twisty cube as a person would.

import { onScreen, PHONE, qubik } from "./harness.js";

export const SOLVED = [..."URFDLB"].map((face) => face.repeat(9)).join("");

/** The stickers of a solved cube after some turns, as the program has them. */
export const after = (turns, size = 3) => qubik("cube", "apply", turns, "--size", `${size}`);

/** Opens the cube's screen with all its controls unfolded. @param you A player from `harness.js`. */
export async function openCube(you, place = "#cube") {
  await openFolded(you, place);
  // A link may have opened a dialog, and the keyboard's place is left where it is.
  await you.page.locator(".cube-actions > .fold").evaluate((more) => more.ariaExpanded === "true" || more.click());
  return you;
}

/** Opens it as a newcomer finds it. */
export async function openFolded(you, place = "#cube") {
  await you.page.goto(you.server.url.replace(/#.*/, "") + place);
  await you.page.waitForSelector(".cube canvas[data-view]");
  return handleCube(you);
}

/** For a player whose page shows the cube already. */
export function handleCube(you) {
  const net = you.page.locator(".cube-stage .net");
  const canvas = you.page.locator(".cube canvas");
  return Object.assign(you, {
    /** They change only when a turn has been drawn, which is at least a frame after the words do. */
    async stickers() {
      await you.settle();
      await canvas.and(you.page.locator('[data-degrees="0"]')).waitFor();
      return net.getAttribute("data-stickers");
    },

    shows: (stickers) => net.and(you.page.locator(`[data-stickers="${stickers}"]`)).waitFor(),
    guides: (text) => you.page.locator(".guide", { hasText: text }).waitFor(),
    counts: (text) => you.page.locator(".timer small").getByText(text, { exact: true }).waitFor(),

    async view() {
      await you.settle();
      return JSON.parse(await canvas.getAttribute("data-view"));
    },

    async degrees() {
      await you.settle();
      return Number(await canvas.getAttribute("data-degrees"));
    },

    /** Where a point of the cube, which reaches 1.5 each way, is on the screen. */
    async spot(point) {
      const [x, y] = onScreen(point, await you.view(), await canvas.boundingBox());
      return { x, y };
    },

    /** Drags from one point of the cube to another, by finger if the screen is a phone's. */
    async slide(from, to, midway = () => {}) {
      const [start, end] = [await you.spot(from), await you.spot(to)];
      if (you.page.viewportSize().width === PHONE.viewport.width) {
        const session = await you.context.newCDPSession(you.page);
        await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
        await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [end] });
        await midway();
        return session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      }
      await you.page.mouse.move(start.x, start.y);
      await you.page.mouse.down();
      await you.page.mouse.move(end.x, end.y, { steps: 5 });
      await midway();
      await you.page.mouse.up();
    },

    /** The turns that the share link holds. */
    async link() {
      await you.press("Share");
      const link = await you.page.inputValue("#share-link");
      await you.press("Close");
      return new URL(link).hash;
    },

    /** Types a cube's colours into "My cube", and asks for its solution. */
    async paint(stickers) {
      const area = stickers.length / 6;
      await you.press("My cube");
      for (const face of "FRBLUD") {
        const letters = [...stickers.substr("URFDLB".indexOf(face) * area, area)];
        await you.page.keyboard.type(`${letters.map((letter) => "wrgyob"["URFDLB".indexOf(letter)]).join("")}\n`);
      }
    },
  });
}
