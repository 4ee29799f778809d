// Completing the word before the caret: a command at the start of a line, and a name anywhere else.

const MOST_SEEN = 1000;
const CAPITALIZED = /\p{Lu}[\p{L}\p{M}\p{N}]{2,}/gu;
const LAST_WORD = /[\p{L}\p{M}\p{N}]+$/u;
const ONLY_A_COMMAND = /^[\p{L}+@][^\s=]*$/u;

/** Kept up to date by whoever hears of them. */
export const known = { commands: [], aliases: [], exits: [], fighters: [] };
const seen = new Set();

/** Names are learned from the story, so that anyone who has spoken, paged or been listed can be completed. */
export function learnFrom(html) {
  for (const word of html.match(CAPITALIZED) ?? []) {
    seen.delete(word);
    seen.add(word);
    if (seen.size > MOST_SEEN) seen.delete(seen.values().next().value);
  }
}

export const forgetNames = () => seen.clear();

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The word that `before` ends with, and what it could become, likeliest first. */
export function complete(before) {
  const isCommand = ONLY_A_COMMAND.test(before);
  const word = isCommand ? before : (LAST_WORD.exec(before.slice(-100))?.[0] ?? "");
  const pool = isCommand ? [...known.commands, ...known.exits] : [...known.fighters, ...[...seen].reverse()];
  const start = folded(word);
  return { word, options: word ? [...new Set(pool)].filter((option) => folded(option).startsWith(start)) : [] };
}
