// One message of the story: prose, the tracker's lines, or a chart.

import { el } from "./dom.js";
import { drawRun, readLines, textOf } from "./markup.js";
import { drawPage } from "./page.js";
import { isWhy, whyButton } from "./why.js";

const TRACKER_MARK = "[Combat]"; // The game lets no player's line start with it.
const OUT_OF_CHARACTER = /^<[^<>\n]{1,30}> /;
const ALIGNED = /[^\s.!?"”] {3,}\S|[-=_+|]{6}/; // Columns or rules, which need a fixed width.

export function drawEntry({ html, page }) {
  if (page) return el("div.entry", {}, drawPage(page));
  const lines = readLines(html);
  return el("div.entry", { class: kindOf(lines) }, lines.map((runs) => (isTracker(runs) ? trackerLine(runs) : proseLine(runs))));
}

function kindOf(lines) {
  const [first] = lines;
  if (isTracker(first)) return "tracked";
  if (lines.filter((runs) => ALIGNED.test(textOf(runs))).length > 1) return "aligned";
  if (OUT_OF_CHARACTER.test(textOf(first))) return "aside";
  return lines.length > 1 && first.length > 0 && first.every((run) => run.styles.includes("bold")) && "titled";
}

const isTracker = (runs) => textOf(runs).startsWith(TRACKER_MARK);

const proseLine = (runs) => el("p", {}, runs.length ? runs.map(drawRun) : el("br"));

function trackerLine(runs) {
  const told = withoutFirst(TRACKER_MARK.length + 1, runs.filter((run) => !isWhy(run.command)));
  const why = runs.find((run) => isWhy(run.command));
  return el(
    "p.tracker",
    {},
    el("span.visually-hidden", {}, `${TRACKER_MARK} `),
    told.map(drawRun),
    why && whyButton(why.command, textOf(told).trim()),
  );
}

function withoutFirst(count, runs) {
  const rest = [];
  for (const run of runs) {
    if (run.text.length > count) rest.push({ ...run, text: run.text.slice(count) });
    count = Math.max(0, count - run.text.length);
  }
  return rest;
}
