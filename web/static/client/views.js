// The tabs: the story where you stand, each scene that you follow from afar, pages, channels and the inbox.

import { desk } from "./desk.js";
import { byId, el, redraw } from "./dom.js";

export const HERE = "here";
const FIXED = { pages: "Pages", channels: "Channels", inbox: "Inbox" };

let shown = HERE;
let followed = [];
let standingIn = 0;
let waiting = 0;
const listeners = [];

/** By tab, the messages that have come since it was last open. */
export const unread = {};
/** The tabs whose fight waits for the player. */
export const moves = new Set();

export const current = () => shown;
/** The tab whose fight is on the card. Pages, channels and the inbox keep that of the room. */
export const withCard = () => (sceneOf(shown) ? shown : HERE);
export const ofScene = (number) => `scene ${number}`;
export const sceneOf = (view) => Number(/^scene (\d+)$/.exec(view)?.[1] ?? 0);
export const sceneIn = (view) => followed.find(({ number }) => number === sceneOf(view));
export const ofTopic = (topic) => (topic?.scene ? ofScene(topic.scene) : topic?.pages ? "pages" : topic?.channel ? "channels" : HERE);
export const onChange = (listener) => listeners.push(listener);

export function select(view) {
  if (view === shown) return;
  shown = view;
  listeners.forEach((listener) => listener(view));
  delete unread[view];
  show();
  byId("tabs").querySelector("[aria-selected=true]").scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function reset() {
  select(HERE);
  [followed, standingIn, waiting] = [[], 0, 0];
  Object.keys(unread).forEach((view) => delete unread[view]);
  moves.clear();
  show();
}

export function count(view) {
  if (view !== shown) unread[view] = (unread[view] ?? 0) + 1;
  show();
}

export function setScenes(scenes) {
  followed = scenes;
  for (const { number, move } of scenes) moves[move && number !== standingIn ? "add" : "delete"](ofScene(number));
  show();
}

/** The scene in whose own room you stand is the story, and needs no other tab. */
export function setRoom(scene = 0) {
  standingIn = scene;
  if (scene && shown === ofScene(scene)) select(HERE);
  show();
}

export function setWaiting(things) {
  waiting = things;
  show();
}

/** A scene that has stopped keeps its tab for as long as that holds anything unread or unsent. */
function sceneTabs() {
  const afar = followed.filter(({ number }) => number !== standingIn).map(({ number }) => ofScene(number));
  const held = [shown, ...Object.keys(unread), ...Object.keys(desk.drafts).filter((view) => desk.drafts[view])];
  return [...new Set([...afar, ...held.filter(sceneOf)])].sort((a, b) => sceneOf(a) - sceneOf(b));
}

function drawTab(view) {
  const scene = sceneIn(view);
  const title = view === HERE ? "Story" : (FIXED[view] ?? scene?.title ?? `Scene ${sceneOf(view)}`);
  const fresh = view === "inbox" ? waiting : view === shown ? 0 : (unread[view] ?? 0) + (scene?.unread ?? 0);
  const attributes = { type: "button", role: "tab", "data-view": view, "data-key": view, "aria-controls": "game" };
  return el(
    "button.tab",
    { ...attributes, "aria-selected": `${view === shown}`, tabindex: view !== shown && "-1" },
    el("bdi", {}, title),
    moves.has(view) && view !== withCard() && el("span.to-act.display", {}, " your move"),
    fresh > 0 && el("span.count", {}, ` ${fresh}`, el("span.visually-hidden", {}, view === "inbox" ? " waiting" : " unread")),
  );
}

export function show() {
  redraw(byId("tabs"), [HERE, ...sceneTabs(), ...Object.keys(FIXED)].map(drawTab));
  document.body.dataset.view = shown.split(" ")[0];
}

byId("tabs").addEventListener("click", (event) => {
  const tab = event.target.closest("[data-view]");
  if (byId("tabs").contains(tab)) select(tab.dataset.view);
});

byId("tabs").addEventListener("keydown", (event) => {
  const order = [...byId("tabs").children].map((tab) => tab.dataset.view);
  const at = order.indexOf(shown);
  const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % order.length, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  select(order.at(next));
  byId("tabs").querySelector("[aria-selected=true]").focus();
});
