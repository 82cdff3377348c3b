// Subscribes this browser to pushes, or says why it cannot be.

const section = document.getElementById("push");
const button = document.getElementById("subscribe");
const say = (obstacle) => (section.querySelector(`[data-obstacle=${obstacle}]`).hidden = false);

function obstacle() {
  if (!isSecureContext) return "insecure";
  // Only Apple's browsers have `standalone`, and a Mac has no touch screen.
  if (!("PushManager" in window)) return navigator.standalone === false && navigator.maxTouchPoints ? "iphone" : "unsupported";
  if (Notification.permission === "denied") return "denied";
}

async function rowOf(subscription) {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(subscription.endpoint));
  const digest = [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return document.getElementById(section.querySelector(`data[value="${digest}"]`)?.dataset.device);
}

async function subscribe() {
  // Safari asks only if this is the first thing that the press does.
  if ((await Notification.requestPermission()) === "denied") say("denied");
  if (Notification.permission !== "granted") return;
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old one may be for another key, or have been ended by its service.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: section.dataset.key });
  const form = document.getElementById("change");
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "device", value: JSON.stringify(subscription) }));
  form.submit();
}

button.addEventListener("click", async () => {
  button.disabled = true;
  await subscribe().catch(() => say("failed"));
  button.disabled = false;
});

if (obstacle()) say(obstacle());
else {
  const subscription = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
  const row = subscription && (await rowOf(subscription));
  (row?.querySelector("[data-this-one]") ?? button).hidden = false;
}
