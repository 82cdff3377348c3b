// Keeps a page current, after its reader's moves and others', without disturbing the reader.

import { hasArrivedAfterAll } from "./forms.js";
import { morph } from "./morph.js";

const page = document.getElementById("page");
const top = (node) => node.getBoundingClientRect().top;
const onScreen = (node) => node.getBoundingClientRect().bottom > 0 && top(node) < innerHeight;

// The nodes to hold still during a redraw: the focused field, or else what is a third of the way down the screen.
function anchors() {
  const focused = [document.activeElement].filter((node) => node.matches("main :is(input, textarea, select)") && onScreen(node));
  const holds = scrollY || page.querySelector(".passages");
  // A story that goes on grows towards its foot, which must give way.
  const part = page.querySelector(".passages:has(~ #later)") ?? page.querySelector("main");
  const read = holds ? [...part.querySelectorAll(".move, .fold, .list > li, .card > *, .rulebook > *")].filter(onScreen) : [];
  const below = read.filter((node) => top(node) > innerHeight / 3);
  return [...focused, ...below, ...read.reverse()].map((node) => [node, top(node)]);
}

// Which nodes a redraw must keep. The user's own move clears the last message, and may push old moves off the page.
function keptNodes(own, fresh) {
  const passing = fresh.querySelector(".toast") ? "[data-passing]" : "[data-passing], .toast";
  const added = [...page.querySelectorAll(own ? ".draft-note" : passing)];
  const beingRead = own || !scrollY ? [] : [...page.querySelectorAll("main > .events > li")].filter(onScreen);
  return (node) => added.includes(node) || beingRead.some((move) => node.contains(move));
}

const complaint = Object.assign(document.createElement("p"), { className: "toast", role: "alert" });
function complain(error) {
  const text = (error.cause && error.message) || document.body.dataset.offline;
  if (complaint.textContent !== text) complaint.textContent = text;
  if (!complaint.isConnected) document.body.append(complaint);
}
complaint.addEventListener("click", () => (complaint.hidden = true));

let latest = 0;
// Returning to a hidden tab counts as a new visit. Within a visit, a story's line "new" stays where it is.
let cameBack = -Infinity;
function addressToDraw() {
  const address = new URL(page.querySelector("[data-address]")?.dataset.address ?? location.href, location.href);
  if (Date.now() - cameBack < 5000) ["new", "missed"].forEach((name) => address.searchParams.delete(name));
  return address.href;
}

async function fetchPage(own) {
  // X-Redraw puts the request in the server's redraw lane, so that it does not delay commands.
  const headers = { "HX-Request": "true", ...(own ? {} : { "X-Redraw": "true" }) };
  // If the game is still as this page shows it, the server sends only the latest events.
  const game = page.querySelector("[data-game]")?.dataset.game;
  if (game && !own) headers["X-Game"] = game;
  const reply = await fetch(addressToDraw(), { headers, signal: AbortSignal.timeout(30000) });
  const text = await reply.text();
  if (!reply.ok) throw new Error(reply.headers.get("Content-Type")?.startsWith("text/plain") ? text : "", { cause: reply.status });
  return text;
}

async function draw(own, brought) {
  const ticket = ++latest;
  const text = await (brought || fetchPage(own));
  if (ticket !== latest) return;
  cameBack = -Infinity;
  complaint.remove();
  complaint.hidden = false;

  const fresh = new DOMParser().parseFromString(text, "text/html");
  const places = anchors();
  const { only = "page", pulse } = fresh.getElementById("page").dataset;
  const isKept = keptNodes(own, fresh);
  only.split(" ").forEach((id) => morph(document.getElementById(id), fresh.getElementById(id), isKept));
  if (only === "page") document.title = fresh.title;
  else page.dataset.pulse = pulse;
  htmx.process(page);
  const [anchor, was] = places.find(([node]) => node.isConnected) ?? [];
  if (anchor) scrollBy(0, top(anchor) - was);
  document.dispatchEvent(new CustomEvent("redrawn", { detail: { own } }));
}

// The server holds this request until it has news, or for most of a minute. A hidden tab asks nothing.
let timer;
let asking;
function listenIn(milliseconds) {
  clearTimeout(timer);
  asking?.abort();
  timer = setTimeout(listen, milliseconds);
}

async function listen() {
  if (document.hidden || !page.dataset.pulse || pending) return;
  const { signal } = (asking = new AbortController());
  const began = Date.now();
  timer = setTimeout(() => listenIn(0), 70_000); // a connection can drop silently
  try {
    const { status } = await fetch(page.dataset.pulse, { signal });
    // The reply to one's own command is about to redraw the page anyway.
    if (status === 205 && !document.querySelector(".htmx-request")) return await catchUp();
  } catch (error) {
    if (error.cause < 500) complain(error);
  }
  if (!signal.aborted) listenIn(Math.max(began + 5000 - Date.now(), 0));
}

// The number of redraws in flight. Polling pauses meanwhile, or on a slow connection each would outdate the last.
let pending = 0;
async function redraw({ own, brought }) {
  let pause = 5000;
  pending++;
  try {
    await draw(own, brought);
    pause = 500;
  } finally {
    if (!--pending) page.removeAttribute("aria-busy");
    listenIn(pause);
  }
}

const catchUp = async () => (await hasArrivedAfterAll()) || redraw({ own: false });

// The reply to a command may contain the updated page.
let reply;
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-Page"] = location.pathname));
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => (reply = detail.xhr));
document.addEventListener("played", ({ detail }) => {
  page.setAttribute("aria-busy", "true");
  redraw({ own: true, brought: !detail.isLate && reply.responseText }).catch(complain);
});
document.addEventListener("outdated", () => catchUp().catch(complain));

document.addEventListener("visibilitychange", () => {
  cameBack = Date.now();
  listenIn(0);
});
addEventListener("online", () => listenIn(0));
listenIn(1000);
