// Time and tracks, for the rules and the fights that have them, and the notes.

import { commandButton, el, withVariables } from "../dom.js";
import { sideColors } from "./facts.js";

const SHORTEST_SPAN = 10;

export function drawTimeline(fight) {
  if (!fight.timeline.length) return null;
  const now = fight.now ?? 0;
  const span = Math.max(SHORTEST_SPAN, ...fight.timeline.map((mark) => mark.end - now));
  const along = (time) => Math.max(time - now, 0) / span;
  const colorOf = sideColors(fight);
  const row = (mark) =>
    withVariables(
      el("li", {}, el("span", {}, el("b", {}, mark.fighter), ` ${mark.text}`), el("span.figure", {}, `at ${mark.end}`), el("span.track.span")),
      { from: along(mark.start), to: along(mark.end), side: colorOf(mark.fighter), ticks: span },
    );
  return chart("Coming", `now ${now}`, fight.timeline.map(row));
}

export function drawTracks({ tracks, you }) {
  const stepper = (name, sign, by, words) =>
    you.keeper && commandButton(sign, `+combat/track ${name}=${by}`, { "aria-label": `${name}: ${words}`, "data-key": `${name}${by}`, "data-repeats": "", class: "step" });
  const row = ({ name, value, of }) =>
    el(
      "li",
      {},
      el("b", {}, name),
      el("span.figure", {}, stepper(name, "−", "-1", "one less"), of ? `${value} of ${of}` : `${value}`, stepper(name, "+", "+1", "one more")),
      Boolean(of) && withVariables(el("span.track.stretch"), { from: 0, to: value / of }),
    );
  return tracks.length > 0 && chart("Tracks", "", tracks.map(row));
}

export const drawNotes = ({ notes }) => notes.length > 0 && el("div.notes", {}, notes.map((note) => el("p.note", {}, note)));

const chart = (title, scale, rows) =>
  el("div.chart", {}, el("h3.eyebrow", {}, title, el("span", {}, ` ${scale}`)), el("ol", { "aria-label": title }, rows));
