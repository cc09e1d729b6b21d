import { fill } from "../core/dom.js";
import { changeSettings, currentTheme, settings } from "../core/settings.js";
import { icon, iconButton } from "./icons.js";

export function themeButton() {
  const otherTheme = () => (currentTheme() === "dark" ? "light" : "dark");
  const element = iconButton("light", "Theme", () => changeSettings({ theme: otherTheme() }));
  settings.watch(() => {
    fill(element, icon(otherTheme()));
    element.title = element.ariaLabel = `Use the ${otherTheme()} theme`;
  });
  return element;
}
