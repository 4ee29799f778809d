// The input: it grows with a pose, and keeps its draft until it has been sent.

import { complete } from "./completion.js";
import { send } from "./connection.js";
import { byId, onSubmit } from "./dom.js";
import * as history from "./history.js";
import { lasting } from "./storage.js";
import * as story from "./story.js";

const MOST_OPTIONS_SHOWN = 8;
const USUAL_HINT = "Start with : to pose or \" to speak. Shift+Enter for a new line, Tab to complete.";

const input = byId("input");
let draftKey = null;
let completing = null;

export function openFor(name) {
  if (draftKey !== `draft.${name}`) {
    draftKey = `draft.${name}`;
    write(lasting.get(draftKey, ""));
  }
  if (document.activeElement === document.body && matchMedia("(pointer: fine)").matches) input.focus();
}

export function close() {
  draftKey = null;
  input.value = "";
  history.forget();
}

export const focus = () => input.focus();

function write(text) {
  input.value = text;
  changed();
}

function changed() {
  const draft = history.setAside() || input.value;
  if (draftKey) lasting.set(draftKey, draft && history.mayKeep(draft) ? draft : null);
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
  if (!send(byId("separate-lines").checked ? text : asOneLine(text))) {
    return hint("Not sent, since you are not connected. Send it again when you are.");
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
onSubmit(input.form, () => {
  submit();
  input.focus();
});
