// Who is spoken to in the Pages and Channels tabs, where plain words need no command.

import { identity } from "./connection.js";
import { desk, save } from "./desk.js";
import { byId, el, redraw } from "./dom.js";
import { fetchData } from "./lines.js";
import { holdsPassword } from "./secrets.js";
import { thisTab } from "./storage.js";
import * as views from "./views.js";

const A_COMMAND = /^(?:[+@]\p{L}|(?:page|p) [^=\n]{1,80}=|QUIT$|LOGOUT$)/u;
const to = byId("page-to");
const channel = byId("channel");

/** Gives {command}, or a {problem} to mend first. */
export function commandFor(view, line) {
  if (!["pages", "channels"].includes(view) || A_COMMAND.test(line) || holdsPassword(line, identity.name)) return { command: line };
  if (view === "channels") {
    return channel.value ? { command: `@chat ${channel.value}=${line}` } : { problem: "You are on no channel. Type @channel for the list." };
  }
  const names = to.value.replaceAll("=", " ").trim();
  return names ? { command: `page ${names}=${line}` } : { problem: "Say whom the page is for, under To." };
}

/** A new page never changes a name that is there, or an answer might go to the wrong person. */
export function notePage(names) {
  if (!to.value) setTo(names.join(", "));
}

function setTo(names) {
  desk.to = to.value = names; // It goes with a draft, to whichever tab inherits that.
  thisTab.set("to", names);
  save();
}

export const open = () => setTo(desk.to || thisTab.get("to", ""));
export const close = () => setTo("");

export async function refresh() {
  if (views.current() !== "channels") return;
  const [chosen, { data }] = [channel.value, await fetchData("channels")];
  if (data) redraw(channel, data.map((name) => el("option", {}, name)));
  if (data?.includes(chosen)) channel.value = chosen;
}

views.onChange(refresh);
to.addEventListener("input", () => setTo(to.value));
byId("story").addEventListener("click", (event) => {
  const names = event.target.dataset.replyTo;
  if (!names) return;
  setTo(names);
  views.select("pages");
  byId("input").focus();
});
