// Calling a player back to the tab: its title, and a notification if they have asked for one.

import { byId } from "./dom.js";

const game = document.title;
let prompt = null;
let lastCalled = null;
let unseen = 0;
let notification = null;

const isAway = () => document.hidden || !document.hasFocus();

export function noteMessage() {
  if (!isAway()) return;
  unseen += 1;
  retitle();
}

export function noteFight(fight) {
  prompt = fight?.prompt && !fight.prompt.idle ? fight.prompt : null;
  const call = prompt && `${fight.id}/${prompt.id}`;
  if (call !== lastCalled) {
    notification?.close();
    if (call && isAway()) notify();
  }
  lastCalled = call;
  retitle();
}

function notify() {
  if (!byId("notify").checked) return;
  try {
    notification = new Notification(`Your move in ${game}`, { body: `${prompt.fighter}: ${prompt.text}`, tag: "move" });
    notification.addEventListener("click", () => window.focus());
  } catch {
    // Some phones notify only through a service worker. The title still tells.
  }
}

function retitle() {
  document.title = `${unseen ? `(${unseen}) ` : ""}${prompt ? "Your move · " : ""}${game}`;
}

function comeBack() {
  if (isAway()) return;
  unseen = 0;
  notification?.close();
  retitle();
}

addEventListener("focus", comeBack);
document.addEventListener("visibilitychange", comeBack);
