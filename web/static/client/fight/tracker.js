// The fight card, drawn from Combat.State alone. It knows no ruleset.

import { byId, redraw } from "../dom.js";
import { drawBill } from "./bill.js";
import { drawNotes, drawTimeline, drawTracks } from "./charts.js";
import * as field from "./field.js";
import { unfold } from "./fold.js";
import * as forms from "./forms.js";
import * as move from "./move.js";
import * as roster from "./roster.js";
import { drawRequest, drawTools } from "./tools.js";

let shown = null;

/** `fight` is null when there is none. */
export function show(fight, request) {
  const active = fight?.status === "active";
  if (active && shown?.status !== "active") unfold(false);
  shown = fight;
  const panel = byId("move");
  const asked = drawRequest(request, fight);
  byId("card").dataset.status = fight?.status ?? "none";
  panel.hidden = !(active || asked);
  redraw(byId("bill"), drawBill(fight));
  redraw(byId("charts"), active && [drawTimeline(fight), drawTracks(fight), drawNotes(fight)]);
  redraw(byId("tools"), fight && drawTools(fight), active ? panel : byId("story"));
  redraw(byId("request"), asked, active ? panel : byId("story"));
  move.show(active ? fight : null);
  field.show(active ? fight : null);
  forms.fitTo(fight);
  roster.show(fight);
}
