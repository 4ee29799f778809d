// The fight of each tab, as the game last told of it. The card shows that of the open tab.

import * as attention from "../attention.js";
import { known } from "../completion.js";
import { fetchData } from "../lines.js";
import * as views from "../views.js";
import { isCalling, namesOf } from "./facts.js";
import * as tracker from "./tracker.js";

const states = new Map();
const requests = new Map();
let held = false;

function show() {
  if (held) return;
  const fight = states.get(views.withCard()) ?? null;
  known.fighters = namesOf(fight?.fighters ?? []);
  tracker.show(fight, requests.get(views.withCard()));
  attention.noteFight([fight, ...states.values()].find(isCalling));
}

export function set(view, fight) {
  // A fight that the player has walked into or out of goes by another tab now.
  for (const [other, each] of states) if (other !== view && fight && each?.id === fight.id) keep(other, null);
  keep(view, fight);
  views.show();
  show();
}

function keep(view, fight) {
  states.set(view, fight);
  views.moves[isCalling(fight) ? "add" : "delete"](view);
}

export function setRequest(view, request) {
  requests.set(view, request);
  show();
}

export const clear = () => replace(() => {});

/** After a login, only what the game now sends is true. The card is drawn once, when `fill` has had its say. */
export function replace(fill) {
  for (const view of states.keys()) keep(view, null);
  requests.clear();
  held = true;
  fill();
  held = false;
  turnTo(views.current());
}

async function turnTo(view) {
  show();
  if (!views.sceneOf(view)) return;
  const { data } = await fetchData("fight", {}, view);
  requests.set(view, data?.request);
  set(view, data?.state ?? null);
}

views.onChange(turnTo);
