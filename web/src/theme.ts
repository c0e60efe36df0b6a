// Light or dark: as the system has it, until the reader chooses. It runs before the page is first drawn.

const KEY = "perftwise-theme";
const root = document.documentElement;

function remembering(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // A browser may forbid storage, and then the choice lasts until the page is left.
  }
}

remembering((storage) => {
  root.dataset.theme = storage.getItem(KEY) ?? "";
});

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("#theme"))) return;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = isDark ? "light" : "dark";
  root.dataset.theme = theme;
  remembering((storage) => storage.setItem(KEY, theme));
});
