import { button, fill, h, shortcuts } from "../core/dom.js";
import { changeSettings, settings } from "../core/settings.js";
import { openHelp } from "./help.js";
import { icon, iconButton } from "./icons.js";
import { themeButton } from "./theme-button.js";

/** @param {import("../core/socket.js").Connection} connection */
export function topBarButtons(connection) {
  const showHelp = () => openHelp(connection.state.menu);
  const toggleSound = () => changeSettings({ sound: !settings.state.sound });
  const sound = iconButton("sound", "Sound", toggleSound);
  settings.watch((state) => {
    fill(sound, icon(state.sound ? "sound" : "muted"));
    sound.setAttribute("aria-pressed", `${state.sound}`);
  });
  shortcuts({ m: toggleSound, "?": showHelp });
  const help = button({ class: "quiet", click: showHelp }, icon("help"), h("span", {}, "How to play"));
  return h("div", { class: "top-buttons" }, help, sound, themeButton());
}
