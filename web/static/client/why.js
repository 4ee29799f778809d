// "Why" on a result: the game's answer to +combat/why, opened under the line that was asked about.

import { el } from "./dom.js";
import { send } from "./lines.js";
import { drawBlocks } from "./page.js";

const WHY = /^\+combat\/why (\d+)\/(\d+)$/;

let asked = [];

export const isWhy = (command) => WHY.test(command ?? "");

export function whyButton(command, line) {
  const button = el("button.why", { type: "button", "aria-expanded": "false" }, "why");
  button.addEventListener("click", () => {
    if (button.ariaExpanded === "true") {
      button.parentElement.nextElementSibling.remove();
      button.ariaExpanded = "false";
    } else if (!asked.some((each) => each.button === button) && send(command)) {
      const [, fight, step] = WHY.exec(command);
      asked.push({ button, line, title: new RegExp(`^Fight ${fight}, step ${step}\\b`) });
    }
  });
  return button;
}

/** If the page answers a click, shows it in place and gives its element. */
export function takeAnswer(page) {
  const question = page && asked.find(({ title }) => title.test(page.title));
  if (!question) return null;
  asked = asked.filter((each) => each !== question);
  const answer = el("div.page.answer", {}, el("h2.note", {}, page.title), sums(page.blocks, question.line));
  question.button.parentElement.after(answer);
  question.button.ariaExpanded = "true";
  return answer;
}

export function forgetQuestions() {
  asked = [];
}

/** A step can hold many results. Each is a text, followed by a heading and a table for each of its sums. */
function sums(blocks, line) {
  const results = [];
  for (const block of blocks) {
    if (block.type === "text") results.push({ text: block.text, sums: [] });
    else if (block.type === "heading") results.at(-1)?.sums.push([block]);
    else results.at(-1)?.sums.at(-1)?.push(block);
  }
  const wanted = results.filter((result) => result.text.split("\n").includes(line));
  if (!wanted.length) return drawBlocks(blocks);
  return el("div.sums", {}, wanted.flatMap((result) => result.sums).map((sum) => el("div", {}, drawBlocks(sum))));
}
