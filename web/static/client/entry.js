// One message of the story: prose, the tracker's lines, or a chart.

import { el } from "./dom.js";
import { drawRun, readLines, textOf } from "./markup.js";
import { drawPage } from "./page.js";
import { isWhy, whyButton } from "./why.js";

const TRACKER_MARK = "[Combat]"; // The game lets no player's line start with it.
const OUT_OF_CHARACTER = /^<[^<>\n]{1,30}> /;
const ALIGNED = /\S {3,}\S/;

export function drawEntry({ html, page }) {
  if (page) return el("div.entry", {}, drawPage(page));
  const lines = readLines(html);
  const kind = isTracker(lines[0]) ? "tracked" : OUT_OF_CHARACTER.test(textOf(lines[0])) && "aside";
  const titled = !kind && lines.length > 1 && lines[0].length && lines[0].every((run) => run.styles.includes("bold"));
  return el(
    "div.entry",
    { class: kind || (titled ? "titled" : null) },
    lines.map((runs) => (isTracker(runs) ? trackerLine(runs) : proseLine(runs))),
  );
}

const isTracker = (runs) => textOf(runs).startsWith(TRACKER_MARK);

const proseLine = (runs) =>
  el("p", { class: ALIGNED.test(textOf(runs).replace(/[.!?"”] +/g, ". ")) && "aligned" }, runs.length ? runs.map(drawRun) : el("br"));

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
