// The fighters, in acting order.

import { byId, el, redraw, withVariables } from "../dom.js";
import { healthText, sideColors } from "./facts.js";

const FULL_HEALTH = 4;
const ROOMY_UP_TO = 8;

const list = byId("roster");
let lastAwaited = "";

export function show(fight) {
  const fighters = fight?.fighters ?? [];
  const due = fight?.asked.map((prompt) => prompt.fighter) ?? [];
  const colorOf = fight && sideColors(fight);
  const row = (fighter) => withVariables(drawRow(fighter, fight, due.includes(fighter.name)), { side: colorOf(fighter.name) });
  list.classList.toggle("crowded", fighters.length > ROOMY_UP_TO);
  redraw(list, fighters.map(row), byId("move"));
  if (due.join() !== lastAwaited && list.scrollHeight > list.clientHeight) list.querySelector(".due")?.scrollIntoView({ block: "nearest" });
  lastAwaited = due.join();
}

function drawRow(fighter, fight, isDue) {
  const { name, health } = fighter;
  const wave = fight.waves?.[name];
  const marks = { [wave ? `comes in ${fight.round_name} ${wave}` : "hidden"]: fighter.hidden, away: fighter.away, auto: fighter.auto && fighter.standing && fight.you.keeper };
  const timed = (tag) => {
    const rounds = fighter.effects.find((effect) => effect.name === tag)?.rounds;
    return rounds ? `${tag}, ${rounds} left` : tag;
  };
  const tags = [...fighter.conditions.map(timed), ...Object.keys(marks).filter((mark) => marks[mark])];
  const cells = Object.entries(fighter.cells).filter(([, value]) => value && fighter.standing && fight.status !== "ended");
  return el(
    "li.fighter",
    { class: [isDue && "due", !fighter.standing && "down"].filter(Boolean).join(" ") },
    el("span.initiative", { title: "Initiative" }, fighter.initiative !== null && [unseen("Initiative "), `${fighter.initiative}`]),
    el(
      "div.who",
      {},
      el("button.name.display", { type: "button", "data-fighter": name, "data-key": name, "aria-haspopup": "dialog" }, name),
      name === fight.you.name && el("span.you", {}, "you"),
      fighter.team && el("span.team", {}, unseen("Team "), fighter.team),
      isDue && el("span.to-act.display", {}, "to act"),
    ),
    el("div.health", { "data-level": health.level }, el("span", {}, healthText(health)), gauge(health)),
    el(
      "div.details",
      {},
      cells.map(([label, value]) => el("span.cell", {}, `${label} `, el("b", {}, value))),
      tags.map((tag) => el("span.tag", { class: marks[tag] === true && "plain" }, tag)),
    ),
  );
}

const unseen = (text) => el("span.visually-hidden", {}, text);

/** Exact for those who may know the figures, and otherwise in notches, as rough as the words. */
function gauge({ level, current, max }) {
  const exact = current !== undefined && max > 0;
  const share = level === 0 ? 0 : exact ? Math.min(Math.max(current / max, 0), 1) : level / FULL_HEALTH;
  return withVariables(el("span.gauge", { class: !exact && "rough" }), { share });
}
