// The room's name and its exits, in the masthead.

import { known } from "./completion.js";
import { byId, commandButton, el, redraw } from "./dom.js";

let number = null;

/** Shows a Room.Info, or with null nothing, and tells whether that is a change of room. */
export function show(room) {
  const moved = number !== (room?.num ?? null);
  number = room?.num ?? null;
  known.exits = Object.keys(room?.exits ?? {});
  const name = room && commandButton(room.name, "look", { class: "quiet room", title: "Look around", "data-key": "room", "data-here": "" });
  const exits = known.exits.map((exit) => commandButton(exit, exit, { class: "quiet exit", "aria-label": `Go: ${exit}`, "data-here": "" }));
  redraw(byId("place"), [name, el("span.exits", {}, exits)], byId("story"));
  return moved;
}
