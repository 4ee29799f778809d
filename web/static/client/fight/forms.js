// The card's forms: start, join, add NPCs and act as. They are never redrawn, so nothing typed in them is lost.

import { send } from "../connection.js";
import { byId, el, onSubmit, redraw } from "../dom.js";
import { canTarget } from "./move.js";
import { fighterCommands, mayControl } from "./tools.js";

let fight = null;
let opened = null; // The name of the fighter whose dialog was last opened.

export function fitTo(newest) {
  fight = newest;
  const active = fight?.status === "active";
  setOffered(byId("start"), !active, byId("move"));
  setOffered(byId("join"), active && !fight.you.name && !(fight.begun && fight.you.keeper), byId("move"));
  if (active) {
    const teams = new Set(fight.fighters.map((fighter) => fighter.team).filter(Boolean));
    redraw(byId("teams"), options([...teams].sort()));
    redraw(byId("add-form").elements.template, options(fight.templates ?? []));
    byId("add-secret").hidden = !fight.you.referee;
  } else {
    byId("add").close();
  }
  fitFighter();
}

const options = (values) => values.map((value) => el("option", { value }, value));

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

byId("roster").addEventListener("click", (event) => {
  const name = event.target.closest("[data-fighter]")?.dataset.fighter;
  if (!name) return;
  opened = name;
  fitFighter();
  byId("fighter").showModal();
});

onSubmit(byId("start"), ({ ruleset, mock }) => send(`+combat/start ${ruleset.value}${mock.checked ? " mock" : ""}`));

onSubmit(byId("join"), ({ team }) => send(`+combat/join ${team.value}`.trim()));

onSubmit(byId("add-form"), ({ template, count, called, secret }) => {
  const name = called.value.trim();
  const hidden = secret.checked && fight.you.referee;
  send(`+combat/add${hidden ? "/hidden" : ""} ${count.value} ${template.value}${name && `=${name}`}`);
  byId("add-form").reset();
});

onSubmit(byId("act-as"), ({ order }) => {
  if (send(`+combat/as ${opened}=${order.value}`)) order.value = "";
});
