// Shared by all forms: tracking touched fields and `seen`, guarding against double clicks, and handling replies.

const dialog = document.getElementById("dialog");
const TICKS = "[type=checkbox], [type=radio]";
const CONTROLS = "select, textarea, input:not([type=hidden], [type=file], [type=password])";

export const controlsOf = (form) => [...form.elements].filter((field) => field.name && field.matches(CONTROLS));
export const isText = (field) => !field.matches(`select, ${TICKS}`);
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

// The server's fingerprints of what the form showed: see sheets/forms/seen.py. A redraw brings new ones, but a form
// that is being filled in keeps those from when its user first touched it.
const seenAtFirstTouch = new WeakMap();
const seenText = (form) => seenAtFirstTouch.get(form) ?? form.elements.seen?.value;
export const seenBy = (form) => JSON.parse(seenText(form) ?? "{}");

function differsFromDrawn(field) {
  if (field.matches(TICKS)) return field.checked !== field.defaultChecked;
  if (isText(field)) return field.value !== field.defaultValue;
  const drawn = [...field.options].find((option) => option.defaultSelected) ?? field.options[0];
  return drawn ? !drawn.selected : false;
}

// A form that is redrawn with errors or odds has the typed values as defaults, so remember which were touched.
const touchedEarlier = new WeakMap();
export const isTouched = (field) => differsFromDrawn(field) || touchedEarlier.get(field.form)?.has(field.name);
export const touchedIn = (form) => controlsOf(form).filter(isTouched);

export function valuesOf(form, name) {
  const fields = controlsOf(form).filter((field) => field.name === name);
  return fields.filter((field) => field.checked || !field.matches(TICKS)).map((field) => field.value);
}

// The server generates some inputs from others, such as a zone's links from its name. `data-derived` matches their
// names.
const isDerived = (form, name) => form.dataset.derived && new RegExp(form.dataset.derived).test(name);

export function offers(form, name, values) {
  if (isDerived(form, name)) return true;
  const fields = controlsOf(form).filter((field) => field.name === name);
  const choices = fields.flatMap((field) => [...(field.options ?? [field])]).map((choice) => choice.value);
  return fields.some(isText) || (fields.length > 0 && values.every((value) => choices.includes(value)));
}

export function setValues(form, name, values) {
  if (isDerived(form, name)) {
    // Hidden inputs hold the values until the server has redrawn the form.
    touchedEarlier.set(form, new Set([...(touchedEarlier.get(form) ?? []), name]));
    form.querySelector(`[name="${name}"]`)?.setAttribute("disabled", "");
    const standIns = values.map((value) => Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    return form.querySelector("[data-draws-derived] > *").append(...standIns);
  }
  for (const field of controlsOf(form).filter((field) => field.name === name)) {
    if (field.matches(TICKS)) field.checked = values.includes(field.value);
    else field.value = values[0];
    field.closest("details")?.setAttribute("open", "");
  }
}

// A choice marked `data-stays`, such as who speaks, keeps its value after the form is sent.
export function reset(form) {
  const staying = controlsOf(form).filter((field) => "stays" in field.dataset).map((field) => [field, field.value]);
  touchedEarlier.delete(form);
  form.reset();
  staying.forEach(([field, value]) => (field.value = value));
  form.querySelectorAll(".preview").forEach((preview) => preview.replaceChildren());
}

// A form marked `data-stored` shows stored values, and must look unsaved whenever it shows others.
function noteTouches() {
  for (const form of [...document.forms].filter((form) => form.elements.seen)) {
    const touched = touchedIn(form).length > 0;
    if (touched) seenAtFirstTouch.set(form, seenText(form));
    else seenAtFirstTouch.delete(form);
    form.classList.toggle("unsaved", touched && "stored" in form.dataset);
  }
}
for (const cause of ["input", "redrawn"]) document.addEventListener(cause, noteTouches);

document.addEventListener("reset", ({ target }) => {
  seenAtFirstTouch.delete(target);
  target.classList.remove("unsaved");
  if ("stored" in target.dataset) dismissProblem();
});
// Outside a campaign there are no drafts, and another form's button would lose what is unsaved.
let sending;
document.addEventListener("submit", ({ target }) => (sending = target));
addEventListener("beforeunload", (event) => {
  if ([...document.querySelectorAll("form.card.unsaved")].some((form) => form !== sending)) event.preventDefault();
});
document.addEventListener("keydown", ({ key, target }) => key === "Escape" && target.form?.matches("[data-stored]") && target.form.reset());
// Keep the focus in a table cell when its reset button is pressed, as losing the focus would submit the cell.
document.addEventListener("pointerdown", (event) => event.target.closest(".unsaved [type=reset]") && event.preventDefault());

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-ticks]");
  if (!button) return;
  const boxes = [...button.closest("fieldset").querySelectorAll("input")];
  boxes.filter((box) => button.dataset.ticks.split(" ").includes(box.value) && !box.checked).forEach((box) => box.click());
});

