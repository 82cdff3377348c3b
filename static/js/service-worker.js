// Shows pushed messages, and says so when there is no connection. It keeps no page of any game.

const OFFLINE = "/offline/";
const STYLES = "/static/css/turnkeeper.css";

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(caches.open("offline").then((cache) => cache.addAll([OFFLINE, STYLES])));
});
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// A form that cannot be sent is left to the browser, which offers to send it again.
addEventListener("fetch", (event) => {
  const { request } = event;
  const spare = request.mode === "navigate" ? OFFLINE : new URL(request.url).pathname === STYLES && STYLES;
  if (spare && request.method === "GET") event.respondWith(fetch(request).catch(() => caches.match(spare, { ignoreVary: true })));
});

addEventListener("push", (event) => {
  const { title, body, link, tag } = event.data.json();
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: true, icon: "/static/icon-192.png", data: link }));
});

// An installed site has one window, so the link opens there. What was typed in it is kept as a draft.
async function open(link) {
  const { pathname, search } = new URL(link);
  const [window] = await clients.matchAll({ type: "window" });
  if (!window) return clients.openWindow(pathname + search);
  await Promise.all([window.navigate(pathname + search), window.focus()]);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
