// The prompt and its choices, or else who the fight is waiting for.

import { byId, commandButton, el, listed, redraw, withVariables } from "../dom.js";
import { ownFighter } from "./facts.js";

const HOW_TO_TYPE = /(?:^| )Type (?!.* Type ).*$/;
const SHOWN_CHANCE = / \(\d+%\)$/;

const panel = byId("move");
let fight = null;
let standingIn = null; // The id of someone else's prompt that the viewer has chosen to answer.
let target = null;
let lastPrompt = null;

export function show(newest) {
  fight = newest;
  const prompts = fight ? [fight.prompt, ...(fight.other_prompts ?? [])].filter((each) => each && !each.idle) : [];
  const own = prompts.find((each) => each === fight.prompt);
  const prompt = prompts.find((each) => each.id === standingIn) ?? own;
  const content = prompt ? drawPrompt(prompt) : fight && drawWaiting();
  panel.classList.toggle("yours", Boolean(prompt));
  redraw(byId("prompt"), [content, drawStandIns(prompts, prompt, own)], fight ? panel : byId("story"));
  if (prompt?.id !== lastPrompt) panel.scrollTop = 0;
  lastPrompt = prompt?.id;
}

function drawPrompt(prompt) {
  const targets = [...new Set(prompt.choices.map((choice) => choice.target).filter(Boolean))];
  const picking = targets.length > 1 && !prompt.reaction;
  const picked = targets.includes(target) ? target : targets[0];
  const aimed = prompt.choices.filter((choice) => choice.target && (!picking || choice.target === picked));
  const others = prompt.choices.filter((choice) => !choice.target);
  const title = prompt.fighter === fight.you.name ? "Your move" : `Acting as ${prompt.fighter}`;
  const targetButton = (name) =>
    el("button.button.chip", { type: "button", "data-target": name, "data-key": `target ${name}`, "aria-pressed": `${name === picked}` }, name);
  return [
    el("h2.display", {}, title),
    el("p.question", {}, prompt.text.replace(HOW_TO_TYPE, "")),
    targets.length > 0 && !prompt.reaction && el("div.chips", { role: "group", "aria-label": "Target" }, el("span.eyebrow", {}, "Target"), targets.map(targetButton)),
    [aimed, others].map((choices) => choices.length > 0 && el("div.choices", {}, choices.map(drawChoice))),
  ];
}

/** It sends the pinned command, which the game refuses once this prompt has gone. */
function drawChoice({ label, command, pinned, chance, detail }) {
  const known = chance !== undefined;
  const button = el(
    "button.choice",
    { type: "button", "data-command": pinned, "data-key": pinned, title: command },
    el("span.label", {}, known ? label.replace(SHOWN_CHANCE, "") : label),
    known && el("span.chance.display", {}, ` ${chance}%`),
    detail && el("span.detail", {}, ` ${detail}`),
  );
  return withVariables(button, { share: (chance ?? 0) / 100 });
}

function drawWaiting() {
  const own = ownFighter(fight);
  const takesPart = Boolean(own) || fight.you.keeper;
  const due = fight.asked;
  const say = (title, ...buttons) => [el("h2.display", {}, title), el("div.buttons", {}, buttons)];
  if (!fight.begun) {
    const add = el("button.button", { type: "button", "data-opens": "add", "data-key": "add" }, "Add NPCs");
    return say(fight.fighters.length ? "Waiting for a foe" : "Waiting for fighters", fight.you.keeper && add);
  }
  if (!due.length) return say("The fight is decided", takesPart && commandButton("End the fight", "+combat/stop", { class: "primary" }));
  const [first] = due;
  return say(
    `Waiting for ${listed(due.map((prompt) => prompt.fighter))}`,
    own?.away && commandButton("I am back", "+combat/back", { class: "primary" }),
    takesPart && commandButton("Nudge", "+combat/nudge"),
    takesPart && commandButton(`Skip ${first.fighter}`, `+combat/skip ${first.fighter} #${first.id}`, { "data-key": `skip ${first.id}` }),
  );
}

/** A referee answers for a player only after choosing to, so that no stray click takes someone's turn. */
function drawStandIns(prompts, showing, own) {
  const button = (label, id) => el("button.button.chip", { type: "button", "data-stand-in": id }, label);
  const buttons = prompts.filter((each) => each !== showing).map((each) => button(`Act as ${each.fighter}`, each.id));
  if (showing && !own) buttons.push(button(`Leave it to ${showing.fighter}`, 0));
  return buttons.length > 0 && el("div.chips.stand-ins", {}, buttons);
}

panel.addEventListener("click", (event) => {
  const picked = event.target.closest("[data-target], [data-stand-in]")?.dataset;
  if (!picked) return;
  if (picked.target) target = picked.target;
  else standingIn = Number(picked.standIn);
  show(fight);
});
