// What buttons and keys do anywhere on the page.

import * as composer from "./composer.js";
import { byId } from "./dom.js";
import { unfold } from "./fight/fold.js";
import { attempt } from "./lines.js";
import * as story from "./story.js";
import * as views from "./views.js";

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { command, confirm: question, opens, closes, here, reads, repeats } = button.dataset;
  if (opens) byId(opens).showModal();
  if (command || closes !== undefined) button.closest("dialog")?.close();
  // By the second half of a double click, the next prompt's button may lie under the pointer.
  const isDoubled = event.detail > 1 && repeats === undefined;
  if (!command || isDoubled || (question && !confirm(question))) return;
  if (here !== undefined) views.select(views.HERE);
  story.follow();
  if ((await attempt(command)) || (reads ?? here) !== undefined) unfold(false); // On a phone the card covers the answer.
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("button")) event.preventDefault();
  if (event.key !== "Escape" || event.isComposing || document.querySelector("dialog[open]")) return;
  unfold(false);
  if (event.target !== byId("input")) composer.focus();
  else (byId("move").hidden ? byId("story") : byId("move")).focus();
});
