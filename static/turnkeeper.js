// Every page works without this file. It has the dialog, and shows a refusal beside the button that met it.

const dialog = document.getElementById("dialog");
const all = (selector) => [...document.querySelectorAll(selector)];

function showProblem(beside, text) {
  all(".problem[data-passing]").forEach((old) => old.remove());
  const problem = Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent: text });
  problem.dataset.passing = "";
  (beside.closest(".row, .choices, .difficulties, .action, .cells, .chips, .post-box") ?? beside).after(problem);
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
  const dismissed = event.target.closest("[data-dismiss]")?.closest("dialog, .toast, .rescued");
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

// A login in another tab brings a new token, which this page has not been drawn with.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, target } = detail;
  if (xhr.status < 400) return;
  const isLine = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  detail.isError = false;
  detail.shouldSwap = !isLine && target === dialog && xhr.status < 500;
  if (!detail.shouldSwap) showProblem(sender(detail), isLine ? xhr.responseText : document.body.dataset.offline);
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.target !== dialog) return;
  const opens = !dialog.open;
  if (opens) dialog.showModal();
  const error = dialog.querySelector(".errorlist");
  const first = dialog.querySelector("[aria-invalid=true]") ?? dialog.querySelector("[autofocus]") ?? dialog.querySelector(":is(input[type=text], textarea):not([name=story], [readonly])");
  if (error || (opens && matchMedia("(pointer: fine)").matches)) first?.focus({ preventScroll: true });
  error?.scrollIntoView({ block: "center" });
});

// After one's own move, the decision that it has led to comes into view. Others' moves take nobody anywhere.
let decisions = [];
document.addEventListener("played", ({ target }) => {
  if (dialog.contains(target)) dialog.close();
  decisions = all(".decision").map((decision) => decision.dataset.state);
});
document.addEventListener("redrawn", ({ detail }) => {
  if (!detail.own) return;
  const fresh = all(".decision").find((decision) => !decisions.includes(decision.dataset.state));
  if (fresh) {
    const types = matchMedia("(pointer: fine)").matches || !fresh.querySelector("[data-types]");
    ((types && fresh.querySelector("input[name=faces]")) || fresh).focus({ preventScroll: true });
    fresh.scrollIntoView({ block: "center" });
  }
  document.getElementById("announcer").textContent = document.querySelector(".toast .lines")?.innerText ?? "";
});

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
all("input[type=hidden][name=time_zone]").forEach((field) => {
  field.value = timeZone;
});

// The server draws later pages in this zone. Until it knows of it, it gives UTC.
document.cookie = `time_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;
function showLocalTimes() {
  for (const time of all("time[data-utc]")) {
    const moment = new Date(time.dateTime);
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    const parts = { year, month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
    time.textContent = moment.toLocaleString(document.documentElement.lang, parts);
  }
}
showLocalTimes();
document.addEventListener("redrawn", showLocalTimes);

all("[data-largest]").forEach((field) =>
  field.addEventListener("change", () => field.setCustomValidity(field.files[0]?.size > field.dataset.largest ? field.dataset.tooLarge : "")),
);
