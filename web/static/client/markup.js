// The game's HTML, read into lines of runs and built afresh, so that only known tags and classes reach the page.

import { el } from "./dom.js";

const STYLE = /^(?:[fb]g-[a-z]+|bold|italic|underline|inverse|strike)$/;
const WEB_ADDRESS = /^https?:\/\//i;
const ADDRESS_IN_TEXT = /(https?:\/\/[^\s<>"“”]+)/i;
const OPENERS = { ")": "(", "]": "[", "}": "{" };
const PUNCTUATION = "'’.,;:!?";
const parser = document.createElement("template");

/** Each line is a list of runs: {text, styles, command, href}. */
export function readLines(html) {
  const lines = [[]];
  const walk = (parent, around) => {
    for (const node of parent.childNodes) {
      if (node.nodeType === Node.ELEMENT_NODE) walk(node, within(node, around));
      if (node.nodeType !== Node.TEXT_NODE) continue;
      node.data.split("\n").forEach((text, index) => {
        if (index) lines.push([]);
        if (text) lines.at(-1).push({ ...around, text });
      });
    }
  };
  parser.innerHTML = html;
  walk(parser.content, { styles: [] });
  return lines;
}

function within(node, around) {
  const href = node.getAttribute("href") ?? "";
  return {
    styles: [...around.styles, ...[...node.classList].filter((name) => STYLE.test(name))],
    command: node.dataset.command ?? around.command,
    href: WEB_ADDRESS.test(href) ? href : around.href,
  };
}

export const textOf = (runs) => runs.map((run) => run.text).join("");

export function drawRun({ text, styles, command, href }) {
  const content = command ? commandLink(text, command) : href ? webLink(text, href) : withLinks(text);
  return styles.length ? el("span", { class: styles.join(" ") }, content) : content;
}

export const commandLink = (text, command) => el("button.link", { type: "button", "data-command": command }, text);

const webLink = (text, href) => el("a", { href, target: "_blank", rel: "noopener noreferrer" }, text);

export const withLinks = (text) => text.split(ADDRESS_IN_TEXT).map((part, index) => (index % 2 ? linked(part) : part));

/** What ends the sentence is no part of the address, and nor is a bracket that was opened before it. */
function linked(text) {
  const count = (sign) => text.split(sign).length;
  const unopened = Object.fromEntries(Object.entries(OPENERS).map(([closer, opener]) => [closer, count(closer) - count(opener)]));
  let end = text.length;
  while (PUNCTUATION.includes(text[end - 1]) || unopened[text[end - 1]]-- > 0) end -= 1;
  return [webLink(text.slice(0, end), text.slice(0, end)), text.slice(end)];
}
