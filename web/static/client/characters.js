// Playing another of one's characters, in this tab or beside it.

import { identity, reconnectAs } from "./connection.js";
import { byId, el, redraw } from "./dom.js";
import { fetchData } from "./lines.js";

/** No character can have this name, so it brings up the form. */
export const SOMEONE_NEW = "*";

const switchTo = (name) => reconnectAs({ name, switching: true, from: identity.name });

async function offer() {
  const { data = [] } = await fetchData("characters");
  const row = (name, label) =>
    el(
      "li",
      {},
      el("button.button", { type: "button", "data-becomes": name, "data-closes": "", "data-key": name }, label),
      el("a", { href: `?${new URLSearchParams({ as: name })}`, target: "_blank", "aria-label": `${label}, in a new tab` }, "in a new tab"),
    );
  redraw(byId("characters"), [data.map((name) => row(name, `Play ${name}`)), row(SOMEONE_NEW, "Play someone else")]);
}

document.addEventListener("click", (event) => {
  const { opens, becomes } = event.target.closest("button")?.dataset ?? {};
  if (opens === "menu") offer();
  if (becomes) switchTo(becomes);
});

byId("gate-back").addEventListener("click", () => reconnectAs({ name: identity.from }));
