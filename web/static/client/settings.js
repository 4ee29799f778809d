// The menu's checkboxes, which this browser remembers. Other modules read them where they stand.

import { byId } from "./dom.js";
import { lasting } from "./storage.js";

for (const id of ["notify", "fixed-width", "separate-lines", "one-stream"]) {
  const box = byId(id);
  box.checked = lasting.get(id, false);
  box.addEventListener("change", () => lasting.set(id, box.checked));
}

const applyFace = () => document.body.classList.toggle("fixed-width", byId("fixed-width").checked);
byId("fixed-width").addEventListener("change", applyFace);
applyFace();

const notify = byId("notify");
notify.checked &&= window.Notification?.permission === "granted";
notify.addEventListener("change", async () => {
  const refused = notify.checked && (await window.Notification?.requestPermission()) !== "granted";
  byId("notify-problem").textContent = refused
    ? "This browser blocks notifications here. They need its permission, and an https address."
    : "";
  if (refused) notify.checked = false;
});
