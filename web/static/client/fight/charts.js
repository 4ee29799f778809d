// Time, distance and tracks, for the rules and the fights that have them, and the notes.

import { el, listed, withVariables } from "../dom.js";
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

export function drawPositions(fight) {
  const standing = fight.fighters.filter((fighter) => fighter.standing);
  const spots = [...new Set(standing.map((fighter) => fighter.position))].sort((a, b) => a - b);
  if (spots.length < 2 && !fight.marks.length) return null;
  const ends = [...spots, ...fight.marks.flatMap((mark) => [mark.start, mark.end])];
  const along = (position) => (position - Math.min(...ends)) / (Math.max(...ends) - Math.min(...ends) || 1);
  const own = standing.find((fighter) => fighter.name === fight.you.name);
  const colorOf = sideColors(fight);
  const row = (spot) => {
    const names = standing.filter((fighter) => fighter.position === spot).map((fighter) => fighter.name);
    const colors = new Set(names.map(colorOf));
    const distance = own && spot !== own.position ? `, ${Math.abs(spot - own.position)} away` : "";
    return withVariables(
      el("li", {}, el("b", {}, listed(names, 6)), el("span.figure", {}, `at ${spot}${distance}`), el("span.track.spot")),
      { to: along(spot), side: colors.size > 1 ? "var(--ink)" : colorOf(names[0]) },
    );
  };
  const markRow = ({ name, start, end, effect }) =>
    stretch([el("i", {}, name), effect && `: ${effect}`], start === end ? `at ${start}` : `${start} to ${end}`, along(start), along(end));
  const rows = [...spots.map((spot) => [spot, row(spot)]), ...fight.marks.map((mark) => [mark.start, markRow(mark)])];
  return chart("Positions", fight.unit, rows.sort(([a], [b]) => a - b).map(([, item]) => item));
}

export function drawTracks({ tracks }) {
  const row = ({ name, value, of }) =>
    of ? stretch(el("b", {}, name), `${value} of ${of}`, 0, value / of) : el("li", {}, el("b", {}, name), el("span.figure", {}, `${value}`));
  return tracks.length > 0 && chart("Tracks", "", tracks.map(row));
}

const stretch = (label, figure, from, to) =>
  withVariables(el("li", {}, el("span", {}, label), el("span.figure", {}, figure), el("span.track.stretch")), { from, to });

export const drawNotes = ({ notes }) => notes.length > 0 && el("div.notes", {}, notes.map((note) => el("p.note", {}, note)));

const chart = (title, scale, rows) =>
  el("div.chart", {}, el("h3.eyebrow", {}, title, el("span", {}, ` ${scale}`)), el("ol", { "aria-label": title }, rows));
