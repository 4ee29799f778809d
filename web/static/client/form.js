// A dialog that makes a command from a few fields. It stays open, as it was filled in, until the game has taken that.

import { byId, closeDialogs, el, onSubmit } from "./dom.js";
import { attempt } from "./lines.js";
import * as story from "./story.js";

const OTHER = "\n"; // No option can be this.

const dialog = byId("form");
const form = byId("form-fields").closest("form");
let asked = null;

const labeled = (label, control) => el("label.labeled", {}, label, control);
const box = (attributes) => el("input.field", { autocomplete: "off", autocapitalize: "off", ...attributes });

/** Each kind of field gives its element, and a way to read it. */
export function text(label, attributes = {}) {
  const input = box(attributes);
  return { element: labeled(label, input), read: () => input.value.trim() };
}

export const whole = (label, attributes = {}) => text(label, { type: "number", ...attributes });

export function tick(label, checked = false) {
  const input = el("input", { type: "checkbox", checked: checked && "" });
  return { element: el("label.check", {}, input, label), read: () => input.checked };
}

/** An option is a value, or [value, words]. `none` names an empty choice, and `other` one that has to be typed. */
export function pick(label, options, { value, none, other } = {}) {
  const all = [none && ["", none], ...options.map((each) => (Array.isArray(each) ? each : [each, each])), other && [OTHER, `${other}…`]];
  const select = el("select.field", {}, all.filter(Boolean).map(([key, words]) => el("option", { value: key, selected: key === value && "" }, words)));
  const typed = box({ "aria-label": other });
  const fit = () => (typed.required = !(typed.hidden = select.value !== OTHER));
  select.addEventListener("change", fit);
  fit();
  return { element: el("div.labeled", {}, labeled(label, select), other && typed), read: () => (typed.hidden ? select.value : typed.value.trim()) };
}

/** Reads as the ticked names, with commas. */
export function several(label, names, chosen = []) {
  const boxes = names.map((name) => tick(name, chosen.includes(name)));
  const element = el("fieldset.several", {}, el("legend", {}, label), boxes.map((each) => each.element));
  return { element, read: () => names.filter((_, index) => boxes[index].read()).join(", "), missing: "Tick at least one name." };
}

/** `command` takes each field's value by its key, and gives a command or a list of them. */
export function ask({ title, note, fields, submit, command }) {
  const shown = Object.entries(fields).filter(([, field]) => field);
  asked = { shown, command };
  closeDialogs();
  byId("form-title").textContent = title;
  byId("form-note").textContent = note || "";
  byId("form-submit").textContent = submit;
  byId("form-problem").textContent = "";
  byId("form-fields").replaceChildren(...shown.map(([, field]) => field.element));
  form.ariaBusy = null;
  dialog.showModal();
  form.querySelector("input:not([hidden]), select, #form-submit").focus();
}

async function carryOut({ shown, command }) {
  const empty = shown.find(([, field]) => field.missing && !field.read());
  if (empty) return empty[1].missing;
  for (const line of [command(Object.fromEntries(shown.map(([key, field]) => [key, field.read()])))].flat().filter(Boolean)) {
    const refusal = await attempt(line);
    if (refusal) return refusal;
  }
  return "";
}

onSubmit(form, async () => {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  story.follow();
  const [current, refusal] = [asked, await carryOut(asked)];
  if (current !== asked) return;
  form.ariaBusy = null;
  byId("form-problem").textContent = refusal;
  if (!refusal) dialog.close();
});

/** For a form that cannot be drawn. */
export const apologize = (refusal) => ask({ title: "Not just now", note: refusal, fields: {}, submit: "Close", command: () => [] });