// Pressing

// The second click of a double click may land on a page that is already redrawn, and would act again.
let lastTap = -Infinity;
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button:not([type=button])");
    if (!button) return;
    const doubleTap = event.pointerType === "touch" && event.timeStamp - lastTap < 350;
    lastTap = event.timeStamp;
    if (event.detail > 1 || doubleTap || (button.dataset.confirm && !confirm(button.dataset.confirm))) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// An option with `data-confirm` asks for confirmation when its form is submitted.
document.addEventListener(
  "submit",
  (event) => {
    const chosen = touchedIn(event.target).flatMap((field) => [...(field.selectedOptions ?? [])]);
    const question = chosen.find((option) => option.dataset.confirm)?.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // Logging in from another tab changes the CSRF token, so take the current one from the cookie.
  if (csrfToken() && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = csrfToken();
  if (seenAtFirstTouch.has(detail.elt)) detail.parameters.seen = seenText(detail.elt);
});

// Put `data-pins` in the URL, so that a page about one day keeps that day after Back or a redraw.
const pinned = document.querySelector("[data-pins]")?.dataset.pins;
if (pinned) history.replaceState(null, "", pinned);

// Back and reloading fill this form in again, so they must bring back its nonce too.
for (const { elements } of document.querySelectorAll("form[data-one-off]")) {
  elements.nonce.value = history.state?.nonce ?? elements.nonce.value;
  history.replaceState({ nonce: elements.nonce.value }, "");
}

// The reply

let problem = null;
function dismissProblem() {
  problem?.remove();
  problem = null;
}

function showProblem({ requestConfig, elt }, text) {
  const pressed = requestConfig?.triggeringEvent?.submitter ?? requestConfig?.elt ?? elt;
  dismissProblem();
  problem = Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent: text });
  problem.dataset.passing = "";
  // Remove the last move's toast, which on a phone would cover the error.
  if (!pressed.closest(".toast")) document.querySelector("aside.toast")?.remove();
  (pressed.closest(".row, .choices, .difficulties, .action, .cells, .chips") ?? pressed).after(problem);
  problem.scrollIntoView({ block: "nearest" });
}

// An error stays until the next move, even if a redraw removes the button that caused it.
document.addEventListener("played", dismissProblem);
dialog.addEventListener("close", () => dialog.contains(problem) && dismissProblem());
document.addEventListener("redrawn", () => {
  if (!problem || problem.isConnected) return;
  document.getElementById("main").prepend(problem);
  problem.scrollIntoView({ block: "nearest" });
});

