// The card's standing forms and its dialogs. The forms are never redrawn, so nothing typed in them is lost.

import { byId, el, onSubmit, redraw } from "../dom.js";
import { attempt } from "../lines.js";
import { offerActions } from "./actions.js";
import { teamsOf } from "./facts.js";
import { unfold } from "./fold.js";
import { drawInventions, offerForm } from "./inventing.js";
import { canTarget } from "./move.js";
import { offerOutfit } from "./outfit.js";
import { fighterCommands, lockTool, mayControl } from "./tools.js";

let fight = null;
let opened = null; // The name of the fighter whose dialog was last opened.

export function fitTo(newest) {
  fight = newest;
  const active = fight?.status === "active";
  setOffered(byId("start"), !active, byId("move"));
  setOffered(byId("join"), active && !fight.you.name && fight.way_in !== "barred" && !(fight.begun && fight.you.keeper), byId("move"));
  if (active) {
    const teams = teamsOf(fight.fighters.filter((each) => !each.npc));
    redraw(byId("teams"), teamsOf(fight.fighters).map((value) => el("option", { value }, value)));
    redraw(byId("join-teams"), teams.slice(0, 3).map((team) => el("button.button", { name: "with", value: team, "data-key": team }, `Join ${team}`)));
    redraw(byId("invent-list"), [drawInventions(fight), lockTool(fight)]);
  } else {
    for (const id of ["invent", "actions"]) byId(id).close();
  }
  fitFighter();
}

function setOffered(form, offered, nextFocus) {
  if (!offered && form.contains(document.activeElement)) nextFocus.focus();
  form.hidden = !offered;
}

function fitFighter() {
  const fighter = fight?.fighters.find((each) => each.name === opened);
  if (!fighter) return byId("fighter").close();
  const asTarget = el("button.button.primary", { type: "button", "data-target": opened, "data-closes": "" }, "Target");
  byId("fighter-title").textContent = opened;
  byId("act-as").hidden = !(fight.status === "active" && mayControl(fight, fighter));
  redraw(byId("fighter-commands"), [canTarget(opened) && asTarget, fighterCommands(fight, fighter)]);
}

function openFighter(name) {
  opened = name;
  fitFighter();
  byId("fighter-problem").textContent = "";
  byId("fighter").showModal();
}

document.addEventListener("click", (event) => {
  const { fighter, actions, form, about, outfit } = event.target.closest("button")?.dataset ?? {};
  if (fighter) openFighter(fighter);
  if (actions) offerActions(fight, actions);
  if (form) offerForm(fight, form, JSON.parse(about));
  if (outfit === undefined) return;
  const active = fight?.status === "active";
  offerOutfit(active ? fight.ruleset : byId("start").elements.ruleset.value, Boolean(active && fight.you.name));
});

onSubmit(byId("start"), async ({ ruleset, mock }) => (await attempt(`+combat/start ${ruleset.value}${mock.checked ? " mock" : ""}`)) && unfold(false));
onSubmit(byId("join"), ({ team }, pressed) => attempt(`+combat/join ${pressed?.value || team.value}`.trim()));
onSubmit(byId("act-as"), async ({ order }) => {
  byId("fighter-problem").textContent = await attempt(`+combat/as ${opened}=${order.value}`);
  if (byId("fighter-problem").textContent) return;
  order.value = "";
  byId("fighter").close();
});
