// The reader's drafts in this campaign. They live on the server; this browser keeps only what has not reached it.
// A draft is `{ id, sequence, content }`, and is closed by a null `content`: see campaign/accounts/drafts.py.

import { csrfToken } from "./forms.js";

const url = document.getElementById("drafts")?.dataset.url;
const prefix = `draft ${url} `;
const SAVE_EVERY = 1500;
const RETRY_AFTER = 20_000;
const LARGEST_KEPT_ALIVE = 30_000; // bytes; browsers allow 64 KB in all for `keepalive` requests

// Storage may be full or forbidden, and the page must work all the same.
function tryStorage(act) {
  try {
    return act(localStorage);
  } catch {}
}

const drafts = new Map(); // the oldest first
const unsent = new Map();
const isNewer = (draft, old) => !old || draft.sequence > old.sequence || (draft.sequence === old.sequence && !draft.content);

function learn(draft) {
  if (!isNewer(draft, drafts.get(draft.id))) return;
  drafts.delete(draft.id);
  drafts.set(draft.id, draft);
}

export const openDrafts = () => [...drafts.values()].filter((draft) => draft.content).reverse();

let timer;
export function keep(draft) {
  learn(draft);
  unsent.set(draft.id, draft);
  tryStorage((storage) => isNewer(draft, JSON.parse(storage.getItem(prefix + draft.id))) && storage.setItem(prefix + draft.id, JSON.stringify(draft)));
  timer ??= setTimeout(flush, SAVE_EVERY);
}

async function send(draft) {
  const text = JSON.stringify(draft);
  const body = new URLSearchParams({ draft: text, csrfmiddlewaretoken: csrfToken() });
  const keepalive = document.hidden && String(body).length < LARGEST_KEPT_ALIVE;
  if (!(await fetch(url, { method: "POST", body, headers: { "HX-Request": "true" }, keepalive })).ok) return;
  if (unsent.get(draft.id) === draft) unsent.delete(draft.id);
  tryStorage((storage) => storage.getItem(prefix + draft.id) === text && storage.removeItem(prefix + draft.id));
}

async function flush() {
  clearTimeout(timer);
  timer = null;
  await Promise.allSettled([...unsent.values()].map(send));
  if (unsent.size) timer ??= setTimeout(flush, RETRY_AFTER);
}

// Sends the drafts that other tabs and earlier pages left unsent, and then fetches the server's list.
export async function refresh() {
  const left = tryStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(prefix)).map((key) => JSON.parse(storage[key])));
  for (const draft of left ?? []) if (isNewer(draft, unsent.get(draft.id))) unsent.set(draft.id, draft);
  await flush();
  const before = new Map(drafts);
  try {
    const { results } = await (await fetch(url, { headers: { "HX-Request": "true" } })).json();
    const typedMeanwhile = [...drafts.values()].filter((draft) => before.get(draft.id) !== draft);
    drafts.clear();
    [...results.reverse(), ...typedMeanwhile].forEach(learn);
  } catch {}
  unsent.forEach(learn);
}

addEventListener("online", flush);
document.addEventListener("focusout", ({ target }) => target.form && flush());
document.addEventListener("visibilitychange", () => document.hidden && flush());

// Logging out clears the drafts from this browser's storage, and from its other open tabs.
const tabs = new BroadcastChannel("logged-out");
function forget() {
  unsent.clear();
  tryStorage((storage) => storage.clear());
}
document.querySelector("form[data-logs-out]")?.addEventListener("submit", (event) => {
  const isUnsent = ([key, draft]) => key.startsWith("draft ") && JSON.parse(draft).content;
  if (tryStorage((storage) => Object.entries(storage).some(isUnsent)) && !confirm(event.target.dataset.logsOut)) event.preventDefault();
});
if (document.querySelector("[data-logged-out]")) {
  forget();
  tabs.postMessage(null);
}
tabs.onmessage = () => {
  forget();
  if (url) location.reload();
};
