// A scene's page, kept up to date. The server draws all of it; this only fetches the page again and swaps what changed.
import { byId } from "../client/dom.js";
import { lasting } from "../client/storage.js";

const PAUSE_MS = 700; // Between two drawings, so that a quick fight does not have each page drawn for each step.
const UNATTENDED_MS = 20_000; // For a hidden tab, which holds no connection open, and for a stranger.
const RETRY_MS = 3000;
const PATIENCE_MS = 40_000;
const PREVIEW_MS = 700;
const SETTLING_MS = 400;
const NEAR_THE_END_PX = 80;

const scene = byId("scene");
const known = scene.dataset;
const composer = byId("composer");
const draftKey = `scene.${known.number}.${known.reader}`;
const title = document.title;
let drawing = Promise.resolve();
let wake = () => {};
let previewing = null;

const address = () => {
  const query = new URLSearchParams({ from: known.first, after: known.last, revision: known.revision });
  if (new URLSearchParams(location.search).get("view")) query.set("view", "story");
  return `${location.pathname}?${query}`;
};
const ask = (url, options) => fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS), ...options });
const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
const rest = (ms) => new Promise((resolve) => setTimeout((wake = resolve), ms));

/** One at a time, since each asks for the lines after the last. */
const refresh = () => (drawing = drawing.catch(() => {}).then(draw));

async function draw() {
  const response = await ask(address());
  if (response.status >= 500) throw new Error(response.statusText);
  const page = await parse(response);
  const fresh = page.getElementById("scene")?.dataset;
  // The scene has stopped, or the reader has joined or gone. A draft stays where it can be copied.
  if (fresh?.state !== known.state || fresh.reader !== known.reader) {
    if (!composer?.elements.text.value) location.replace(location.pathname);
    tell("You can no longer post here. Copy what you wrote, or refresh: it is kept in this browser.");
    if (!fresh) return Object.assign(known, { visit: "" });
  }
  const anchor = composer ?? byId("asides");
  const [top, isAtEnd] = [anchor.getBoundingClientRect().top, byId("asides").getBoundingClientRect().top < innerHeight + NEAR_THE_END_PX];
  if ("live" in known) addLines(page.getElementById("lines"), fresh);
  addAsides(page.getElementById("asides"));
  for (const id of ["about", "replies", "company"]) swap(byId(id), page.getElementById(id));
  swapCard(page.getElementById("card"));
  if (isAtEnd && top > 0) scrollBy(0, anchor.getBoundingClientRect().top - top);
  Object.assign(known, { visit: fresh.visit, version: fresh.version });
  document.title = title;
}

function addLines(fresh, { first, last, revision, replaces }) {
  const lines = byId("lines");
  const isWhole = replaces !== undefined;
  lines.ariaLive = isWhole ? "off" : "polite"; // A correction must not have the whole scene read out again.
  if (isWhole) lines.replaceChildren();
  if (fresh.firstElementChild) lines.querySelector(".empty")?.remove();
  if ([...lines.children].findLast((each) => each.tagName !== "IMG")?.matches(".combat") && fresh.firstElementChild?.matches(".combat")) {
    fresh.firstElementChild.classList.add("continued");
    fresh.firstElementChild.firstElementChild.remove();
  }
  lines.append(...fresh.children);
  known.revision = revision;
  if (Number(last)) known.last = last;
  if (!Number(known.first)) known.first = first;
}

/** The server keeps only the last few, so those that it has dropped stay, and only new ones are announced. */
function addAsides(fresh) {
  const shown = new Set([...byId("asides").children].map((each) => each.dataset.key));
  byId("asides").append(...[...fresh.children].filter((each) => !shown.has(each.dataset.key)));
}

function swap(old, fresh) {
  if (old && fresh && old.innerHTML !== fresh.innerHTML) old.replaceChildren(...fresh.childNodes);
}

/** New buttons ignore the pointer for a moment: a tap that lands so soon was aimed at what they replaced. */
function swapCard(fresh) {
  const card = byId("card");
  if (!card || !fresh || card.dataset.key === fresh.dataset.key) return;
  const hadFocus = card.contains(document.activeElement);
  const typed = card.querySelector("input[name=with]")?.value;
  card.replaceChildren(...fresh.childNodes);
  card.dataset.key = fresh.dataset.key;
  if (typed) card.querySelector("input[name=with]")?.setAttribute("value", typed);
  if (hadFocus) card.focus({ preventScroll: true });
  card.classList.add("settling");
  setTimeout(() => card.classList.remove("settling"), SETTLING_MS);
}

function tell(trouble) {
  byId("trouble").textContent = trouble;
  byId("trouble").hidden = !trouble;
  if (trouble) byId("trouble").scrollIntoView({ block: "nearest" });
}

async function follow() {
  for (;;) {
    try {
      const waits = known.visit && !document.hidden;
      const query = new URLSearchParams({ visit: known.visit, version: known.version, ...(waits ? {} : { now: "1" }) });
      if (!waits) await rest(UNATTENDED_MS);
      const { status } = await ask(`/_stirred?${query}`);
      if (status >= 400) throw new Error(status);
      if (status === 200 && document.hidden && known.visit) document.title = `• ${title}`;
      else if (status === 200 && !document.hidden) await refresh();
      await rest(PAUSE_MS);
    } catch {
      await rest(RETRY_MS);
    }
  }
}

/** What was written stays in its box until the game has taken it. Sent again, it is not posted twice. */
async function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  try {
    const response = await ask(address(), { method: "POST", body, redirect: "manual" });
    if (response.type !== "opaqueredirect") {
      const reason = (await parse(response)).querySelector("#trouble, .notice p:not([class])");
      return tell(reason?.textContent || "The game is not answering. Nothing is lost: send it again in a moment.");
    }
  } catch {
    return tell("The game cannot be reached. Nothing is lost: send it again in a moment.");
  }
  tell("");
  if (form.elements.once) form.elements.once.value = Math.random();
  const field = form.elements.text ?? (form.id === "commanding" && form.elements.command);
  if (field && field.value === body.get(field.name)) field.value = "";
  if (form === composer) written();
  if ("live" in known) await refresh().catch(() => {});
  else location.assign(location.pathname);
}

async function preview() {
  const body = new URLSearchParams(new FormData(composer));
  body.set("do", "preview");
  const page = await ask(address(), { method: "POST", body }).then(parse, () => null);
  if (!page?.getElementById("preview") || body.get("text") !== composer.elements.text.value) return;
  swap(byId("preview"), page.getElementById("preview"));
  byId("preview").hidden = false;
}

function written() {
  const text = composer.elements.text.value;
  lasting.set(draftKey, text || null);
  clearTimeout(previewing);
  if (!text.trim()) byId("preview").hidden = true;
  else if (!byId("preview").hidden) previewing = setTimeout(preview, PREVIEW_MS);
}

scene.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (submitter?.value === "join") return;
  event.preventDefault();
  if (submitter?.value === "preview") return preview();
  if (form.ariaBusy || (submitter?.dataset.asks && !confirm(submitter.dataset.asks))) return;
  form.ariaBusy = "true";
  await send(form, submitter);
  form.ariaBusy = null;
});

if (composer) {
  composer.elements.text.value ||= lasting.get(draftKey, "");
  composer.addEventListener("input", written);
  composer.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && composer.requestSubmit());
}
document.addEventListener("visibilitychange", () => wake());
follow();
