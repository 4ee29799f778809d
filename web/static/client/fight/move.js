// The prompt and its choices, or else who the fight is waiting for.

import { byId, commandButton, el, listed, redraw, withVariables } from "../dom.js";
import { send } from "../lines.js";
import { areFoes, healthText, ownFighter } from "./facts.js";
import { unfold } from "./fold.js";
import { inventButton } from "./inventing.js";
import { actionsButton, asRuling } from "./tools.js";

const HOW_TO_TYPE = /(?:^| )Type (?!.* Type ).*$/;
const SHOWN_CHANCE = / \(\d+%\)$/;
const FEW_CHOICES = 4;
const ENDS_THE_TURN = /(?:^|=)(?:done|pass)$/;
const SETTLING_MS = 300;

const panel = byId("move");
let fight = null;
let standingIn = null; // The id of someone else's prompt that the viewer has chosen to answer.
let showing = null; // The prompt on screen.
let target = null; // Whom the viewer has picked, with all that can be done to them: {name, step, choices}.
let subject = null;
let folded = false;
let settling = null;
let changed = null;

/** For when the viewer picks a target, or someone to act as. */
export const onChange = (listener) => (changed = listener);
/** The prompt on screen, if it is one that a move could answer. */
export const mover = () => (showing?.reaction ? null : showing);
export const picked = () => target?.name ?? showing?.choices.find((choice) => choice.target)?.target;

export function show(newest) {
  fight = newest;
  const prompts = fight ? [fight.prompt, ...(fight.other_prompts ?? [])].filter((each) => each && !each.idle) : [];
  const own = prompts.find((each) => each === fight.prompt);
  showing = prompts.find((each) => each.id === standingIn) ?? own;
  turnTo(fight && `${fight.id}/${showing?.id}/${showing ? "" : fight.asked[0]?.id}`);
  askAboutTarget();
  const standIns = drawStandIns(prompts, own);
  panel.classList.toggle("yours", Boolean(showing));
  const drawn = showing ? drawPrompt(showing, standIns) : fight && drawWaiting(standIns);
  if (!redraw(byId("prompt"), drawn, fight ? panel : byId("story"))) return;
  const chip = panel.querySelector(".chip[aria-pressed=true]");
  if (chip) chip.parentElement.scrollLeft = chip.offsetLeft - (chip.parentElement.clientWidth - chip.offsetWidth) / 2;
  markMore();
}

/** Where the choices do not all fit, it says how many are out of sight. */
function markMore() {
  const [list, cue] = [panel.querySelector(".choices.main"), byId("more-choices")];
  const bottom = list?.getBoundingClientRect().bottom;
  const below = [...(list?.children ?? [])].filter((choice) => choice.getBoundingClientRect().bottom > bottom + 8).length;
  cue.hidden = !below;
  cue.textContent = `${below} more ↓`;
  if (below) withVariables(cue, { top: `${bottom - panel.getBoundingClientRect().top}px` });
}

/** A prompt lists only the usual ways to attack most foes. The rest are asked for, again after each step. */
function askAboutTarget() {
  if (!target || target.step === fight.step || !canTarget(target.name)) return;
  target.step = fight.step;
  send(`+combat/against ${showing.fighter}=${target.name} #${showing.id}`);
}

/** Takes the answer, a Combat.Choices. */
export function showChoices({ prompt, target: name, choices }) {
  if (prompt !== showing?.id || name !== target?.name) return;
  target.choices = choices;
  show(fight);
}

export const canTarget = (name) => Boolean(showing) && !showing.reaction && areFoes(fight, showing.fighter, name);

/** New buttons ignore the pointer for a moment: a click that lands so soon was aimed at what they replaced. */
function turnTo(newSubject) {
  if (newSubject === subject) return;
  subject = newSubject;
  target = null;
  folded = false;
  byId("prompt").style.minHeight = "";
  panel.scrollTop = 0;
  panel.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => panel.classList.remove("settling"), SETTLING_MS);
}

function drawPrompt(prompt, standIns) {
  const header = el(
    "header",
    {},
    el("h2.display", {}, prompt.fighter === fight.you.name ? "Your move" : `Acting as ${prompt.fighter}`),
    el("p.question", {}, prompt.text.replace(HOW_TO_TYPE, "") || prompt.text),
    el("button.button.quiet.fold", { type: "button", "data-folds": "", "data-key": "fold", "aria-expanded": `${!folded}` }, "Choices"),
  );
  if (folded) return header;
  const names = [...new Set([...prompt.choices.map((choice) => choice.target), target?.name].filter(Boolean))];
  const aimed = target?.choices ?? prompt.choices.filter((choice) => choice.target && choice.target === picked());
  const others = prompt.choices.filter((choice) => !choice.target);
  const apart = names.length > 0 && prompt.choices.length > FEW_CHOICES && Boolean(prompt.choices[0].target);
  // Where the rules put an untargeted choice first, it is the safe one.
  const main = apart ? aimed : prompt.choices[0]?.target ? [...aimed, ...others] : [...others, ...aimed];
  const ending = !apart && main.length > FEW_CHOICES ? main.slice(FEW_CHOICES).filter(endsTurn) : [];
  const lesser = apart ? others.toSorted((a, b) => endsTurn(b) - endsTurn(a)) : ending;
  const chips = names.map((name) => drawTarget(name, name === picked()));
  const ruling = asRuling(fight, !fight.fighters.find((each) => each.name === prompt.fighter)?.npc);
  const draw = (choice) => drawChoice(choice, ruling);
  return [
    header,
    names.length > (prompt.reaction ? 1 : 0) && el("div.chips", { role: "group", "aria-label": "Target" }, el("span.eyebrow", {}, "Target"), chips),
    el("div.choices.main", {}, main.filter((choice) => !ending.includes(choice)).map(draw)),
    el("div.choices.lesser", {}, lesser.map(draw), actionsButton("More…", prompt.fighter, { "aria-label": "More actions", class: "quiet" })),
    standIns.length > 0 && el("div.chips.stand-ins", {}, standIns),
  ];
}

