// It keeps no copy of anything, so the page is never out of date. It lets phones notify, and says when the game is away.

const AWAY = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><meta http-equiv="refresh" content="10"><title>Not connected</title>
<h1>The game cannot be reached</h1><p>What you were writing is kept. This page tries again every 10 seconds.</p>`;

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate") return;
  const away = () => new Response(AWAY, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
  event.respondWith(fetch(event.request).catch(away));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  const show = (tabs) => tabs.find((tab) => tab.url.startsWith(registration.scope))?.focus() ?? clients.openWindow(registration.scope);
  event.waitUntil(clients.matchAll({ type: "window", includeUncontrolled: true }).then(show));
});
