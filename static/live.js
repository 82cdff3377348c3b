// Keeps a page current, after its reader's moves and others', without disturbing the reader.

import { morph } from "./morph.js";

const page = document.getElementById("page");
const top = (node) => node.getBoundingClientRect().top;
const onScreen = (node) => node.getBoundingClientRect().bottom > 0 && top(node) < innerHeight;

// What must not move: the field being typed in, or else what is a third of the way down the screen.
function anchors() {
  const focused = [document.activeElement].filter((node) => node.matches("main :is(input, textarea, select)") && onScreen(node));
  const read = scrollY ? [...page.querySelectorAll("main :is(.move, .list > li, .card > *, .rulebook > *)")].filter(onScreen) : [];
  const below = read.filter((node) => top(node) > innerHeight / 3);
  return [...focused, ...below, ...read.reverse()].map((node) => [node, top(node)]);
}

// What a redrawing must not take away. One's own move ends the last message, and may well push old moves off the page.
function keepsakes(own) {
  const added = [...page.querySelectorAll(own ? ".draft-note" : "[data-passing], .toast")];
  const beingRead = own || !scrollY ? [] : [...page.querySelectorAll("main > .events > .move")].filter(onScreen);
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
// Coming back to a hidden tab is a new visit. During one, the line that marks what is new stays where it is.
let isNewVisit = false;
async function fetchPage() {
  const headers = { "HX-Request": "true" };
  if (!isNewVisit) headers["X-Last-Read"] = page.querySelector("[data-last-read]")?.dataset.lastRead ?? "";
  const reply = await fetch(location.href, { headers, signal: AbortSignal.timeout(30000) });
  const text = await reply.text();
  if (!reply.ok) throw new Error(reply.headers.get("Content-Type")?.startsWith("text/plain") ? text : "", { cause: reply.status });
  return text;
}

async function draw(own, brought) {
  const ticket = ++latest;
  const text = await (brought || fetchPage());
  if (ticket !== latest) return;
  isNewVisit = false;
  complaint.remove();
  complaint.hidden = false;

  const fresh = new DOMParser().parseFromString(text, "text/html");
  const places = anchors();
  morph(page, fresh.getElementById("page"), keepsakes(own));
  document.title = fresh.title;
  htmx.process(page);
  const [anchor, was] = places.find(([node]) => node.isConnected) ?? [];
  if (anchor) scrollBy(0, top(anchor) - was);
  document.dispatchEvent(new CustomEvent("redrawn", { detail: { own } }));
}

// A poll waits for these. On a slow line, each drawing would otherwise be outdated by the next before it came.
let pending = 0;
function redraw({ own, brought }) {
  pending++;
  return draw(own, brought).finally(() => --pending || page.removeAttribute("aria-busy"));
}
// The reply to a command may bring the page with it.
let reply;
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-Page"] = location.pathname));
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => (reply = detail.xhr));
document.addEventListener("played", () => {
  page.setAttribute("aria-busy", "true");
  redraw({ own: true, brought: reply.responseText }).catch(complain);
});
document.addEventListener("outdated", () => redraw({ own: false }).catch(complain));

// Every 5 seconds while somebody is there, slowing to once a minute, and not at all in a hidden tab.
let lastSign = Date.now();
let timer;
const pause = () => Math.min(Math.max((Date.now() - lastSign) / 10, 5000), 60000);
async function poll() {
  clearTimeout(timer);
  const pulse = page.dataset.pulse;
  if (document.hidden || !pulse) return;
  timer = setTimeout(poll, pause());
  try {
    const isBusy = () => pending || document.querySelector(".htmx-request") || pulse !== page.dataset.pulse;
    const { status } = await fetch(pulse);
    if (status === 204) isNewVisit = false;
    if (status === 205 && !isBusy()) {
      await redraw({ own: false });
      lastSign = Date.now();
    }
  } catch (error) {
    if (error.cause < 500) complain(error);
  }
}
for (const sign of ["pointerdown", "keydown", "scroll"]) {
  document.addEventListener(sign, () => {
    const wasIdle = pause() > 5000;
    lastSign = Date.now();
    if (wasIdle) poll();
  });
}
document.addEventListener("visibilitychange", () => {
  lastSign = Date.now();
  isNewVisit = true;
  poll();
});
addEventListener("online", poll);
timer = setTimeout(poll, pause());
