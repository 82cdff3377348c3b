// Saves each edit of a command's form as a draft. A draft is restored into its form if it fits, or else listed beside
// it. A page writes only to drafts that it began, and copies others under a new id, so tabs cannot overwrite each
// other.

import { keep, openDrafts, refresh } from "./draft-store.js";
import { controlsOf, isText, offers, reset, seenBy, setValues, touchedIn, valuesOf } from "./forms.js";

// The keys in `seen` of what a form depends on, and of who will read it.
const CONTEXT = ["", "*"];

const shelf = document.getElementById("drafts");
const dialog = document.getElementById("dialog");
const shown = new WeakMap(); // by form, the draft that is in it
const takenOver = new WeakMap(); // by form, the other page's draft that its current draft was copied from
const own = new Set(); // ids of the drafts that this page began
const passedOver = new Set(); // ids of the drafts that are only listed, until the user restores them

const keepsDrafts = (form) => form?.matches("form[action*='/do/']:not([data-fleeting])");
const draftingForms = () => [...document.forms].filter(keepsDrafts);
const hasTyping = (form) => touchedIn(form).some((field) => isText(field) && field.value.trim());
const versionOf = (draft) => `${draft.id}.${draft.sequence}`;
const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

function plainAddress(address) {
  const url = new URL(address, location.href);
  ["next", "away", "stay", "day"].forEach((name) => url.searchParams.delete(name));
  return url.pathname + url.search;
}

// Not `form.action`, which a field of that name hides. One form serves the buttons of every page.
const addressOf = (form) => plainAddress(form.getAttribute("action") + (form.id === "press" ? `?on=${location.pathname}` : ""));

// Saving

function inWords(fields) {
  const labelOf = (field) => field.ariaLabel ?? field.labels[0]?.textContent.trim() ?? "";
  const lineOf = (field) => {
    if (isText(field)) return `${labelOf(field)}: ${field.value}`;
    return field.options ? `${labelOf(field)}: ${field.selectedOptions[0]?.text}` : `${field.checked ? "☑" : "☐"} ${labelOf(field)}`;
  };
  const said = fields.filter((field) => !("stays" in field.dataset));
  return said.length === 1 && said[0].matches("textarea") ? said[0].value : said.map(lineOf).join("\n");
}

function contentOf(form) {
  const touched = touchedIn(form);
  const names = touched.map((field) => field.name);
  const heading = form.querySelector("h1") ?? form.closest("section")?.querySelector("h2") ?? document.querySelector("h1");
  return {
    form: addressOf(form),
    fields: Object.fromEntries(names.map((name) => [name, valuesOf(form, name)])),
    text: inWords(touched),
    title: (form.ariaLabel ?? heading?.innerText ?? "").replace(/\s+/g, " ").slice(0, 300),
    page: form.closest("dialog") ? null : location.pathname + location.search,
    seen: Object.fromEntries(Object.entries(seenBy(form)).filter(([name]) => [...CONTEXT, ...names].includes(name))),
  };
}

function newDraft(content) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  own.add(id);
  return { id, sequence: 1, content };
}

const close = (draft) => keep({ ...draft, content: null });

// Whether most of the old draft's words are still in the new one.
function continues(old, content) {
  const [before, after] = [old, content].map((each) => each?.text.split(/\s+/) ?? []);
  const kept = new Set(after);
  return before.filter((word) => kept.has(word)).length >= before.length / 2;
}

// If the user wipes a draft taken over from another tab, saves the original again, as that tab may still need it.
function giveBack(form) {
  if (!takenOver.has(form)) return;
  const draft = newDraft(takenOver.get(form).content);
  own.delete(draft.id);
  passedOver.add(draft.id);
  keep(draft);
  takenOver.delete(form);
  noteOf(form)?.remove();
}

function save(form) {
  const old = shown.get(form);
  const content = hasTyping(form) ? contentOf(form) : null;
  const isOwn = own.has(old?.id);
  if (old && !isOwn) {
    takenOver.set(form, old);
    close(old);
  }
  const isWiped = takenOver.has(form) && !continues(takenOver.get(form).content, content);
  if (isWiped) giveBack(form);
  const draft = isOwn ? { id: old.id, sequence: old.sequence + 1, content } : content && newDraft(content);
  if (draft) keep(draft);
  if (content) shown.set(form, draft);
  else release(form);
  if (isWiped) arrange();
}

function release(form) {
  [shown, takenOver].forEach((state) => state.delete(form));
  noteOf(form)?.remove();
}

function discard(form) {
  if (shown.has(form)) close(shown.get(form));
  release(form);
  reset(form);
  announceChange(form);
}

// Cancel discards what was typed on this page, but keeps a draft that was restored from elsewhere.
function cancel(form) {
  giveBack(form);
  if (own.has(shown.get(form)?.id)) close(shown.get(form));
  release(form);
  reset(form);
}

// Restoring

const notes = new WeakMap();
const noteOf = (form) => notes.get(form);

function note(form, template) {
  const fresh = fromTemplate(template);
  fresh.querySelector("button").onclick = () => discard(form);
  noteOf(form)?.remove();
  notes.set(form, fresh);
  const first = controlsOf(form)[0];
  if (form.contains(first)) (form.querySelector(":scope > :is(header, h1)") ?? form.elements.nonce).after(fresh);
  else first.before(fresh);
}

