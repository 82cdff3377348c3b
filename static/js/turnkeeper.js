// Every page works without scripts. This one has the dialog, menus, spoilers, copying, and bringing a decision into view.

const dialog = document.getElementById("dialog");
const all = (selector) => [...document.querySelectorAll(selector)];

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

// A menu closes at a click on anything but its own button, and at Escape.
const closeMenus = (but) => all("details.menu[open]").forEach((menu) => (menu.open = menu.firstElementChild === but));
document.addEventListener("click", ({ target }) => closeMenus(target.closest("summary")));
document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape") return;
  target.closest(".menu")?.firstElementChild.focus();
  closeMenus();
});

// A post's HTML is stored, so it cannot name its spoilers in the reader's language.
const nameSpoilers = () => all(".spoiler").forEach((each) => Object.assign(each, { role: "button", ariaLabel: document.body.dataset.spoiler }));
for (const cause of ["DOMContentLoaded", "redrawn", "htmx:afterSwap"]) document.addEventListener(cause, nameSpoilers);

function uncover(event) {
  const spoiler = event.target.closest(".spoiler");
  if (!spoiler || (event.key && !["Enter", " "].includes(event.key))) return;
  event.preventDefault();
  Object.assign(spoiler, { className: "uncovered", role: null, ariaLabel: null, tabIndex: -1 });
}
for (const cause of ["click", "keydown"]) document.addEventListener(cause, uncover);

document.addEventListener("focusin", (event) => event.target.matches?.("input.number") && event.target.select());

// When the copy options change, clear and disable the old text until the new one arrives.
document.addEventListener("change", ({ target }) => {
  target.form?.querySelectorAll("[data-follows-choices]").forEach((result) => {
    result.disabled = true;
    if (result.matches("textarea")) result.value = "";
  });
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== dialog || dialog.open) return;
  dialog.showModal();
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector(":is(input[type=text], textarea):not([name=story], [readonly])");
  if (matchMedia("(pointer: fine)").matches) first?.focus({ preventScroll: true });
});

// Scroll a new decision into view: after the user's own move, or after another's if it is the user's and they are not
// typing.
const statesOfDecisions = () => all(".decision").map((decision) => decision.dataset.state);
let known = statesOfDecisions();
document.addEventListener("played", ({ target }) => dialog.contains(target) && dialog.close());
document.addEventListener("redrawn", ({ detail: { own } }) => {
  const isBusy = dialog.open || document.activeElement.matches("input, textarea, select");
  const fresh = all(own ? ".decision" : ".decision:not(.anothers)").find((decision) => !known.includes(decision.dataset.state));
  known = statesOfDecisions();
  if (fresh && (own || !isBusy)) {
    const types = own && (matchMedia("(pointer: fine)").matches || !fresh.querySelector("[data-types]"));
    ((types && fresh.querySelector("input[name=faces]")) || fresh).focus({ preventScroll: true });
    fresh.scrollIntoView({ block: own ? "center" : "nearest" });
  }
  if (own) document.getElementById("announcer").textContent = document.querySelector(".toast .lines")?.innerText ?? "";
});

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
all("input[type=hidden][name=time_zone]").forEach((field) => {
  field.value = timeZone;
});

// The server renders later pages in this time zone. Without the cookie, it uses UTC.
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

// A forecast is of the form as it stood, and so is one that is still on its way.
document.addEventListener("input", ({ target }) => {
  const outlook = target.form?.querySelector("#outlook");
  if (!outlook) return;
  htmx.trigger("[hx-target='#outlook']", "htmx:abort");
  outlook.replaceChildren();
});
document.addEventListener("redrawn", () => all("[data-after-news]").forEach((warning) => (warning.hidden = false)));

navigator.serviceWorker?.register("/service-worker.js");
