// The Story page: where it opens, loading more of it, and telling the server how far it has been read.

import { csrfToken } from "./forms.js";

const story = document.getElementById("story");

history.scrollRestoration = "manual";
if (!location.hash) {
  const start = story.querySelector(".event.marked") ?? document.getElementById("new");
  const last = story.querySelector(".passages > :last-child");
  (start ?? last).scrollIntoView({ block: start || last.offsetHeight > innerHeight / 2 ? "start" : "center" });
}

story.addEventListener("click", (event) => {
  const link = event.target.closest("[data-extends]");
  if (!link) return;
  event.preventDefault();
  story.dataset.address = link.href;
  document.dispatchEvent(new CustomEvent("outdated"));
});

// The mark moves one passage at a time, as the end of each comes into view. So a jump to the foot reads nothing.
const read = new Set();
let unsent = null;
let timer;

function look() {
  if (document.hidden) return;
  for (const passage of story.querySelectorAll("[data-unread]")) {
    if (read.has(passage.dataset.unread)) continue;
    const { bottom } = passage.getBoundingClientRect();
    if (bottom > innerHeight || bottom < -innerHeight / 2) break;
    read.add((unsent = passage.dataset.unread));
    timer ??= setTimeout(send, 1500);
  }
}

async function send() {
  timer = clearTimeout(timer);
  if (!unsent) return;
  const event = unsent;
  unsent = null;
  const body = new URLSearchParams({ event, csrfmiddlewaretoken: csrfToken() });
  const options = { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true };
  const reply = await fetch(document.getElementById("mark").action, options).catch(() => null);
  if (!reply?.ok) unsent ??= event; // for the next time
}

addEventListener("scroll", look, { passive: true });
addEventListener("pagehide", send);
document.addEventListener("redrawn", look);
document.addEventListener("visibilitychange", () => (document.hidden ? send() : look()));
// "Mark as unread" must have the last word.
document.addEventListener("submit", ({ target }) => target.id === "mark" && (unsent = null));
look();