const endsTurn = (choice) => ENDS_THE_TURN.test(choice.command);

function drawTarget(name, isPicked) {
  const health = fight.fighters.find((fighter) => fighter.name === name)?.health;
  const attributes = { type: "button", "data-target": name, "data-key": `target ${name}`, "aria-pressed": `${isPicked}` };
  return el("button.button.chip", { ...attributes, title: health && healthText(health) }, name);
}

/** It sends the pinned command, which the game refuses once this prompt has gone. */
export function drawChoice({ label, command, pinned, chance, detail, target: name }, attributes = {}) {
  const known = chance !== undefined;
  const button = el(
    "button.choice",
    { type: "button", "data-command": pinned, "data-key": pinned, title: command, ...attributes },
    el("span.label", {}, known ? label.replace(SHOWN_CHANCE, "") : label),
    known && el("span.chance.display", {}, ` ${chance}%`),
    (name || detail) && el("span.detail", {}, name && !label.includes(name) && el("b", {}, ` ${name}${detail ? ":" : ""}`), detail && ` ${detail}`),
  );
  return withVariables(button, { share: (chance ?? 0) / 100 });
}

function drawWaiting(standIns) {
  const own = ownFighter(fight);
  const takesPart = Boolean(own) || fight.you.keeper;
  const [first] = fight.asked;
  const say = (title, ...buttons) => el("header.waiting", {}, el("h2.display", {}, title), el("div.buttons", {}, buttons));
  if (!first && !fight.begun) {
    return say(fight.fighters.length ? "Waiting for a foe" : "Waiting for fighters", fight.you.keeper && inventButton("Add NPCs", "add"));
  }
  if (!first) return say("The fighting is done", takesPart && commandButton("End the fight", "+combat/stop", { class: "primary" }));
  if (fight.paced) {
    const next = commandButton("Go on", `+combat/next #${first.id}`, { class: "primary", "data-key": `next ${first.id}` });
    return say(`Next: ${listed(fight.asked.map((prompt) => prompt.fighter))}`, takesPart && next);
  }
  const maySkip = fight.you.referee || (takesPart && !fight.referee);
  return say(
    `Waiting for ${listed(fight.asked.map((prompt) => prompt.fighter))}`,
    own?.away && commandButton("I am back", "+combat/back", { class: "primary" }),
    fight.declared && commandButton("Withdraw", "+combat/cancel"),
    own && actionsButton("Actions", own.name),
    standIns,
    takesPart && commandButton("Nudge", "+combat/nudge"),
    maySkip && commandButton(`Skip ${first.fighter}`, `+combat/skip ${first.fighter} #${first.id}`, { "data-key": `skip ${first.id}`, ...asRuling(fight) }),
  );
}

/** A referee answers for a player only after choosing to, so that no stray click takes someone's turn. */
function drawStandIns(prompts, own) {
  const button = (label, id) => el("button.button", { type: "button", "data-stand-in": id, "data-key": `as ${id}`, class: showing && "quiet" }, label);
  const buttons = prompts.filter((each) => each !== showing).map((each) => button(`Act as ${each.fighter}`, each.id));
  return showing && !own ? [...buttons, button(`Leave it to ${showing.fighter}`, 0)] : buttons;
}

document.addEventListener("click", (event) => {
  const { target: name, standIn, folds } = event.target.closest("button")?.dataset ?? {};
  if (name) [target, folded] = [name === target?.name ? target : { name }, false];
  else if (standIn) standingIn = Number(standIn);
  else if (folds !== undefined) folded = !folded;
  else return;
  if (name) unfold(false);
  // Picking a target must not move the row of targets from under the pointer.
  byId("prompt").style.minHeight = name ? `${byId("prompt").offsetHeight}px` : "";
  show(fight);
  changed();
});

new ResizeObserver(markMore).observe(panel);
panel.addEventListener("scroll", markMore, true);
byId("more-choices").addEventListener("click", () => {
  const list = panel.querySelector(".choices.main");
  list.scrollBy(0, list.clientHeight * 0.8);
});
