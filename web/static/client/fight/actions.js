// All that a fighter can do, as buttons and small forms. The game reads them from each verb's usage.

import { byId, capitalized, closeDialogs, el } from "../dom.js";
import { apologize, ask, pick, text, tick } from "../form.js";
import { attempt, fetchData } from "../lines.js";
import { orderFor } from "./facts.js";
import { drawChoice } from "./move.js";

const OUTLASTING = ["wield", "wear"]; // They also change the sheet, which takes no prompt's number.

const isFixed = (gap) => !gap.optional && !gap.typed.length && gap.options.length === 1;
const firstSentence = (help) => help.replace(/(?<=\.) .*/s, "");

function fieldFor({ label, optional, options, typed }) {
  const [free] = typed;
  const title = capitalized(label) + (optional ? " (optional)" : "");
  if (optional && !free && options.length === 1 && label === "how") {
    const box = tick(capitalized(options[0]));
    return { ...box, read: () => (box.read() ? options[0] : "") };
  }
  const field = options.length
    ? pick(title, options, { none: optional && "The usual", other: free && capitalized(free.hint) })
    : text(title, { required: !optional && "", placeholder: free?.words && free.hint });
  return { ...field, read: () => (!field.read() || options.includes(field.read()) ? field.read() : (free?.words ?? "") + field.read()) };
}

function drawForm(fight, fighter, verb, gaps) {
  const prompt = fight.asked.find((each) => each.fighter === fighter);
  const label = capitalized([verb.name, ...gaps.filter(isFixed).map((gap) => gap.options[0])].join(" "));
  const command = (values) => {
    const parts = gaps.map((gap, index) => [gap, isFixed(gap) ? gap.options[0] : values[index]]).filter(([, value]) => value);
    const order = `${verb.name} ${parts.map(([gap, value]) => gap.joint + value + gap.tail).join("").trim()}`.trim();
    const pin = prompt && !OUTLASTING.includes(verb.name) ? ` #${prompt.id}` : "";
    return orderFor(fight, fighter, verb.now ? order + pin : `queue ${order}`);
  };
  const open = gaps.filter((gap) => !isFixed(gap));
  const which = verb.forms.length > 1 && open.length > 0 ? `: ${open[0].label}` : "";
  const button = el("button.choice", { type: "button" }, el("span.label", {}, label, which, open.length > 0 && "…"), el("span.detail", {}, ` ${firstSentence(verb.help)}`));
  button.addEventListener("click", async (event) => {
    const fields = Object.fromEntries(gaps.map((gap, index) => [index, !isFixed(gap) && (gap.options.length || gap.typed.length) > 0 && fieldFor(gap)]));
    if (open.length) return ask({ title: label, note: verb.help, fields, submit: verb.now ? label : "Queue it", command });
    if (event.detail > 1) return;
    byId("actions-problem").textContent = await attempt(command({}));
    if (!byId("actions-problem").textContent) byId("actions").close();
  });
  return button;
}

export async function offerActions(fight, fighter) {
  const { data: verbs, refusal } = await fetchData("actions", { fighter });
  if (refusal) return apologize(refusal);
  const prompt = [fight.prompt, ...(fight.other_prompts ?? [])].find((each) => each?.fighter === fighter);
  const buttons = (now) => verbs.filter((verb) => verb.now === now).flatMap((verb) => verb.forms.map((gaps) => drawForm(fight, fighter, verb, gaps)));
  const section = (title, choices) => choices.length > 0 && [el("h3.eyebrow", {}, title), el("div.choices", {}, choices)];
  const usual = (prompt?.choices ?? []).filter((choice) => !choice.target).map((choice) => drawChoice(choice));
  const sections = [section("The usual", usual), section("Now", buttons(true)), !prompt && section("For the next turn", buttons(false))];
  byId("actions-title").textContent = `${fighter}: actions`;
  byId("actions-problem").textContent = "";
  byId("actions-list").replaceChildren(...el("div", {}, sections).childNodes);
  closeDialogs();
  byId("actions").showModal();
}
