// A sheet, chart or help page, laid out from its data.

import { el } from "./dom.js";
import { commandLink, withLinks } from "./markup.js";

const NEWS = /^news [a-z ]+$/;
const ALIGNED = /^\s|\S {2,}\S|^(?:Usage|Examples?):/;
const LONGEST_UNBROKEN = 16;
const MOST_THAT_ALWAYS_FIT = 3; // A table with more columns may scroll sideways, so the keyboard must reach it.

const BLOCKS = {
  heading: ({ text }) => el("h3.eyebrow", {}, text),
  text: ({ text }) =>
    el("div.lines", {}, text.split("\n").map((line) => el("p", { class: ALIGNED.test(line) && "aligned" }, withLinks(line)))),
  fields: ({ pairs }) =>
    el("dl", {}, pairs.map(([label, value]) => el("div", { class: breadth(label + value) }, el("dt", {}, label), el("dd", {}, withLinks(value))))),
  table: drawTable,
};

export const drawPage = ({ title, blocks }) => el("div.page", {}, title ? el("h2.display", {}, title) : null, drawBlocks(blocks));

export const drawBlocks = (blocks) => blocks.map((block) => BLOCKS[block.type]?.(block));

const breadth = ({ length }) => (length > 40 ? "long" : length > 20 && "double");

function drawTable({ columns, rows, marked = [], mark_means: markMeans = "" }) {
  const kept = [...columns.keys()].filter((column) => rows.some((row) => row[column]));
  if (!kept.length) return null;
  const drawCell = (row, column, isMarked) => {
    const text = row[column] ?? "";
    const first = column === kept[0] && text !== "";
    return el(
      first ? "th" : "td",
      { scope: first && "row", class: text.length > LONGEST_UNBROKEN && "wraps" },
      NEWS.test(text) ? commandLink(text, text) : withLinks(text),
      first && isMarked && el("span.visually-hidden", {}, `, ${markMeans}`),
    );
  };
  const drawRow = (row, index) => {
    const isMarked = marked.includes(index);
    return el("tr", { class: isMarked && "marked" }, kept.map((column) => drawCell(row, column, isMarked)));
  };
  const head = kept.map((column) => (columns[column] ? el("th", { scope: "col" }, columns[column]) : el("td")));
  const table = el("table", {}, columns.some(Boolean) && el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows.map(drawRow)));
  return el("div.table", { tabindex: kept.length > MOST_THAT_ALWAYS_FIT && "0" }, table);
}
