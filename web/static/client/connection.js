// The websocket, which notices when it has died, and comes back by itself unless the game hung up on purpose.

import { byId, secret } from "./dom.js";
import { thisTab } from "./storage.js";

const ON_PURPOSE = 1000;
const GIVEN_UP = 4000;
const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 10_000;
const QUIET_MS = 5000;
const PATIENCE_MS = 8000;

let socket = null;
let listening = null;
let retry = null;
let watch = null;
let failures = 0;
let listener = null;

/** This connection's name, by which a later one can ask what became of its lines. */
export let link = "";
/** Whom this tab plays. With no name it is the website's character. While `switching`, it has yet to get in. */
export let identity = thisTab.get("identity", { name: "" });

export const isOpen = () => socket?.readyState === WebSocket.OPEN;

/** Whether it went. Nothing is queued, since an answer that arrives late may no longer be meant. */
export function sendFrame(name, args, kwargs = {}) {
  if (!isOpen()) return false;
  socket.send(JSON.stringify([name, args, kwargs], (_, value) => value?.toWellFormed?.() ?? value));
  return true;
}

/** `handlers.frame(name, args, kwargs)` takes each frame. `handlers.closed()` may give the game's last words. */
export function connect(handlers) {
  listener = handlers;
  byId("reconnect").addEventListener("click", open);
  addEventListener("online", hurry);
  document.addEventListener("visibilitychange", hurry);
  open();
}

export function keepIdentity(newest) {
  thisTab.set("identity", (identity = newest));
}

export function reconnectAs(newest) {
  keepIdentity(newest);
  letGo();
  open();
}

function hurry() {
  if (retry !== null && !document.hidden) open();
}

function open() {
  if (socket) return;
  clearTimeout(retry);
  retry = null;
  link = secret();
  const address = new URL(document.body.dataset.socket);
  address.search = new URLSearchParams({ link, as: identity.name, switch: identity.switching ? "1" : "" });
  socket = new WebSocket(address);
  const { signal } = (listening = new AbortController());
  const receive = (event) => {
    failures = 0;
    watchForSilence();
    listener.frame(...JSON.parse(event.data));
  };
  socket.addEventListener("open", () => tell(""), { signal });
  socket.addEventListener("message", receive, { signal });
  socket.addEventListener("close", (event) => lose(event.code), { signal });
  watchForSilence();
}

/** A dead link takes all that is sent without complaint, and says nothing for minutes. */
function watchForSilence() {
  clearTimeout(watch);
  watch = setTimeout(() => {
    sendFrame("ping", []);
    watch = setTimeout(lose, PATIENCE_MS);
  }, QUIET_MS);
}

function letGo() {
  clearTimeout(watch);
  listening.abort();
  socket?.close(GIVEN_UP);
  socket = null;
  return listener.closed();
}

function lose(code) {
  const lastWords = letGo();
  if (code === ON_PURPOSE) return tell(lastWords || "You are disconnected.");
  tell("The game cannot be reached. Trying again; what you are writing is kept.");
  // The spread keeps everyone from coming back in the same instant.
  const delay = Math.min(FIRST_RETRY_MS * 2 ** failures++, SLOWEST_RETRY_MS) * (0.75 + Math.random() / 2);
  retry = setTimeout(open, delay);
}

function tell(trouble) {
  if (byId("link-text").textContent !== trouble) byId("link-text").textContent = trouble;
  byId("reconnect").hidden = !trouble;
  document.body.classList.toggle("online", !trouble);
}
