// What buttons and keys do anywhere on the page.

import * as composer from "./composer.js";
import { send } from "./connection.js";
import { byId } from "./dom.js";
import * as story from "./story.js";

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { command, confirm: question, opens, closes } = button.dataset;
  if (opens) byId(opens).showModal();
  if (command || closes !== undefined) button.closest("dialog")?.close();
  // By the second half of a double click, the next prompt's button may lie under the pointer.
  if (!command || event.detail > 1 || (question && !confirm(question))) return;
  if (send(command)) story.follow();
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("submit", () => dialog.close());
}

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("button")) event.preventDefault();
  if (event.key !== "Escape" || event.isComposing || document.querySelector("dialog[open]")) return;
  if (event.target !== byId("input")) composer.focus();
  else (byId("move").hidden ? byId("story") : byId("move")).focus();
});
