// Takes each frame from the game to the part of the page that shows it.

import * as address from "./address.js";
import * as attention from "./attention.js";
import { SOMEONE_NEW } from "./characters.js";
import * as completion from "./completion.js";
import * as composer from "./composer.js";
import { connect, identity, keepIdentity, link } from "./connection.js";
import "./controls.js";
import { byId, closeDialogs } from "./dom.js";
import * as fights from "./fight/fights.js";
import { showChoices } from "./fight/move.js";
import * as gate from "./gate.js";
import * as inbox from "./inbox.js";
import * as lines from "./lines.js";
import { readLines, textOf } from "./markup.js";
import * as outbox from "./outbox.js";
import * as place from "./place.js";
import "./settings.js";
import * as story from "./story.js";
import * as views from "./views.js";
import { forgetQuestions } from "./why.js";

let playing = null;
let lastLink = null;
let byEar = false;
/** The first look at the room comes before the word that we are in. Until then frames wait here; afterwards it is null. */
let held = [];

/** A message goes to the tab of its topic, and an answer also to the tab where it was asked for. */
function showText({ page, topic, reply }, html) {
  if (story.showAnswer(page)) return;
  const asker = reply && lines.askedFrom();
  const home = !topic && views.sceneOf(asker) ? asker : views.ofTopic(topic);
  const echoed = (byEar || byId("one-stream").checked) && !asker && views.HERE;
  const tabs = [...new Set([home, asker, echoed].filter(Boolean))];
  for (const view of tabs) story.add({ html, page, topic }, view);
  if (!reply && !tabs.includes(views.current())) views.count(tabs[0]);
  if (topic?.pages) address.notePage(topic.pages);
  completion.learnFrom(html);
  attention.noteMessage();
}

function showRoom(room) {
  views.setRoom(room.scene);
  if (place.show(room)) fights.set(views.HERE, null);
}

/** Whatever changes a player's scenes also has their inbox counted again. */
async function showInbox(waiting) {
  inbox.show(waiting);
  const { data } = await lines.fetchData("scenes");
  if (!data) return;
  views.setScenes(data);
  inbox.show(waiting);
}

async function staySignedIn({ ticket }) {
  if (ticket && !(await gate.staySignedIn(ticket))) story.remark("After a refresh, you will have to sign in again.");
}

const FRAMES = {
  text: showText,
  combat_state: (fight) => fights.set(views.HERE, fight.elsewhere ? null : fight),
  combat_request: (request) => fights.setRequest(views.HERE, request),
  scene_combat_state: (fight) => fights.set(views.ofScene(fight.scene), fight),
  scene_combat_request: (request) => fights.setRequest(views.ofScene(request.scene), request),
  combat_choices: showChoices,
  char_inbox: showInbox,
  room_info: showRoom,
  commands: ({ names, aliases }) => Object.assign(completion.known, { commands: names, aliases }),
  preferences: ({ screen_reader: on }) => (byEar = on),
  ticket: staySignedIn,
};

const ANSWERS = {
  fetched: lines.takeAnswer,
  ack(answer) {
    lines.takeAnswer(answer);
    outbox.acknowledge(answer);
    if (held) held = []; // The words of a failed sign-in are on the form already.
    else address.refresh();
  },
  pong() {},
};

function clear() {
  composer.close();
  story.close();
  views.reset();
  completion.forgetNames();
  place.show(null);
  fights.clear();
  closeDialogs();
}

const LOGINS = {
  out({ registration, reason }) {
    const wanted = identity.name === SOMEONE_NEW || (playing && !identity.switching) ? "" : identity.name;
    held = [];
    if (!identity.switching) keepIdentity({ name: "" });
    setPlaying(null);
    clear();
    gate.show({ registration, reason, wanted, from: identity.from, switching: identity.switching });
  },

  failed: ({ reason }) => gate.refuse(reason),

  in({ name, ticket }) {
    const [early, resumed] = [held ?? [], playing === name];
    held = null;
    keepIdentity({ name });
    if (playing && !resumed) clear();
    gate.hide();
    setPlaying(name);
    story.openFor(name);
    composer.openFor(name);
    if (resumed) story.remark("Reconnected. Type +recap for what you missed.");
    fights.replace(() => early.forEach((frame) => take(...frame)));
    outbox.follow(lastLink);
    lastLink = link;
    staySignedIn({ ticket });
  },
};

function setPlaying(name) {
  playing = name;
  document.body.classList.toggle("playing", Boolean(name));
  byId("own-name").textContent = name ?? "";
  byId("game").hidden = byId("tab-bar").hidden = byId("menu-commands").hidden = !name;
  attention.noteName(name);
}

function take(name, args, kwargs) {
  if (name === "login") LOGINS[kwargs.state]?.(kwargs);
  else if (name in ANSWERS) ANSWERS[name](kwargs);
  else if (held) held.push([name, args, kwargs]);
  else FRAMES[name]?.(kwargs, ...args);
}

function closed() {
  const lastText = held?.findLast(([name]) => name === "text");
  held = [];
  lines.cutOff();
  forgetQuestions();
  gate.stopWaiting();
  return lastText && readLines(lastText[1][0]).map(textOf).join(" ");
}

/** A scene's tab opens on what is unread in it, or else on its last lines. */
views.onChange((view) => {
  const scene = views.sceneIn(view);
  if (scene?.unread) lines.send(`+scene/unread ${scene.number}`);
  else if (scene?.plays && story.isEmpty(view)) lines.send("+recap");
});

const asked = new URLSearchParams(location.search).get("as");
if (asked) {
  keepIdentity({ name: asked, switching: true });
  history.replaceState(null, "", location.pathname);
}
navigator.serviceWorker?.register("worker.js").catch(() => {}); // The game plays as well without it.
connect({ frame: take, closed });
