// Telling a line that may hold a password, which is stored nowhere, from prose, which must never be lost.

import { known } from "./completion.js";

const PASSWORD_COMMAND = /^[@+](?:new-?)?(?:pa?ss|pasw|pw|pcr)|^[@+]?alts?(?:\/l|[\s/].*=)|^(?:new)?(?:pa?s+w\w*|pass|pw|pcreate)(?:[\s/]+[^\s/=]+){1,4}\s*=/i;
const LOGIN = /^(?:co|con|conn|connect|cr|cre|create|password)$/i;
const SENTENCE_CASE = /^\p{Lu}\p{Ll}+$/u;
const MOST_WORDS = 8;

const wordsOf = (line) => line.replaceAll(/(?<=.)"/g, "").split(/[\s/=]+/);

/** Any misspelling of a password command is some unknown command, and then old=new. */
export function holdsPassword(line, name) {
  const [first, ...rest] = wordsOf(line.toLowerCase());
  const isUnknown = /^[@+]\p{L}/u.test(first) && ![...known.commands, ...known.aliases].includes(first);
  const logsIn = LOGIN.test(first) && rest.join(" ").startsWith(`${name?.toLowerCase()} `);
  return PASSWORD_COMMAND.test(line) || (rest.length < MOST_WORDS && (logsIn || (isUnknown && line.includes("="))));
}

function mayHoldPassword(line, name) {
  const words = wordsOf(line);
  return holdsPassword(line, name) || (LOGIN.test(words[0]) && !SENTENCE_CASE.test(words[0]) && words.length <= MOST_WORDS);
}

/** Unless its lines are sent apart, only the first line of a text can be a command. */
export function mayKeep(text, name) {
  const lines = text.trim().split("\n");
  const commands = document.getElementById("separate-lines").checked ? lines : lines.slice(0, 1);
  return !commands.some((line) => mayHoldPassword(line.trim(), name));
}
