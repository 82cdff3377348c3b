// Uploading a picture by button, paste or drop, and opening one large.

import { csrfToken } from "./forms.js";
import { boxOf, TEXTS } from "./writing.js";

const template = document.getElementById("uploading");

// Resolves to the upload's id, or rejects with the words to show.
function send(file, fields, bar) {
  if (file.size > template.dataset.largest) return Promise.reject(template.dataset.tooLarge);
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest(); // `fetch` reports no progress
    request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
    request.upload.onload = () => bar.removeAttribute("value");
    request.onloadend = () => {
      if (request.status === 201) return resolve(JSON.parse(request.response).id);
      const isOurs = request.getResponseHeader("Content-Type")?.startsWith("text/plain");
      reject(isOurs ? request.response : document.body.dataset.offline);
    };
    fields.set("file", file);
    fields.set("csrfmiddlewaretoken", csrfToken());
    request.open("POST", template.dataset.to);
    request.setRequestHeader("HX-Request", "true");
    request.send(fields);
  });
}

// Shows the progress after `place`, and then the refusal, if there is one.
async function upload(file, place, fields = new FormData()) {
  const status = template.content.firstElementChild.cloneNode(true);
  place.after(status);
  try {
    const id = await send(file, fields, status.querySelector("progress"));
    status.remove();
    return id;
  } catch (words) {
    Object.assign(status, { className: "problem refused-picture", role: "alert", textContent: `${file.name}: ${words}` });
  }
}

const clearRefusals = () => document.querySelectorAll(".refused-picture").forEach((each) => each.remove());
const underWay = new WeakMap();

// A form is not sent while its picture is on the way.
function count(box, step) {
  underWay.set(box, (underWay.get(box) ?? 0) + step);
  box.setCustomValidity(underWay.get(box) ? template.dataset.wait : "");
}

async function insert(box, files) {
  const toolbar = document.querySelector(`[data-box="${box.id}"]`);
  clearRefusals();
  count(box, 1);
  for (const file of files) {
    const id = await upload(file, toolbar ?? box);
    if (!id) continue;
    const gap = /[^\n]$/.test(box.value.slice(0, box.selectionEnd)) ? "\n" : "";
    box.setRangeText(`${gap}![](upload:${id})\n`, box.selectionEnd, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  count(box, -1);
  if (box.value.includes("](upload:")) toolbar?.querySelector("[hx-post]").click(); // the preview
}

async function setPortrait(form, file) {
  clearRefusals();
  if (await upload(file, form, new FormData(form))) document.dispatchEvent(new Event("outdated"));
}

function pick(button) {
  const isPortrait = button.form.matches(".change-face");
  const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*,.heic,.heif", multiple: !isPortrait });
  input.onchange = () => (isPortrait ? setPortrait(button.form, input.files[0]) : insert(boxOf(button), [...input.files]));
  input.click();
}

function enlarge(link) {
  const large = document.body.appendChild(document.getElementById("enlarging").content.firstElementChild.cloneNode(true));
  // It has an entry in the history, so that Back closes it and stays on the page.
  history.pushState("picture", "");
  addEventListener("popstate", () => large.close(), { once: true });
  large.onclick = () => large.close();
  large.onclose = () => {
    large.remove();
    if (history.state === "picture") history.back();
  };
  large.append(Object.assign(new Image(), { src: link.href, alt: link.ariaLabel ?? link.querySelector("img").alt }));
  large.showModal();
}

document.addEventListener("click", (event) => {
  const [button, link] = ["[data-picks]", "a.picture"].map((selector) => event.target.closest(selector));
  if (button) pick(button);
  else if (link && !(event.defaultPrevented || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    enlarge(link);
  }
});

document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  // A word processor puts a picture of the copied text beside that text.
  const isText = types.includes("text/html") && event.clipboardData.getData("text/plain").trim();
  if (!event.target.matches?.(TEXTS) || !files.length || isText) return;
  event.preventDefault();
  insert(event.target, [...files]);
});

// A file that is dropped anywhere else on a form would make the browser leave the page for it.
for (const cause of ["dragover", "drop"]) {
  document.addEventListener(cause, (event) => {
    const box = event.target.closest(TEXTS) ?? event.target.closest("form")?.querySelector(TEXTS);
    if (!box || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (cause === "drop") insert(box, [...event.dataTransfer.files]);
  });
}
