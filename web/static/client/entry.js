// One message of the story: prose, the tracker's lines, or a chart.

import { el } from "./dom.js";
import { drawRun, readLines, textOf } from "./markup.js";
import { drawPage } from "./page.js";
import { isWhy, whyButton } from "./why.js";

const TRACKER_MARK = "[Combat]"; // The game lets no player's line start with it.
const OUT_OF_CHARACTER = /^<[^<>\n]{1,30}> /;
const ALIGNED = /[^\s.!?"”] {3,}\S|[+|][-=_]{4}/; // Columns or boxes, which need a fixed width. A divider does not.
const LONGEST_ALIGNED = 160;

/** In a scene's own tab, its number need not stand before each line. */
export function drawEntry({ html, page, topic }, inOwnTab) {
  if (page) return el("div.entry", {}, drawPage(page));
  const lines = readLines(html);
  if (inOwnTab && topic?.scene) lines[0] = withoutLabel(lines[0], `(Scene ${topic.scene}) `);
  const drawn = lines.map((runs) => (isTracker(runs) ? trackerLine(runs) : proseLine(runs)));
  if (topic?.pages) drawn.at(-1).append(" ", replyButton(topic.pages.join(", ")));
  return el("div.entry", { class: kindOf(lines) }, drawn);
}

const replyButton = (names) => el("button.why", { type: "button", "data-reply-to": names, "aria-label": `Reply to ${names}` }, "reply");

/** A player's own line keeps it where it alone stands between their words and the tracker's mark. */
function withoutLabel(runs, label) {
  const mark = isTracker(runs) ? `${TRACKER_MARK} ` : "";
  if (!textOf(runs).startsWith(mark + label)) return runs;
  const rest = withoutFirst(mark.length + label.length, runs);
  return mark ? [{ text: mark, styles: [] }, ...rest] : isTracker(rest) ? runs : rest;
}

function kindOf(lines) {
  const [first] = lines;
  if (isTracker(first)) return "tracked";
  const texts = lines.map(textOf);
  if (texts.filter((text) => ALIGNED.test(text)).length > 1 && texts.every((text) => text.length <= LONGEST_ALIGNED)) return "aligned";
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
