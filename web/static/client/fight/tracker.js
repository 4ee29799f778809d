// The fight card, drawn from Combat.State alone. It knows no ruleset.

import { byId, redraw } from "../dom.js";
import { drawBill } from "./bill.js";
import { drawNotes, drawPositions, drawTimeline, drawTracks } from "./charts.js";
import * as forms from "./forms.js";
import * as move from "./move.js";
import * as roster from "./roster.js";
import { drawRequest, drawTools } from "./tools.js";

let shown = null;
let request = null;

/** `fight` is null when the room has none. */
export function show(fight) {
  if (fight?.status === "active" && shown?.status !== "active") unfold(false);
  shown = fight;
  const active = fight?.status === "active";
  const panel = byId("move");
  byId("card").dataset.status = fight?.status ?? "none";
  panel.hidden = !active;
  redraw(byId("bill"), drawBill(fight));
  redraw(byId("charts"), active && [drawTimeline(fight), drawPositions(fight), drawTracks(fight), drawNotes(fight)]);
  redraw(byId("tools"), fight && drawTools(fight), active ? panel : byId("story"));
  showRequest(request);
  move.show(active ? fight : null);
  forms.fitTo(fight);
  roster.show(fight);
}

export function showRequest(newest) {
  request = newest;
  redraw(byId("request"), drawRequest(request, shown), byId("move"));
}

/** On a narrow screen the card folds away behind its heading. */
function unfold(open) {
  byId("card-toggle").ariaExpanded = String(open);
  byId("card").classList.toggle("open", open);
}

byId("card-toggle").addEventListener("click", () => unfold(!byId("card").classList.contains("open")));
