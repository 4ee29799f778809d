// Takes each frame from the game to the part of the page that shows it.

import * as attention from "./attention.js";
import * as completion from "./completion.js";
import * as composer from "./composer.js";
import { connect } from "./connection.js";
import "./controls.js";
import { byId } from "./dom.js";
import { showChoices } from "./fight/move.js";
import * as tracker from "./fight/tracker.js";
import * as gate from "./gate.js";
import { readLines, textOf } from "./markup.js";
import * as place from "./place.js";
import "./settings.js";
import * as story from "./story.js";
import { forgetQuestions } from "./why.js";

let playing = null;

/** The first look at the room comes before the word that we are in. Until then frames wait here; afterwards it is null. */
let held = [];

function showFight(fight) {
  const here = fight?.elsewhere ? null : fight;
  completion.known.fighters = here?.fighters.map((fighter) => fighter.name) ?? [];
  tracker.show(here);
  attention.noteFight(here);
}

function showInbox({ count }) {
  byId("inbox").textContent = `Inbox ${count}`;
  byId("inbox").hidden = !count;
}

const FRAMES = {
  text({ page }, html) {
    story.add({ html, page });
    completion.learnFrom(html);
    attention.noteMessage();
  },
  combat_state: showFight,
  combat_choices: showChoices,
  combat_request: tracker.showRequest,
  char_inbox: showInbox,
  room_info: (room) => place.show(room) && showFight(null),
  commands: ({ names }) => (completion.known.commands = names),
};

const LOGINS = {
  out({ registration }) {
    held = [];
    setPlaying(null);
    story.close();
    composer.close();
    completion.forgetNames();
    place.show(null);
    showInbox({ count: 0 });
    showFight(null);
    gate.show(registration);
  },
  failed({ reason }) {
    held = [];
    gate.refuse(reason);
  },
  async in({ name, ticket }) {
    const [early, resumed] = [held, playing === name];
    held = null;
    gate.hide();
    story.openFor(name);
    setPlaying(name);
    composer.openFor(name);
    if (resumed) story.remark("Reconnected. Type +recap for what you missed.");
    if (!early.some(([frame]) => frame === "combat_state")) showFight(null);
    early.forEach((frame) => take(...frame));
    if (ticket && !(await gate.staySignedIn(ticket))) story.remark("After a refresh, you will have to sign in again.");
  },
};

function setPlaying(name) {
  playing = name;
  document.body.classList.toggle("playing", Boolean(name));
  byId("own-name").textContent = name ?? "";
  byId("game").hidden = byId("menu-commands").hidden = !name;
}

function take(name, args, kwargs) {
  if (name === "login") LOGINS[kwargs.state]?.(kwargs);
  else if (held) held.push([name, args, kwargs]);
  else FRAMES[name]?.(kwargs, ...args);
}

function closed() {
  const lastText = held?.findLast(([name]) => name === "text");
  held = [];
  forgetQuestions();
  gate.refuse("");
  return lastText && readLines(lastText[1][0]).map(textOf).join(" ");
}

connect({ frame: take, closed });
