// The head of the card: which fight, which round, and who against whom.

import { capitalized, el } from "../dom.js";
import { healthText, isCalling, ownFighter, sides } from "./facts.js";

const MOST_SIDES_NAMED = 3;

export function drawBill(fight) {
  if (!fight) return [el("p.small-print", {}, "The fight card"), el("h2.display", {}, "No fight here")];
  const own = ownFighter(fight);
  const smallPrint = [`Fight ${fight.id}`, fight.ruleset, fight.mock && "mock", fight.referee && `referee ${fight.referee}`];
  return [
    el("p.small-print", {}, smallPrint.filter(Boolean).join(" · ")),
    el("h2.display", {}, stage(fight), fight.status === "active" && fight.heading && el("small", {}, ` ${fight.heading}`)),
    versus(sides(fight)),
    isCalling(fight) && el("p.called.display", {}, "Your move"),
    own && el("p.own-health", {}, `${own.name}: ${healthText(own.health)}`),
  ];
}

function stage(fight) {
  if (fight.status === "ended") return "Fight over";
  if (fight.status === "paused") return "Paused";
  return fight.begun ? `${capitalized(fight.round_name)} ${fight.round}` : "Gathering";
}

function versus(names) {
  if (names.length < 2) return null;
  if (names.length > MOST_SIDES_NAMED) return el("p.versus.display", {}, `${names.length} sides`);
  return el("p.versus.display", {}, names.map((name, index) => [index > 0 && el("i", {}, " vs "), name]));
}
