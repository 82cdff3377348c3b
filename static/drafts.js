// Typed text stays in this browser until the server has taken it.
{
  const TEXTS = "textarea[name], input[name]:is([type=text], :not([type])):not(.number, [name=faces])";
  const sendsCommand = (form) => form?.elements?.nonce;
  const textsOf = (form) => [...form.elements].filter((field) => field.matches(TEXTS));
  const choicesOf = (form) => [...form.elements].filter((field) => field.matches("select[name], [type=checkbox], [type=radio]"));
  const stateOf = (field) => (field.tagName === "SELECT" ? field.value : field.checked);
  const nameOf = (field) => (field.tagName === "SELECT" ? field.name : `${field.name}=${field.value}`);

  function keyAt(address) {
    const url = new URL(address, location.href);
    ["next", "away"].forEach((name) => url.searchParams.delete(name));
    return `draft ${document.body.dataset.user} ${url.pathname}${url.search}`;
  }
  // Not `form.action`, which a field of that name hides.
  const keyOf = (form) => keyAt(form.getAttribute("action"));

  // Storage may be full or forbidden, and the page must work all the same.
  const quietly = (act) => {
    try {
      return act();
    } catch {}
  };
  const load = (form) => quietly(() => JSON.parse(localStorage.getItem(keyOf(form))));
  const forget = (key) => quietly(() => localStorage.removeItem(key));

  // Each text is kept with the one that it was typed `over`.
  function save(form) {
    const old = load(form)?.texts ?? {};
    const texts = Object.fromEntries(
      textsOf(form)
        .map((field) => [field.name, { text: field.value, over: old[field.name]?.over ?? field.defaultValue }])
        .filter(([, { text, over }]) => text !== over),
    );
    if (!Object.keys(texts).length) return forget(keyOf(form));
    // The choices go with the text: a whisper must not come back as a public post.
    const choices = Object.fromEntries(choicesOf(form).map((field) => [nameOf(field), stateOf(field)]));
    quietly(() => localStorage.setItem(keyOf(form), JSON.stringify({ texts, choices })));
  }

  // For a text that has lost its place: it is shown, for its author to copy.
  function aside(text) {
    const box = document.getElementById("rescued").content.firstElementChild.cloneNode(true);
    box.querySelector("textarea").defaultValue = text;
    return box;
  }

  function restore(form) {
    const draft = load(form);
    if (!draft || form.querySelector(".errorlist") || textsOf(form).some(isTyped)) return;
    for (const field of choicesOf(form).filter((field) => nameOf(field) in draft.choices)) {
      const state = draft.choices[nameOf(field)];
      if (field.tagName !== "SELECT") field.checked = state;
      else if ([...field.options].some((option) => option.value === state)) field.value = state;
      if (state === true) field.closest("details")?.setAttribute("open", "");
    }
    const offered = choicesOf(form).map(nameOf);
    const lostTick = Object.entries(draft.choices).some(([name, state]) => state === true && !offered.includes(name));
    for (const field of textsOf(form).filter((field) => field.name in draft.texts)) {
      const { text, over } = draft.texts[field.name];
      if (text === field.defaultValue) continue;
      // It must not replace somebody's newer text unseen, nor go to others than it was meant for.
      if (over !== field.defaultValue || lostTick) field.after(aside(text));
      else field.value = text;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  function clear(form, sent) {
    forget(keyOf(form));
    // A cell of the GM's table keeps what was typed, which is now the true value.
    if (form.closest(".cells")) return form.querySelectorAll(".number").forEach((cell) => (cell.defaultValue = cell.value));
    form.querySelectorAll(".preview").forEach((preview) => preview.replaceChildren());
    // On a slow line, somebody may have typed on while their text was on its way.
    const box = textsOf(form).find((field) => field.matches("main textarea") && sent.has(field.name) && field.value !== sent.get(field.name));
    if (box) {
      if (box.value.startsWith(sent.get(box.name))) box.value = box.value.slice(sent.get(box.name).length);
      return save(form);
    }
    const staying = form.elements[form.dataset.stays];
    const value = staying?.value;
    form.reset();
    if (staying) staying.value = value;
  }

  // A form that is a page of its own has been taken if it has led on to this one.
  if (document.referrer && performance.getEntriesByType("navigation")[0]?.redirectCount) forget(keyAt(document.referrer));

  const restoreIn = (root) => [...root.querySelectorAll("form")].filter(sendsCommand).forEach(restore);
  restoreIn(document);
  document.addEventListener("htmx:afterSettle", ({ detail }) => detail.target === dialog && restoreIn(dialog));
  document.addEventListener("input", (event) => event.isTrusted && sendsCommand(event.target.form) && save(event.target.form));
  document.addEventListener("click", ({ target }) => target.closest("[data-discards]") && forget(keyOf(target.closest("form"))));
  document.addEventListener("redrawn", ({ detail }) => document.getElementById("orphans").append(...detail.orphans.map(aside)));

  // This comes before the redrawing, and before any redirect.
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt: form, xhr, requestConfig } }) => {
    if (!sendsCommand(form) || !(xhr.getResponseHeader("HX-Trigger") || xhr.getResponseHeader("HX-Redirect"))) return;
    // A button that takes no line of story leaves it for one that does.
    const sent = requestConfig.formData;
    if (form.id !== "press" || sent.get("command").includes('"story"')) clear(form, sent);
  });
}
