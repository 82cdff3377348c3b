// How an import is going: the upload, the wait for its turn, and then the server's own percentage.

const form = document.querySelector("form[data-import]");
const parts = ["choices", "uploading", "waiting", "running", "patience", "ended"];
const [choices, uploading, waiting, running, patience, ended] = parts.map((id) => document.getElementById(id));
const ASK_EVERY = 1000;

// The server reports no progress while the import is queued, so the page tracks these stages itself.
let sending = false;
let awaitsTurn = false;

function show(stage) {
  for (const each of [uploading, waiting, ended]) each.hidden = each !== stage;
  // Once the file has arrived, leaving the page cancels nothing.
  choices.hidden = sending && stage !== uploading;
  patience.hidden = !choices.hidden;
}

async function ask() {
  const reply = await fetch(form.action, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (!reply?.ok) return;
  const wasRunning = running.childElementCount > 0;
  running.innerHTML = await reply.text();
  if (running.childElementCount) {
    awaitsTurn = false;
    if (uploading.hidden) show(null);
  } else if (wasRunning && !sending) show(ended);
}

async function watch() {
  if (awaitsTurn || running.childElementCount) await ask().catch(() => {});
  setTimeout(watch, ASK_EVERY);
}
watch();

function showUpload(part) {
  uploading.querySelector("progress").value = Math.floor(100 * part);
  uploading.querySelector("b").textContent = `${Math.floor(100 * part)}%`;
}

form.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  sending = true;
  form.querySelector(".problem")?.remove();
  showUpload(0);
  show(uploading);
  xhr.upload.addEventListener("progress", ({ loaded, total }) => showUpload(loaded / total));
  xhr.upload.addEventListener("load", () => {
    awaitsTurn = true;
    show(waiting);
  });
  xhr.addEventListener("loadend", () => {
    sending = awaitsTurn = false;
    show(null);
    // A proxy may give up on an answer while the import goes on.
    if (xhr.status && xhr.status < 500) running.replaceChildren();
  });
});
