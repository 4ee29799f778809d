// The form that signs in or makes a character.

import { byId, onSubmit } from "./dom.js";
import { send } from "./lines.js";

const form = byId("gate-form");
const { way, character, password, again } = form.elements;

/** A tab that is `switching` to the `wanted` character can go back to the one that it came `from`. */
export function show({ registration, reason = "", wanted, from, switching }) {
  byId("gate").hidden = false;
  byId("gate-ways").hidden = !registration;
  byId("gate-closed").hidden = registration;
  if (!registration) way.value = "connect";
  fitToWay();
  refuse(reason);
  character.value ||= wanted;
  byId("gate-once").hidden = !(switching && wanted);
  byId("gate-back").hidden = !from;
  byId("gate-back").textContent = `Back to ${from}`;
  if (!form.contains(document.activeElement)) (wanted ? password : character).focus();
}

export function hide() {
  byId("gate").hidden = true;
  form.reset();
  refuse("");
}

export function refuse(reason) {
  byId("gate-problem").textContent = reason;
  stopWaiting();
}

export const stopWaiting = () => (form.ariaBusy = null);

/** Trades the ticket for the cookie that resumes this login after a refresh or a dropped link. */
export async function staySignedIn(ticket) {
  try {
    return (await fetch("/session/", { method: "POST", headers: { "X-Ticket": ticket } })).ok;
  } catch {
    return false;
  }
}

function fitToWay() {
  const creating = way.value === "create";
  byId("gate-new").hidden = !creating;
  byId("gate-submit").textContent = creating ? "Create and enter" : "Enter";
  again.required = creating;
  password.autocomplete = creating ? "new-password" : "current-password";
}

byId("gate-ways").addEventListener("change", () => {
  fitToWay();
  refuse("");
});

onSubmit(form, () => {
  if (form.ariaBusy) return;
  const name = character.value.trim();
  if (!name || name.includes('"')) return refuse("Give a name, without quotation marks.");
  if (way.value === "create" && again.value !== password.value) return refuse("The two passwords differ. Type them again.");
  if (!send(`${way.value} "${name}" "${password.value}"`)) return refuse("The game cannot be reached. Try again soon.");
  refuse("");
  form.ariaBusy = "true";
});
