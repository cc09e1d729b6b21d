import { button, fill, h, shortcuts } from "../core/dom.js";
import { changeSettings, currentTheme, settings } from "../core/settings.js";
import { openHelp } from "./help.js";
import { icon, iconButton } from "./icons.js";

/** @param {import("../core/socket.js").Connection} connection */
export function topBarButtons(connection) {
  const showHelp = () => openHelp(connection.state.menu);
  const toggleSound = () => changeSettings({ sound: !settings.state.sound });
  const otherTheme = () => (currentTheme() === "dark" ? "light" : "dark");
  const sound = iconButton("sound", "Sound", toggleSound);
  const theme = iconButton("light", "Theme", () => changeSettings({ theme: otherTheme() }));
  settings.watch((state) => {
    fill(sound, icon(state.sound ? "sound" : "muted"));
    sound.setAttribute("aria-pressed", `${state.sound}`);
    fill(theme, icon(otherTheme()));
    theme.title = theme.ariaLabel = `Use the ${otherTheme()} theme`;
  });
  shortcuts({ m: toggleSound, "?": showHelp });
  const help = button({ class: "quiet", click: showHelp }, icon("help"), h("span", {}, "How to play"));
  return h("div", { class: "top-buttons" }, help, sound, theme);
}
