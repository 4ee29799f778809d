// Making elements. Strings always become text nodes, so nothing that a player wrote can be markup.

export const byId = (id) => document.getElementById(id);

/** el("p.note", {title: "…"}, "text", child). Attributes and children that are null, undefined or false are left out. */
export function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (isGiven(value)) element.setAttribute(key, value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter(isGiven));
  return element;
}

const isGiven = (value) => value !== null && value !== undefined && value !== false;

/** A button that sends a command, as if it had been typed. */
export const commandButton = (label, command, attributes = {}) =>
  el("button.button", { type: "button", "data-command": command, "data-key": label, ...attributes }, label);

/** Hands numbers to the style sheet. The content policy forbids the style attribute, but not this. */
export function withVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, value);
  return element;
}

/**
 * Replaces what a container shows, unless it would look the same, so that a click under way is not lost.
 * Focus stays with the element of the same data-key, or else goes to `fallback`. Gives whether anything changed.
 */
export function redraw(container, children, fallback = null) {
  const fresh = [...el("div", {}, children).childNodes];
  const old = container.childNodes;
  if (fresh.length === old.length && fresh.every((node, index) => node.isEqualNode(old[index]))) return false;
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  container.replaceChildren(...fresh);
  const same = focused && [...container.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused.dataset.key);
  if (focused) (same ?? fallback)?.focus({ preventScroll: true });
  return true;
}

export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(form.elements, event.submitter);
  });
}

export const closeDialogs = () => document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());

export const secret = () => crypto.getRandomValues(new BigUint64Array(2)).join("");

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const listed = (names, most = 3) =>
  new Intl.ListFormat("en").format(
    names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} others`] : names,
  );
