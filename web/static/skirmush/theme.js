// Dark or light, as the visitor last chose. A classic script in <head>, so that it runs before the first paint.
// Any <select data-theme-choice> with the values "", "light" and "dark" makes the choice.
{
  const KEY = "skirmush.theme";
  const root = document.documentElement;
  try {
    root.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    root.dataset.theme = "";
  }
  addEventListener("DOMContentLoaded", () => {
    for (const select of document.querySelectorAll("[data-theme-choice]")) {
      select.value = root.dataset.theme;
      select.addEventListener("change", () => {
        root.dataset.theme = select.value;
        try {
          localStorage.setItem(KEY, select.value);
        } catch {
          // Without storage, the choice lasts as long as the page.
        }
      });
    }
  });
}
