// Sending lines and questions, each under a number that its answer carries.

import { link, sendFrame } from "./connection.js";
import * as views from "./views.js";

// These name their own fight or scene, and must work in the tab of one that is only watched, or has stopped.
const NUMBERED = /^\+(?:combat\/(?:why|log)|scene(?:\/\w+)*) #?\d+(?:$|[/=])/i;
export const NOT_CONNECTED = "Not sent, since you are not connected. Send it again when you are.";
const CUT_OFF = "The link dropped. Check whether that took effect before you try again.";

let count = 0;
const waiting = new Map(); // By number, on this connection: {resolve, view}.

function numbered(name, first, details, view = null) {
  const line = ++count;
  if (!sendFrame(name, [first], { ...details, line })) return null;
  return Object.assign(new Promise((resolve) => waiting.set(line, { resolve, view })), { link, line });
}

/** Gives null if it did not go, or else a promise of {fate, reason}, which also has the line's `link` and `line`. */
export const send = (text, view = views.current()) =>
  numbered("text", text, { scene: NUMBERED.test(text) ? 0 : views.sceneOf(view) }, view);

/** Gives why a command did nothing, or "" once it is done. */
export async function attempt(text) {
  const { fate, reason } = (await send(text)) ?? { reason: NOT_CONNECTED };
  return fate === "done" ? "" : reason;
}

/** Gives {data}, or {refusal}. */
export const fetchData = async (what, about = {}, view = views.current()) =>
  (await numbered("fetch", what, { about, scene: views.sceneOf(view) })) ?? { refusal: NOT_CONNECTED };

/** The tab of the line that the game is answering. */
export const askedFrom = () => [...waiting.values()].find(({ view }) => view)?.view;

export function takeAnswer(answer) {
  if (answer.link && answer.link !== link) return;
  waiting.get(answer.line)?.resolve(answer);
  waiting.delete(answer.line);
}

export function cutOff() {
  for (const line of waiting.keys()) takeAnswer({ line, fate: "cut off", reason: CUT_OFF, refusal: CUT_OFF });
}
