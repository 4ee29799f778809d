// What this tab has sent, to step back through. A half-written draft waits at the end.

import { thisTab } from "./storage.js";

const MOST_KEPT = 200;
const HOLDS_PASSWORD = /^\s*(?:(?:co|con|conn|connect|cr|cre|create)\s|[@+]?(?:password|newpassword|pcreate)[\s/])/im;

let sent = thisTab.get("history", []);
let place = sent.length;
let draft = "";

export const mayKeep = (text) => !HOLDS_PASSWORD.test(text);

export const isRecalling = () => place < sent.length;

/** Notes a line as sent, and gives back the draft that was set aside to recall it. */
export function record(text) {
  const setAside = isRecalling() ? draft : "";
  if (mayKeep(text) && text !== sent.at(-1)) sent = [...sent.slice(1 - MOST_KEPT), text];
  place = sent.length;
  thisTab.set("history", sent);
  return setAside;
}

/** The line before (-1) or after (1) the one showing, or null if there is none. */
export function step(direction, showing) {
  const next = place + direction;
  if (next < 0 || next > sent.length) return null;
  if (!isRecalling()) draft = showing;
  place = next;
  return sent[place] ?? draft;
}

/** What is worth keeping over a refresh: the draft that was set aside, if there is one. */
export const draftBehind = (showing) => (isRecalling() && draft) || showing;

export function forget() {
  sent = [];
  place = 0;
  thisTab.set("history", null);
}
