// On a narrow screen the card folds away behind its heading, and when open has the screen to itself.

import { byId } from "../dom.js";

export function unfold(open) {
  byId("card-toggle").ariaExpanded = String(open);
  byId("game").classList.toggle("card-open", open);
}

byId("card-toggle").addEventListener("click", () => unfold(byId("card-toggle").ariaExpanded !== "true"));
