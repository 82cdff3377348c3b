// Every page works without this file. It keeps the reader's place while htmx sends commands and redraws.

const dialog = document.getElementById("dialog");
const all = (selector) => [...document.querySelectorAll(selector)];

function showProblem(beside, text) {
  all(".problem[data-passing]").forEach((old) => old.remove());
  const problem = Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent: text });
  problem.dataset.passing = "";
  if (beside.id === "page") document.querySelector("main").prepend(problem);
  else (beside.closest(".row, .choices, .difficulties, .action, .cells, .chips, .post-box") ?? beside).after(problem);
  problem.scrollIntoView({ block: "nearest" });
}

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

document.addEventListener("click", (event) => {
  const dismissed = event.target.closest("[data-dismiss]")?.closest("dialog, .toast");
  if (dismissed) {
    event.preventDefault();
    dismissed === dialog ? dialog.close() : dismissed.remove();
  }
  const key = event.target.closest("[data-types]");
  if (key) key.form.faces.value = key.dataset.types && key.form.faces.value + key.dataset.types;
  const copier = event.target.closest("[data-copy]");
  if (copier) {
    const source = document.getElementById(copier.dataset.copy);
    source.select();
    // The clipboard API is missing on plain HTTP, which a home server often is.
    navigator.clipboard ? navigator.clipboard.writeText(source.value) : document.execCommand("copy");
    copier.textContent = copier.dataset.done;
  }
});

document.addEventListener("focusin", (event) => event.target.matches?.("input.number") && event.target.select());

const sender = ({ requestConfig, elt }) => requestConfig?.triggeringEvent?.submitter ?? requestConfig?.elt ?? elt;

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => showProblem(sender(detail), document.body.dataset.offline));
}

let place = null;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, target } = detail;
  if (xhr.status >= 400) {
    const isLine = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    detail.isError = false;
    detail.shouldSwap = !isLine && target === dialog && xhr.status < 500;
    if (!detail.shouldSwap) showProblem(sender(detail), isLine ? xhr.responseText : document.body.dataset.offline);
  } else if (target.id === "page") {
    place = {
      open: new Map(all("details[id]").map((details) => [details.id, details.open])),
      scrolled: new Map(all("[data-keeps-scroll]").map((box) => [box.id, [box.scrollLeft, box.scrollTop]])),
      decisions: all(".decision").map((decision) => decision.dataset.state),
      pressed: document.activeElement.form?.id === "press" ? document.activeElement.value : null,
    };
  }
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.target === dialog) {
    if (!dialog.open) dialog.showModal();
    const error = dialog.querySelector(".errorlist");
    const first = dialog.querySelector("[aria-invalid=true]") ?? dialog.querySelector("input[type=text], textarea");
    if (error || matchMedia("(pointer: fine)").matches) first?.focus({ preventScroll: true });
    error?.scrollIntoView({ block: "center" });
  } else if (place && detail.target.id === "page") {
    all("details[id]").forEach((details) => (details.open = place.open.get(details.id) ?? details.open));
    place.scrolled.forEach((offsets, id) => document.getElementById(id)?.scrollTo(...offsets));
    const fresh = all(".decision").find((decision) => !place.decisions.includes(decision.dataset.state));
    if (fresh) {
      (fresh.querySelector("input[name=faces]") ?? fresh).focus({ preventScroll: true });
      fresh.scrollIntoView({ block: "center" });
    } else if (place.pressed) {
      all("button[form=press]").find((button) => button.value === place.pressed)?.focus({ preventScroll: true });
    }
    document.getElementById("announcer").textContent = document.querySelector(".toast .lines")?.innerText ?? "";
    place = null;
  }
});

document.addEventListener("played", ({ target }) => {
  dialog.close();
  if (target.matches("[data-clears], .faces")) target.reset();
});

all("input[type=hidden][name=time_zone]").forEach((field) => {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
});
