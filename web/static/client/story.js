// The scrolling story of each tab. It follows the newest line, except while someone reads back.

import { byId, el } from "./dom.js";
import { drawEntry } from "./entry.js";
import { thisTab } from "./storage.js";
import * as views from "./views.js";
import { takeAnswer } from "./why.js";

const ENTRIES_A_LEAF = 100;
const MOST_LEAVES = 500;
const KEPT_OVER_A_REFRESH = 200;
const NEAR_THE_END_PX = 24;

const pane = byId("story");
const entries = byId("entries");
const latest = byId("latest");

let reader = null;
let recent = {};
const volumes = new Map(); // By tab, the element that holds its leaves.
let following = true;
let unread = 0;
let lastTop = 0;

/** Shows one character's story, with what this tab kept of it. Coming back after a dropped link changes nothing. */
export function openFor(name) {
  if (name === reader) return;
  const kept = thisTab.get("story", {});
  close();
  reader = name;
  if (kept.reader !== name) return;
  Object.assign(views.unread, kept.unread);
  for (const [view, messages] of Object.entries(kept.tabs ?? { here: kept.recent })) messages.forEach((each) => add(each, view));
  views.select(kept.view ?? views.HERE);
}

export function close() {
  reader = null;
  recent = {};
  thisTab.set("story", null);
  volumes.clear();
  entries.replaceChildren();
  follow();
}

export const isEmpty = (view) => !recent[view];

function volumeOf(view) {
  if (!volumes.has(view)) volumes.set(view, entries.appendChild(el("div", { hidden: view !== views.current() && "" })));
  return volumes.get(view);
}

/** A tab opens on the first of its unread messages. */
views.onChange((view) => {
  for (const [each, volume] of volumes) volume.hidden = each !== view;
  follow();
  const first = views.unread[view] && [...volumeOf(view).querySelectorAll(".entry")].at(-views.unread[view]);
  if (first) reveal(first, "start");
});

/** Gives whether the page answers a "why", and so has its place already. */
export function showAnswer(page) {
  const answer = takeAnswer(page);
  if (answer) reveal(answer, "nearest");
  return Boolean(answer);
}

/** A message is {html, page, topic}. A page too tall to see at once is shown from its top. */
export function add(message, view = views.HERE) {
  const entry = openLeaf(view).appendChild(drawEntry(message, view === views.ofTopic(message.topic)));
  if ((recent[view] ??= []).push(message) > KEPT_OVER_A_REFRESH) recent[view].shift();
  if (view !== views.current()) return;
  if (!following) setFollowing(false, unread + 1);
  else if (message.page && entry.offsetHeight > pane.clientHeight) reveal(entry, "start");
}

/** A line from the client itself. */
export const remark = (text) => openLeaf(views.current()).append(el("div.entry.remark", {}, el("p.eyebrow", {}, text)));

export function follow() {
  setFollowing(true);
  scrollToEnd();
}

export function turnPage(direction) {
  pane.scrollBy(0, direction * pane.clientHeight * 0.9);
}

/** Entries are bound in leaves. The browser skips a full leaf that is out of sight, so a long story costs little. */
function openLeaf(view) {
  const leaves = volumeOf(view);
  const last = leaves.lastElementChild;
  if (last && last.childElementCount < ENTRIES_A_LEAF) return last;
  if (last?.offsetHeight) {
    last.style.containIntrinsicBlockSize = `auto ${last.getBoundingClientRect().height}px`;
    last.classList.add("full");
  }
  while (following && leaves.childElementCount >= MOST_LEAVES) leaves.firstElementChild.remove();
  return leaves.appendChild(el("div.leaf"));
}

function reveal(element, block) {
  if (following) scrollToEnd();
  element.scrollIntoView({ block });
  setFollowing(isAtEnd(), unread);
  lastTop = pane.scrollTop;
}

const isAtEnd = () => pane.scrollHeight - pane.scrollTop - pane.clientHeight < NEAR_THE_END_PX;

function scrollToEnd() {
  pane.scrollTop = pane.scrollHeight;
  lastTop = pane.scrollTop;
}

function setFollowing(now, count = 0) {
  following = now;
  unread = now ? 0 : count;
  latest.hidden = now;
  latest.textContent = unread ? `${unread.toLocaleString("en")} new ↓` : "Latest ↓";
}

pane.addEventListener("scroll", () => {
  if (isAtEnd()) setFollowing(true);
  else if (pane.scrollTop < lastTop) setFollowing(false, unread);
  lastTop = pane.scrollTop;
});

const growth = new ResizeObserver(() => following && scrollToEnd());
growth.observe(pane);
growth.observe(entries);

latest.addEventListener("click", () => {
  follow();
  pane.focus();
});

const keep = () => reader && thisTab.set("story", { reader, tabs: recent, unread: views.unread, view: views.current() });
addEventListener("pagehide", keep);
document.addEventListener("visibilitychange", keep); // A phone may discard a hidden tab without another word.
