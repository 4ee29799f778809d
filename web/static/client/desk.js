// One character's unfinished words in this tab: drafts, lines on their way, and lines that came back.
// Each page stores its own, so that no tab erases another's. What a closed tab left goes to the next that opens.

import { secret } from "./dom.js";
import { mayKeep } from "./secrets.js";
import { lasting, thisTab } from "./storage.js";

const ROLL_CALL_MS = 400;

const page = secret();
const beforeRefresh = thisTab.get("page", page);
const tabs = new BroadcastChannel("skirmush");
const blank = () => ({ drafts: {}, sending: [], unsent: [], to: "" });

let owner = null;
export let desk = blank();

const keyOf = (id) => `desk.${id}.${owner}`;
export const isKept = (text) => mayKeep(text, owner);

export function save() {
  if (!owner) return;
  const drafts = Object.fromEntries(Object.entries(desk.drafts).filter(([, text]) => text && isKept(text)));
  const [sending, unsent] = [desk.sending, desk.unsent].map((lines) => lines.filter(({ text }) => isKept(text)));
  const holdsAny = Object.keys(drafts).length + sending.length + unsent.length > 0;
  lasting.set(keyOf(page), holdsAny ? { ...desk, drafts, sending, unsent } : null);
}

function take(key) {
  const found = lasting.get(key, null);
  lasting.set(key, null);
  return found;
}

/** With null it only closes. Gives whether the character has changed. */
export function openFor(name) {
  if (name === owner) return false;
  owner = name;
  desk = (name && (take(keyOf(page)) ?? take(keyOf(beforeRefresh)))) || blank();
  save();
  return true;
}

/** Takes over the desks of tabs that no longer answer, and gives them to `use` before anything else can happen. */
export async function inherit(use) {
  const [heir, present] = [owner, new Set([page])];
  const others = () => lasting.keys().filter((key) => key.startsWith("desk.") && key === keyOf(key.split(".")[1]));
  const earlier = take(`draft.${owner}`); // As the first release stored it.
  if (earlier) use({ ...blank(), drafts: { here: earlier } });
  if (others().every((key) => key === keyOf(page))) return;
  const note = ({ data }) => data.here?.forEach((id) => present.add(id));
  tabs.addEventListener("message", note);
  tabs.postMessage({ rollCall: true });
  await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MS));
  tabs.removeEventListener("message", note);
  if (owner === heir) others().filter((key) => !present.has(key.split(".")[1])).map(take).filter(Boolean).forEach(use);
}

thisTab.set("page", page);
tabs.addEventListener("message", ({ data }) => data.rollCall && tabs.postMessage({ here: [page, beforeRefresh] }));
addEventListener("pagehide", save); // Another tab may have taken this one for closed, while a phone had it frozen.
