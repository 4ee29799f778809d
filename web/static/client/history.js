// What this tab has sent, to step back through. A half-written draft waits at the end.

import { isKept } from "./desk.js";
import { thisTab } from "./storage.js";

const MOST_KEPT = 200;

let sent = thisTab.get("history", []);
let place = sent.length;
const edits = new Map(); // By place, the text as it was left, so that a stray arrow loses nothing.


/** The draft that was set aside to recall the line that is showing, or "". */
export const setAside = () => (place < sent.length ? edits.get(sent.length) : "");

export function record(text) {
  restart(isKept(text) && text !== sent.at(-1) ? [...sent.slice(1 - MOST_KEPT), text] : sent);
}

export const forget = () => restart([]);
export const leaveOff = () => restart(sent);

/** The line before (-1) or after (1) the one showing, or null if there is none. */
export function step(direction, showing) {
  const next = place + direction;
  if (next < 0 || next > sent.length) return null;
  edits.set(place, showing);
  place = next;
  return edits.get(place) ?? sent[place];
}

function restart(lines) {
  sent = lines;
  place = sent.length;
  edits.clear();
  thisTab.set("history", sent);
}
