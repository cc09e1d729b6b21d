// Modules run after the first paint. This runs before it, so that the page never flashes in the wrong theme.
{
  let theme = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
  try {
    theme = JSON.parse(localStorage.getItem("qubik.settings") ?? "{}").theme ?? theme;
  } catch {
    // Storage is forbidden or damaged: the system's theme will do.
  }
  document.documentElement.dataset.theme = theme;
}
