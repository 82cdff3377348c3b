// Keeps a page current. It is redrawn in place, node by node, so that focus, typed text and the reader's place stay.
{
  const page = document.getElementById("page");
  const idsIn = (node) => (node.querySelectorAll ? [node, ...node.querySelectorAll("[id]")].map((each) => each.id).filter(Boolean) : []);
  const isTyped = (field) => field.value !== field.defaultValue && field.value.trim();

  function copyAttributes(old, fresh, own) {
    // A retry of a typed text must carry the key of its first try.
    if (!own && old.name === "nonce" && [...old.form.querySelectorAll("textarea")].some(isTyped)) return;
    if (old.classList.contains("picked")) fresh.classList.add("picked");
    if (old.tagName === "DETAILS") fresh.open = old.open;
    const untouched = old.matches("input.number") && !isTyped(old);
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    if (untouched && old.value !== old.defaultValue) old.value = old.defaultValue;
  }

  // Nodes are added and removed, and never moved: a move would take the focus away.
  function morph(old, fresh, staying, own) {
    if (old.nodeType !== Node.ELEMENT_NODE) return old.data === fresh.data || (old.data = fresh.data);
    if (old.isEqualNode(fresh) || "own" in old.dataset) return;
    copyAttributes(old, fresh, own);
    const drop = (node) => (!own && node.matches?.("[data-passing], .toast")) || node.remove();
    let rest = [...old.childNodes];
    for (const child of [...fresh.childNodes]) {
      const wanted = idsIn(child);
      const isKin = (node) => node.nodeName === child.nodeName && node.id === child.id && !node.matches?.("[data-passing]") && (node.nodeName !== "BUTTON" || node.value === child.value);
      const isSpare = (node) => !idsIn(node).some((id) => staying.has(id));
      let place = wanted.length ? rest.findIndex((node) => isKin(node) && idsIn(node).some((id) => wanted.includes(id))) : -1;
      if (place < 0 && rest.length && isKin(rest[0]) && isSpare(rest[0])) place = 0;
      if (place < 0 && child.nodeType === Node.ELEMENT_NODE) {
        const next = rest.findIndex((node) => isKin(node) || !isSpare(node));
        if (next >= 0 && isSpare(rest[next])) place = next;
      }
      if (place < 0) {
        old.insertBefore(child, rest[0] ?? null);
      } else {
        rest.slice(0, place).forEach(drop);
        morph(rest[place], child, staying, own);
        rest = rest.slice(place + 1);
      }
    }
    rest.forEach(drop);
  }

  // What must not move: the field being typed in, or else what is a third of the way down the screen.
  function anchors() {
    const onScreen = (node) => node.getBoundingClientRect().bottom > 0 && node.getBoundingClientRect().top < innerHeight;
    const focused = [document.activeElement].filter((node) => node.matches("main :is(input, textarea, select)") && onScreen(node));
    const read = scrollY ? [...page.querySelectorAll("main :is(.move, .list > li, .card > *, .rulebook > *)")] : [];
    const below = read.filter((node) => node.getBoundingClientRect().top > innerHeight / 3 && onScreen(node));
    return [...focused, ...below, ...read.filter(onScreen).reverse()].map((node) => [node, node.getBoundingClientRect().top]);
  }

  let latest = 0;
  let ownPending = 0;
  // `sender` is the form whose command has just been played; without one, somebody else has moved.
  async function redraw(sender) {
    const ticket = ++latest;
    const headers = { "HX-Request": "true", "X-Last-Read": page.querySelector("[data-last-read]")?.dataset.lastRead ?? "" };
    const reply = await fetch(location.href, { headers });
    const text = await reply.text();
    if (!reply.ok) throw new Error(reply.headers.get("Content-Type").startsWith("text/plain") ? text : "", { cause: reply.status });
    if (ticket !== latest) return;
    const fresh = new DOMParser().parseFromString(text, "text/html");
    const places = anchors();
    const typed = [...page.querySelectorAll("textarea")].filter(isTyped);
    page.querySelectorAll("[data-offline-notice]").forEach((notice) => notice.remove());
    morph(page, fresh.getElementById("page"), new Set(idsIn(fresh.getElementById("page"))), Boolean(sender));
    document.title = fresh.title;
    htmx.process(page);
    const [anchor, top] = places.find(([node]) => node.isConnected) ?? [];
    if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - top);
    const orphans = typed.filter((field) => !field.isConnected).map((field) => field.value);
    document.dispatchEvent(new CustomEvent("redrawn", { detail: { own: Boolean(sender), orphans } }));
  }

  function complain(error) {
    page.querySelectorAll("[data-offline-notice]").forEach((notice) => notice.remove());
    const notice = Object.assign(document.createElement("p"), { className: "toast", role: "alert" });
    notice.textContent = (error.cause && error.message) || document.body.dataset.offline;
    notice.dataset.offlineNotice = "";
    page.append(notice);
  }

  document.addEventListener("played", async ({ target }) => {
    ownPending++;
    page.setAttribute("aria-busy", "true");
    await redraw(target).catch(complain);
    page.removeAttribute("aria-busy");
    ownPending--;
  });

  // Every 5 seconds while somebody is there, slowing to once a minute, and not at all in a hidden tab.
  let lastSign = Date.now();
  let timer;
  const pause = () => Math.min(Math.max((Date.now() - lastSign) / 10, 5000), 60000);
  async function poll() {
    clearTimeout(timer);
    if (document.hidden || !page.dataset.pulse) return;
    timer = setTimeout(poll, pause());
    try {
      const pulse = page.dataset.pulse;
      const isBusy = () => ownPending || document.querySelector(".htmx-request") || pulse !== page.dataset.pulse;
      if ((await fetch(pulse)).status === 205 && !isBusy()) {
        lastSign = Date.now();
        await redraw();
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
    }, { passive: true });
  }
  document.addEventListener("visibilitychange", () => ((lastSign = Date.now()), poll()));
  addEventListener("online", poll);
  timer = setTimeout(poll, pause());
}
