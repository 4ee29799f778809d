// A typed line is kept until the game has acknowledged it. One that did not run comes back to its writer.

import { sendFrame } from "./connection.js";
import { desk, isKept, save } from "./desk.js";
import { byId, el, redraw } from "./dom.js";
import { send } from "./lines.js";

const STILL_MEANT_MS = 120_000;
const SLOW_MS = 1500;
const SHOWN = 200;
const HANGS_UP = /^@?quit\b/i;
const WHY = {
  refused: "The game refused this.",
  lost: "This never reached the game.",
  unknown: "The game cannot tell whether this ran. Type +recap to check before you send it again.",
};

let box = null;

/** `offer(line, why)` gives whether the input took a line back, and `insert(line)` makes it. */
export function serve(input) {
  box = input;
}

/** A line is {text, command, view}: as it was written, as it is sent, and its tab. Gives whether it went. */
export function post({ text, command, view, at = Date.now() }) {
  const sent = send(command, view);
  if (!sent) return false;
  if (!HANGS_UP.test(command)) desk.sending.push({ text, command, view, at, link: sent.link, line: sent.line });
  setTimeout(show, SLOW_MS);
  save();
  return true;
}

export function acknowledge({ link, line, fate, reason }) {
  const entry = desk.sending.find((each) => each.link === link && each.line === line);
  if (!entry) return;
  desk.sending = desk.sending.filter((each) => each !== entry);
  const sentAgain = fate === "lost" && Date.now() - entry.at < STILL_MEANT_MS && post(entry);
  if (fate !== "done" && !sentAgain) giveBack(entry, reason || WHY[fate], fate === "refused");
  save();
  show();
}

export function giveBack({ text, view }, why, wasRefused = false) {
  if (!box.offer({ text, view, wasRefused }, why)) desk.unsent.push({ text, view, why });
}

/** Asks what became of each line on its way, and has the game close their connections and the `last`, if not this. */
export function follow(last) {
  for (const link of new Set([last, ...desk.sending.map((each) => each.link)])) {
    const lines = desk.sending.filter((each) => each.link === link).map((each) => each.line);
    if (link) sendFrame("follows", [], { link, lines });
  }
  show();
}

export function show() {
  const row = (why, text, ...buttons) =>
    el("li", {}, el("b", {}, why), el("q", {}, text.slice(0, SHOWN)), el("span.buttons", {}, buttons));
  const button = (label, name, index) => el("button.button", { type: "button", [name]: index }, label);
  const [slow, ...more] = desk.sending.filter(({ at, text }) => Date.now() - at >= SLOW_MS - 100 && isKept(text));
  const rows = desk.unsent.map(({ text, why }, index) =>
    row(why, text, button("Put it in the box", "data-restores", index), button("Discard", "data-discards", index)),
  );
  const waiting = slow && row(`Kept until the game has it${more.length ? `, with ${more.length} more` : ""}:`, slow.text);
  redraw(byId("unsent"), [rows, waiting], byId("input"));
}

byId("unsent").addEventListener("click", (event) => {
  const { restores, discards } = event.target.dataset;
  if (!(restores ?? discards) || (discards && !confirm("Discard these words?"))) return;
  const [line] = desk.unsent.splice(restores ?? discards, 1);
  if (restores) box.insert(line);
  save();
  show();
});
