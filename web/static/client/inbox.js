// The Inbox tab: what waits, each with its way there.

import { byId, commandButton, el, redraw } from "./dom.js";
import * as views from "./views.js";

export function show({ count, lines, ways }) {
  const row = (text, index) => {
    const { command, path } = ways[index];
    const scene = /^\/scenes\/(\d+)\/$/.exec(path)?.[1];
    const hasTab = scene && views.sceneIn(views.ofScene(scene));
    return el(
      "li",
      {},
      el("p", {}, text),
      el(
        "span.buttons",
        {},
        hasTab ? el("button.button", { type: "button", "data-goes": scene }, "Open its tab") : command && commandButton(command, command),
        path && el("a.button.quiet", { href: path, target: "_blank" }, "On the website"),
      ),
    );
  };
  redraw(byId("inbox"), lines.length ? lines.map(row) : el("li.note", {}, "Nothing is waiting for you."), byId("story"));
  views.setWaiting(count);
}

byId("inbox").addEventListener("click", (event) => {
  const scene = event.target.dataset.goes;
  if (scene) views.select(views.ofScene(scene));
});
