// Calling a player back to the tab: its title, and a notification if they have asked for one.

import { byId } from "./dom.js";

const game = document.title;
let name = null;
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

/** It is in the title, to tell one tab from another. */
export function noteName(playing) {
  name = playing;
  retitle();
}

/** Of the fight that waits for the player, or with null of none. */
export function noteFight(fight) {
  prompt = fight?.prompt ?? null;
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
  const message = [`Your move in ${game}`, { body: `${prompt.fighter}: ${prompt.text}`, tag: "move" }];
  try {
    notification = new Notification(...message);
    notification.addEventListener("click", () => window.focus());
  } catch {
    navigator.serviceWorker?.ready.then((worker) => worker.showNotification(...message)); // A phone has no other way.
  }
}

function retitle() {
  document.title = `${unseen ? `(${unseen}) ` : ""}${prompt ? "Your move · " : ""}${name ? `${name} · ` : ""}${game}`;
}

function comeBack() {
  if (isAway()) return;
  unseen = 0;
  notification?.close();
  retitle();
}

addEventListener("focus", comeBack);
document.addEventListener("visibilitychange", comeBack);