// Fires `input` after a script has changed the fields, so that the odds are updated.
let isRestoring = false;
function announceChange(form) {
  isRestoring = true;
  controlsOf(form)[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  isRestoring = false;
}

// A draft fits only if restoring it would not overwrite a newer value, act on another turn, or lose a choice like
// "secret".
function fits(form, { content }) {
  const seen = seenBy(form);
  const isUnchanged = (name) => content.seen[name] === seen[name];
  return CONTEXT.every(isUnchanged) && Object.entries(content.fields).every(([name, values]) => isUnchanged(name) && offers(form, name, values));
}

function restore(form, draft) {
  if (shown.has(form)) passedOver.add(shown.get(form).id);
  release(form);
  reset(form);
  Object.entries(draft.content.fields).forEach(([name, values]) => setValues(form, name, values));
  shown.set(form, draft);
  note(form, "draft-is-back");
  announceChange(form);
}

function aside(draft, form) {
  const box = fromTemplate("draft-aside");
  const { title, text, page } = draft.content;
  box.querySelector("b").textContent = title;
  box.querySelector("textarea").value = text;
  const [resume, drop] = box.querySelectorAll("button");
  const link = box.querySelector("a");
  resume.hidden = !(form && fits(form, draft));
  link.hidden = Boolean(form) || !page || page === location.pathname + location.search;
  link.href = page;
  resume.onclick = () => (restore(form, draft), arrange(), touchedIn(form).find(isText)?.focus());
  drop.onclick = () => (close(draft), arrange());
  return box;
}

function list(place, drafts) {
  const formOf = (draft) => draftingForms().find((form) => addressOf(form) === draft.content.form && form.closest("dialog") === place.closest("dialog"));
  const boxes = drafts.map((draft) => aside(draft, formOf(draft)));
  const state = drafts.map((draft, index) => versionOf(draft) + boxes[index].innerHTML).join();
  if (place.state !== state) place.replaceChildren(...boxes);
  place.state = state;
}

// Updates a form whose draft was changed or closed elsewhere, or restores the newest fitting draft into an empty form.
function follow(form, drafts) {
  const draft = shown.get(form);
  const isCurrent = draft && drafts.some((each) => versionOf(each) === versionOf(draft));
  if (draft && !Object.keys(draft.content.fields).some((name) => controlsOf(form).some((field) => field.name === name))) release(form);
  else if (draft && !isCurrent && own.has(draft.id)) note(form, "draft-has-moved");
  else if (draft && !isCurrent) release(form), reset(form);

  const waiting = drafts.filter((each) => each.content.form === addressOf(form) && !passedOver.has(each.id));
  const isBlank = !shown.has(form) && touchedIn(form).every((field) => "stays" in field.dataset);
  const newest = isBlank && waiting.find((each) => fits(form, each));
  if (newest) restore(form, newest);
  if (shown.has(form)) waiting.filter((each) => each.id !== shown.get(form).id).forEach((each) => passedOver.add(each.id));
}

function arrange() {
  const forms = draftingForms().filter((form) => dialog.open || !dialog.contains(form));
  forms.forEach((form) => follow(form, openDrafts()));
  const inForms = forms.map((form) => shown.get(form)?.id);
  const rest = openDrafts().filter((draft) => !inForms.includes(draft.id));
  const isFor = (inDialog) => (draft) => forms.some((form) => dialog.contains(form) === inDialog && addressOf(form) === draft.content.form);
  const wasTypedHere = ({ content }) => content.page?.split("?")[0] === location.pathname;
  list(shelf, rest.filter((draft) => "all" in shelf.dataset || wasTypedHere(draft) || isFor(false)(draft)));
  dialog.querySelectorAll(".drafts").forEach((place) => list(place, rest.filter(isFor(true))));
}

// Event listeners

function start() {
  async function look() {
    shelf.ariaBusy = "true";
    await refresh();
    arrange();
    shelf.ariaBusy = null;
  }
  look();
  document.addEventListener("visibilitychange", () => document.hidden || look());
  document.addEventListener("htmx:afterSettle", arrange);

  document.addEventListener("redrawn", () => {
    const count = shelf.children.length;
    arrange();
    if (shelf.children.length > count) shelf.scrollIntoView({ block: "nearest" }); // a draft's form is gone
  });

  document.addEventListener("input", ({ target }) => !isRestoring && keepsDrafts(target.form) && save(target.form));

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (shown.has(detail.elt)) detail.parameters.draft = versionOf(shown.get(detail.elt));
  });

  document.addEventListener("replaces", ({ target: form, detail: old }) => {
    [shown, takenOver].filter((state) => state.has(old)).forEach((state) => state.set(form, state.get(old)));
  });

  // The server has accepted the form: close its draft. Anything typed since sending becomes a new draft.
  document.addEventListener("taken", ({ target: form }) => {
    if (shown.has(form)) close(shown.get(form));
    release(form);
    if (keepsDrafts(form) && hasTyping(form)) save(form);
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-discards]")) cancel(target.closest("form"));
    // A link that changes a post's audience moves the typed text to the new form, so it is not sent to the old
    // audience.
    const link = target.closest("[data-carries]");
    const form = link && document.getElementById("post-box");
    if (!form || !hasTyping(form)) return;
    const content = { form: plainAddress(link.dataset.carries), title: link.ariaLabel ?? form.ariaLabel, page: plainAddress(link.href) };
    keep(newDraft({ ...contentOf(form), ...content }));
    discard(form);
  });
}

if (shelf) start();