function taken(form, sent) {
  if ("stored" in form.dataset) {
    controlsOf(form).filter(isText).forEach((field) => (field.defaultValue = sent.get(field.name)));
    seenAtFirstTouch.delete(form);
  } else if (form.id !== "press" || sent.get("command").includes('"story"')) {
    // On a slow connection, the user may have kept typing after sending. Keep the new text.
    const typedOn = controlsOf(form).filter((field) => isText(field) && field.value !== sent.get(field.name));
    for (const field of typedOn.filter((field) => !field.defaultValue && field.value.startsWith(sent.get(field.name)))) {
      field.value = field.value.slice(sent.get(field.name).length);
    }
    if (!typedOn.length) reset(form);
    form.dispatchEvent(new CustomEvent("taken", { bubbles: true }));
  }
}

// A form whose reply was lost may have been carried out, and "try again" on a redrawn page would then do it twice.
let unanswered = null;

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    showProblem(detail, document.body.dataset.offline);
    if (detail.elt.matches("form[method=post]")) unanswered = { form: detail.elt, sent: detail.requestConfig.formData };
  });
}

// Asks the server whether the unanswered form was carried out. If so, acts as on its reply, and returns true.
export async function hasArrivedAfterAll() {
  if (!unanswered) return false;
  const { form, sent } = unanswered;
  const body = new URLSearchParams([...sent, ["only_asks", "1"]]);
  const headers = { "HX-Request": "true", "HX-Target": form.closest("#form-page")?.id ?? "" };
  const reply = await fetch(form.getAttribute("action"), { method: "POST", body, headers });
  if (!reply.ok || unanswered?.sent !== sent) return false;
  unanswered = null;
  taken(form, sent);
  if (reply.headers.has("HX-Redirect")) location.assign(reply.headers.get("HX-Redirect"));
  else form.dispatchEvent(new CustomEvent("played", { bubbles: true, detail: { isLate: true } }));
  return true;
}

// Runs before the redraw, and before any redirect.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt: form, xhr, requestConfig } }) => {
  if (!form.matches("form") || !(xhr.getResponseHeader("HX-Trigger") || xhr.getResponseHeader("HX-Redirect"))) return;
  if (unanswered?.form === form) unanswered = null;
  taken(form, requestConfig.formData);
});

let replaced;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, target, requestConfig } = detail;
  const form = requestConfig.verb === "post" && requestConfig.elt.closest("form");
  if (xhr.status >= 400) {
    const isLine = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    detail.isError = false;
    detail.shouldSwap = !isLine && target.matches("#dialog, #form-page") && xhr.status < 500;
    if (!detail.shouldSwap) showProblem(detail, isLine ? xhr.responseText : document.body.dataset.offline);
    if (form && isLine) applyRefusal(form, xhr);
  }
  if (detail.shouldSwap && target.contains(problem)) dismissProblem();
  if (!form || !detail.shouldSwap || requestConfig.elt.matches("[hx-swap=none]")) return;
  touchedEarlier.set(form, new Set([...(touchedEarlier.get(form) ?? []), ...touchedIn(form).map((field) => field.name)]));
  if (target.contains(form)) replaced = { form, id: target.id };
});

document.addEventListener("htmx:afterSwap", () => {
  const form = replaced && document.querySelector(`#${replaced.id} form`);
  if (!form || form === replaced.form) return;
  touchedEarlier.set(form, touchedEarlier.get(replaced.form));
  form.dispatchEvent(new CustomEvent("replaces", { bubbles: true, detail: replaced.form }));
  replaced = null;
});

// Handles the refusal of a form that is not redrawn: marks the inputs that no longer exist, and updates `seen`.
function applyRefusal(form, xhr) {
  const closed = decodeURIComponent(xhr.getResponseHeader("X-Closed") ?? "").split(" ");
  for (const field of controlsOf(form)) field.ariaInvalid = closed.includes(field.name) ? "true" : null;
  if (xhr.getResponseHeader("X-Seen") && form.elements.seen) seenAtFirstTouch.set(form, xhr.getResponseHeader("X-Seen"));
  if (xhr.status === 409) document.dispatchEvent(new CustomEvent("outdated"));
}

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (!detail.target.matches("#dialog, #form-page")) return;
  const form = document.querySelector(`#${detail.target.id} form`);
  form?.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
  form?.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
});
