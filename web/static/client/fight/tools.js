// The buttons that run a fight. They offer what the viewer's role allows; the game has the last word.

import { commandButton, el, listed } from "../dom.js";
import { ownFighter } from "./facts.js";

const tool = (label, command, attributes = {}) => commandButton(label, command, { class: "quiet", ...attributes });

export function drawTools(fight) {
  const { keeper, referee } = fight.you;
  const own = ownFighter(fight);
  const takesPart = keeper || Boolean(own);
  const log = tool("Log", `+combat/log ${fight.id}`);
  if (fight.status === "ended") return [log, referee && tool("Reopen", `+combat/reopen ${fight.id}`)];
  if (fight.status === "paused") return [log, takesPart && tool("Resume", `+combat/resume ${fight.id}`)];
  const unsettled = fight.begun && !fight.decided;
  const npcs = fight.fighters.filter((fighter) => fighter.npc && fighter.standing && !fighter.hidden);
  return [
    keeper && !own && fight.begun && tool("Join", "+combat/join"),
    keeper && el("button.button.quiet", { type: "button", "data-opens": "add", "data-key": "add" }, "Add NPCs"),
    keeper && npcs.length > 0 && tacticsTool(npcs),
    (referee || (takesPart && !fight.referee)) && tool("Undo", `+combat/undo #${fight.step}`),
    keeper && tool("Pause", "+combat/pause"),
    own && fight.begun && (own.away ? tool("Back", "+combat/back") : tool("Away", "+combat/away")),
    own && tool("Leave", "+combat/leave", { "data-confirm": unsettled && "Leaving now counts as fleeing. Leave the fight?" }),
    (keeper || (own && !(unsettled && fight.referee))) && tool("Stop", "+combat/stop", { "data-confirm": unsettled && "The fight is not decided. End it early?" }),
    log,
  ];
}

function tacticsTool(npcs) {
  const names = (fighters) => fighters.map((fighter) => fighter.name).join(", ");
  const byHand = npcs.filter((npc) => !npc.auto);
  return byHand.length
    ? tool("Auto", `+combat/auto ${names(byHand)}`, { title: "Let the NPCs act by themselves", "data-key": "auto" })
    : tool("Manual", `+combat/auto ${names(npcs)}=off`, { title: "Play the NPCs by hand", "data-key": "auto" });
}

export function fighterCommands(fight, fighter) {
  const { name, npc } = fighter;
  const { referee } = fight.you;
  const active = fight.status === "active";
  const prompt = fight.asked.find((each) => each.fighter === name);
  const controls = active && mayControl(fight, fighter);
  return [
    !npc && commandButton("Look", `look ${name}`),
    commandButton("Health", `+health ${name}`),
    (controls || name === fight.you.name) && commandButton("Sheet", `+sheet ${name}`),
    active && (controls || name === fight.you.name) && !fighter.hidden && commandButton("All actions", `+combat/actions ${name}`),
    controls && prompt && commandButton("Skip", `+combat/skip ${name} #${prompt.id}`),
    controls && (fighter.auto ? commandButton("Play by hand", `+combat/auto ${name}=off`) : commandButton("Hand to tactics", `+combat/auto ${name}`)),
    active && referee && fighter.hidden && commandButton("Reveal", `+combat/reveal ${name}`),
    controls && commandButton("Remove", `+combat/remove ${name}`),
  ];
}

export const mayControl = (fight, fighter) => fight.you.referee || (fight.you.keeper && fighter.npc);

/** A Combat.Request lapses when the fight moves on. */
export function drawRequest(request, fight) {
  if (!request?.waiting.length || request.fight !== fight?.id || request.step < fight.step) return null;
  const answers = fight.you.referee || request.waiting.includes(fight.you.name);
  return [
    el("p", {}, el("b", {}, `Asked: ${request.text}.`), ` Waiting for ${listed(request.waiting)}.`),
    answers && el("div.buttons", {}, commandButton("Agree", request.agree, { class: "primary" }), commandButton("Refuse", request.refuse)),
  ];
}
