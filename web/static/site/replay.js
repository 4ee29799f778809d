// Steps through a fight without leaving the page. The server draws every step, so the links work without this too.

const PAUSE_MS = 900;
const MS_A_CHARACTER = 22;
const LONGEST_PAUSE_MS = 6000;
const byId = (id) => document.getElementById(id);
const slider = byId("slider");
const play = byId("play");

let loading = null;
let playing = false;
let timer = 0;

/** Show the step at an address. It is false if a later request took its place. */
async function show(address) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  const url = new URL(address, location.href);
  try {
    const response = await fetch(url, { signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.getElementById("replay")) throw new Error(response.statusText);
    replaceParts(page);
  } catch {
    // The whole page says best what is wrong.
    if (!signal.aborted) location.assign(url);
    return false;
  }
  history.replaceState(null, "", url.search);
  return true;
}

function replaceParts(page) {
  const focused = document.activeElement.id;
  const opened = [...document.querySelectorAll("details[open]")].map((details) => details.id);
  for (const part of document.querySelectorAll("[data-replaced]")) {
    part.replaceChildren(...(page.getElementById(part.id)?.childNodes ?? []));
  }
  for (const id of opened) byId(id)?.setAttribute("open", "");
  slider.max = page.getElementById("slider").max;
  slider.value = page.getElementById("slider").value;
  if (focused) (byId(focused)?.ariaDisabled ? slider : byId(focused))?.focus({ preventScroll: true });
}

function setPlaying(on) {
  playing = on;
  clearTimeout(timer);
  play.textContent = on ? "Pause" : "Replay";
}

async function playFrom(link) {
  if (!(await show(link.href)) || !playing) return;
  if (!byId("next").href) return setPlaying(false);
  const length = [...byId("told").querySelectorAll(".event")].reduce((sum, line) => sum + line.textContent.length, 0);
  timer = setTimeout(() => playFrom(byId("next")), Math.min(PAUSE_MS + length * MS_A_CHARACTER, LONGEST_PAUSE_MS));
}

function goTo(address) {
  setPlaying(false);
  return show(address);
}

play.addEventListener("click", () => {
  const from = [byId("next"), byId("first")].find((link) => link.href);
  setPlaying(!playing && Boolean(from));
  if (playing) playFrom(from);
});

slider.addEventListener("input", () => {
  setPlaying(false);
  loading?.abort();
});

function goToStep(step) {
  const query = new URLSearchParams(location.search);
  query.set("step", step);
  query.delete("page");
  query.delete("part");
  goTo(`?${query}`);
}

slider.addEventListener("change", () => goToStep(slider.value));

document.addEventListener("click", async (event) => {
  const link = event.target.closest('a[href$="#replay"]');
  const strip = event.target.closest(".strip")?.getBoundingClientRect();
  if (!(link || strip) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  // A strip's links lead only to where health changed, which may be far from the pointer.
  if (strip) return goToStep(Math.floor(((event.clientX - strip.left) / strip.width) * slider.max) + 1);
  const fromStory = link.closest("#story");
  if ((await goTo(link.getAttribute("href"))) && fromStory) {
    byId("replay").scrollIntoView();
    slider.focus({ preventScroll: true });
  }
});

document.addEventListener("keydown", (event) => {
  const link = byId({ ArrowLeft: "previous", ArrowRight: "next" }[event.key]);
  const taken = event.target.closest("input, select, .scrolls") || event.altKey || event.ctrlKey || event.metaKey;
  if (link?.href && !taken) goTo(link.href);
});

byId("go").hidden = true;
play.hidden = false;
