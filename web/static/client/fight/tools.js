// The buttons that run a fight. They offer what the viewer's role allows; the game has the last word.

import { commandButton, el, listed } from "../dom.js";
import { costOfRuling, namesOf, ownFighter } from "./facts.js";
import { inventButton } from "./inventing.js";

const QUIET = { class: "quiet" };
const READS = { "data-reads": "" }; // Its answer is in the story.

const tool = (label, command, attributes = {}) => commandButton(label, command, { ...QUIET, ...attributes });
const confirming = (...questions) => ({ "data-confirm": questions.filter(Boolean).join(" ") || null });

/** For a button that only the referee's powers make work. */
export const asRuling = (fight, applies = true) => confirming(applies && costOfRuling(fight));

export const actionsButton = (label, name, attributes = {}) =>
  el("button.button", { type: "button", "data-actions": name, "data-key": "actions", "aria-haspopup": "dialog", ...attributes }, label);

export function drawTools(fight) {
  const { keeper, referee } = fight.you;
  const own = ownFighter(fight);
  const takesPart = keeper || Boolean(own);
  const log = tool("Log", `+combat/log ${fight.id}`, READS);
  if (fight.status === "ended") return [log, (referee || (takesPart && !fight.referee)) && tool("Reopen", `+combat/reopen ${fight.id}`)];
  if (fight.status === "paused") return [log, takesPart && tool("Resume", `+combat/resume ${fight.id}`), own && leaveTool(fight)];
  const unsettled = fight.begun && !fight.decided;
  const npcs = fight.fighters.filter((fighter) => fighter.npc && fighter.standing && !fighter.hidden);
  const hasPlayers = fight.fighters.some((fighter) => !fighter.npc);
  return [
    keeper && !own && fight.begun && fight.way_in !== "barred" && tool("Join", "+combat/join"),
    keeper && inventButton("Add NPCs", "add", null, QUIET),
    takesPart && el("button.button.quiet", { type: "button", "data-opens": "invent", "data-key": "invent", "aria-haspopup": "dialog" }, "Invent"),
    keeper && npcs.length > 0 && tacticsTool(npcs),
    (referee || (takesPart && !fight.referee)) && tool("Undo", `+combat/undo #${fight.step}`, asRuling(fight, hasPlayers)),
    keeper && tool("Pause", "+combat/pause"),
    own && !fight.begun && el("button.button.quiet", { type: "button", "data-outfit": "", "data-key": "outfit" }, "Get ready"),
    own && fight.begun && (own.away ? tool("Back", "+combat/back") : tool("Away", "+combat/away")),
    own && leaveTool(fight),
    (keeper || (own && !(unsettled && fight.referee))) && tool("Stop", "+combat/stop", confirming(unsettled && "The fight is not decided. End it early?")),
    log,
  ];
}

const leaveTool = (fight) => tool("Leave", "+combat/leave", confirming(fight.begun && !fight.decided && "Leaving now counts as fleeing. Leave the fight?"));

export const lockTool = ({ you, locked }) => you.keeper && (locked ? commandButton("Unlock", "+combat/unlock") : commandButton("Lock", "+combat/lock"));

function tacticsTool(npcs) {
  const names = (fighters) => namesOf(fighters).join(", ");
  const byHand = npcs.filter((npc) => !npc.auto);
  return byHand.length
    ? tool("Auto", `+combat/auto ${names(byHand)}`, { title: "Let the NPCs act by themselves", "data-key": "auto" })
    : tool("Manual", `+combat/auto ${names(npcs)}=off`, { title: "Play the NPCs by hand", "data-key": "auto" });
}

export function fighterCommands(fight, fighter) {
  const { name, npc } = fighter;
  const { referee, keeper } = fight.you;
  const active = fight.status === "active";
  const prompt = fight.asked.find((each) => each.fighter === name);
  const controls = active && mayControl(fight, fighter);
  const isOwn = name === fight.you.name;
  const ruling = asRuling(fight, !npc);
  const form = (label, which) => inventButton(label, which, name);
  return [
    !npc && commandButton("Look", `look ${name}`, READS),
    commandButton("Health", `+health ${name}`, READS),
    (controls || isOwn) && commandButton("Sheet", `+sheet ${name}`, READS),
    active && (controls || isOwn) && !fighter.hidden && actionsButton("All actions", name),
    active && (keeper || (isOwn && !fight.begun)) && [form("Team", "team"), form("Place", "place")],
    controls && [form("Effect", "effect"), fighter.effects.length > 0 && form("End an effect", "lift"), form("Test", "test"), form("Power", "power")],
    active && referee && [form("Damage", "damage"), form("Heal", "heal")],
    controls && npc && form("Tactics", "tactics"),
    controls && prompt && commandButton("Skip", `+combat/skip ${name} #${prompt.id}`, ruling),
    controls && !npc && !isOwn && commandButton(fighter.away ? "Mark as back" : "Mark as away", `+combat/${fighter.away ? "back" : "away"} ${name}`, ruling),
    controls && commandButton(fighter.auto ? "Play by hand" : "Hand to tactics", `+combat/auto ${name}${fighter.auto ? "=off" : ""}`, ruling),
    active && referee && fighter.hidden && commandButton("Reveal", `+combat/reveal ${name}`),
    controls && commandButton("Remove", `+combat/remove ${name}`, confirming(`Remove ${name} from the fight?`, ruling["data-confirm"])),
  ];
}

export const mayControl = (fight, fighter) => fight.you.referee || (fight.you.keeper && fighter.npc);

/** A Combat.Request lapses when the fight moves on. */
export function drawRequest(request, fight) {
  if (!request?.waiting.length || request.fight !== fight?.id || request.step < fight.step) return null;
  return [
    el("p", {}, el("b", {}, `Asked: ${request.text}.`), ` Waiting for ${listed(request.waiting)}.`),
    (request.yours || fight.you.referee) &&
      el("div.buttons", {}, commandButton("Agree", request.agree, { class: "primary" }), commandButton("Refuse", request.refuse)),
  ];
}
