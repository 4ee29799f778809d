// The websocket, which comes back by itself unless the game hung up on purpose.

import { byId } from "./dom.js";

const ON_PURPOSE = 1000;
const FIRST_RETRY_MS = 500;
const SLOWEST_RETRY_MS = 10_000;

let socket = null;
let retry = null;
let failures = 0;
let listener = null;

export const isOpen = () => socket?.readyState === WebSocket.OPEN;

/** Whether it went. Nothing is queued, since an answer that arrives late may no longer be meant. */
export function sendFrame(name, args, kwargs = {}) {
  if (!isOpen()) return false;
  socket.send(JSON.stringify([name, args, kwargs], (_, value) => value?.toWellFormed?.() ?? value));
  return true;
}

export const send = (line) => sendFrame("text", [line]);

/** `handlers.frame(name, args, kwargs)` takes each frame. `handlers.closed()` may give the game's last words. */
export function connect(handlers) {
  listener = handlers;
  byId("reconnect").addEventListener("click", open);
  addEventListener("online", hurry);
  document.addEventListener("visibilitychange", hurry);
  open();
}

function hurry() {
  if (retry !== null && !document.hidden) open();
}

function open() {
  if (socket && socket.readyState !== WebSocket.CLOSED) return;
  clearTimeout(retry);
  retry = null;
  socket = new WebSocket(document.body.dataset.socket);
  socket.addEventListener("open", () => tell(""));
  socket.addEventListener("message", (event) => {
    failures = 0;
    listener.frame(...JSON.parse(event.data));
  });
  socket.addEventListener("close", (event) => {
    const lastWords = listener.closed();
    if (event.code === ON_PURPOSE) return tell(lastWords || "You are disconnected.");
    tell("The game cannot be reached. Trying again; what you are writing is kept.");
    // The spread keeps everyone from coming back in the same instant.
    const delay = Math.min(FIRST_RETRY_MS * 2 ** failures++, SLOWEST_RETRY_MS) * (0.75 + Math.random() / 2);
    retry = setTimeout(open, delay);
  });
}

function tell(trouble) {
  if (byId("link-text").textContent !== trouble) byId("link-text").textContent = trouble;
  byId("reconnect").hidden = !trouble;
  document.body.classList.toggle("online", !trouble);
}
