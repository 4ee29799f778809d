// The input: it grows with a pose, and keeps a draft for each tab.

import * as address from "./address.js";
import { complete } from "./completion.js";
import * as desks from "./desk.js";
import { byId, onSubmit } from "./dom.js";
import * as history from "./history.js";
import { NOT_CONNECTED } from "./lines.js";
import * as outbox from "./outbox.js";
import * as story from "./story.js";
import * as views from "./views.js";

const MOST_OPTIONS_SHOWN = 8;
const LONGEST_COMMAND = 60;
const MOST_AT_ONCE = 500_000;
const PLACEHOLDERS = { pages: "Write a page", channels: "Talk on the channel" };
const USUAL_HINT = "Start with : to pose or \" to speak. Shift+Enter for a new line, Tab to complete.";

const input = byId("input");
let completing = null;

export function openFor(name) {
  if (desks.openFor(name)) {
    address.open();
    showDraft();
    desks.inherit(takeOver);
  }
  if (document.activeElement === document.body && matchMedia("(pointer: fine)").matches) input.focus();
}

export function close() {
  desks.openFor(null);
  address.close();
  input.value = "";
  history.forget();
  outbox.show();
}

function showDraft() {
  history.leaveOff();
  input.placeholder = PLACEHOLDERS[views.current()] ?? "Pose, say or command";
  write(desks.desk.drafts[views.current()] ?? "");
}

/** A closed tab's lines are too old to be sent again unasked. */
function takeOver({ drafts, sending, unsent, to }) {
  if (drafts.pages && !desks.desk.drafts.pages) desks.desk.to = to;
  for (const [view, text] of Object.entries(drafts)) outbox.giveBack({ text, view }, "This draft is from a tab that was closed.");
  desks.desk.unsent.push(...unsent);
  desks.desk.sending.push(...sending.map((line) => ({ ...line, at: 0 })));
  desks.save();
  address.open();
  outbox.follow(null);
  views.show();
}

/** A refused command is selected, so that the next one typed replaces it. Nothing can so replace a pose. */
function offer({ text, view, wasRefused }, why) {
  const isSlip = wasRefused && text.length <= LONGEST_COMMAND && !text.includes("\n");
  const isShown = view === views.current();
  if (isShown ? input.value : desks.desk.drafts[view]) return isSlip;
  if (!isShown) return isSlip || (wasRefused && Boolean((desks.desk.drafts[view] = text)));
  write(text);
  if (isSlip) input.setSelectionRange(0, text.length);
  else hint(wasRefused ? "That was refused, so here it is again." : why);
  return true;
}

function insert({ text, view }) {
  views.select(view);
  write([input.value, text].filter(Boolean).join("\n"));
  input.focus();
}

export const focus = () => input.focus();

function write(text) {
  input.value = text;
  changed();
}

function changed() {
  desks.desk.drafts[views.current()] = history.setAside() || input.value;
  desks.save();
  completing = null;
  hint();
  fit();
}

function fit() {
  // The form holds its height meanwhile, or the story above would be scrolled by the measuring.
  input.form.style.minHeight = `${input.form.offsetHeight}px`;
  input.style.height = "auto";
  input.style.height = `${input.scrollHeight + input.offsetHeight - input.clientHeight}px`;
  input.form.style.minHeight = "";
}

function hint(text = "") {
  const line = byId("hint");
  if (line.textContent !== (text || USUAL_HINT)) line.textContent = text || USUAL_HINT;
  line.classList.toggle("usual", !text);
}

/** The game's sign for a line break is %r. A lone % before it is doubled, or the two would read as %% and an r. */
const asOneLine = (text) => text.replace(/(%*)\n/g, (_, signs) => `${signs}${signs.length % 2 ? "%" : ""}%r`);

function submit() {
  const text = input.value.trim();
  if (!text) return;
  if (text.length > MOST_AT_ONCE) return hint("Not sent, since it is far too long. Send it in parts.");
  const view = views.current();
  for (const part of byId("separate-lines").checked ? text.split("\n").filter((line) => line.trim()) : [text]) {
    const { command, problem } = address.commandFor(view, asOneLine(part));
    if (problem || !outbox.post({ text: part, command, view })) return hint(problem ?? NOT_CONNECTED);
  }
  const draft = history.setAside();
  history.record(text);
  write(draft);
  story.follow();
}

/** Whether there was anything to complete. If not, Tab moves on as it does anywhere else. */
function completeNext() {
  if (completing?.end !== input.selectionEnd) {
    const { word, options } = complete(input.value.slice(0, input.selectionEnd));
    if (options.every((option) => option === word)) return false;
    completing = { options, start: input.selectionEnd - word.length, end: input.selectionEnd, turn: 0 };
  }
  const { options, start, end, turn } = completing;
  const rotated = [...options.slice(turn), ...options.slice(0, turn)];
  input.setRangeText(rotated[0], start, end, "end");
  changed();
  if (options.length > 1) {
    completing = { options, start, end: input.selectionEnd, turn: (turn + 1) % options.length };
    hint(`${rotated[0]}. Tab again for: ${rotated.slice(1, MOST_OPTIONS_SHOWN).join(", ")}`);
  }
  return true;
}

/** In a pose of several lines the arrows move the caret, until it reaches an end. */
function recall(direction) {
  const oneLine = input.scrollHeight < 2.5 * parseFloat(getComputedStyle(input).lineHeight);
  const atEnd = input.selectionEnd === (direction < 0 ? 0 : input.value.length);
  const text = oneLine || atEnd ? history.step(direction, input.value) : null;
  if (text !== null) write(text);
  return text !== null;
}

/** Each gives false to leave the key to the browser. */
const KEYS = {
  Enter: submit,
  Tab: completeNext,
  ArrowUp: () => recall(-1),
  ArrowDown: () => recall(1),
  PageUp: () => story.turnPage(-1),
  PageDown: () => story.turnPage(1),
};

input.addEventListener("keydown", (event) => {
  const plain = !(event.shiftKey || event.altKey || event.ctrlKey || event.metaKey || event.isComposing);
  if (plain && KEYS[event.key] && KEYS[event.key]() !== false) event.preventDefault();
});
input.addEventListener("input", changed);
input.addEventListener("focus", () => document.body.classList.add("typing"));
input.addEventListener("blur", () => document.body.classList.remove("typing"));
addEventListener("resize", fit);
views.onChange(showDraft);
outbox.serve({ offer, insert });
byId("paragraph").addEventListener("pointerdown", (event) => event.preventDefault()); // A phone's keyboard stays up.
byId("paragraph").addEventListener("click", () => {
  input.setRangeText("\n\n", input.selectionEnd, input.selectionEnd, "end");
  changed();
  input.focus();
});
onSubmit(input.form, () => {
  submit();
  input.focus();
});
