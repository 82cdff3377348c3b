// Typed text stays in this browser until the server has taken it.
{
  const FIELDS = "textarea[name], input[name]:is([type=text], :not([type])):not(.number, [name=faces])";
  const MONTH = 30 * 24 * 3600 * 1000;
  const sendsCommand = (form) => form?.elements.nonce;
  const fieldsOf = (form) => [...form.elements].filter((field) => field.matches(FIELDS));
  const choicesOf = (form) => [...form.elements].filter((field) => field.matches("select[name], [type=checkbox], [type=radio]"));
  const stateOf = (field) => (field.tagName === "SELECT" ? field.value : field.checked);
  const nameOf = (field) => (field.tagName === "SELECT" ? field.name : `${field.name}=${field.value}`);

  function keyOf(form) {
    const url = new URL(form.action);
    ["next", "away"].forEach((name) => url.searchParams.delete(name));
    return `draft ${document.body.dataset.user} ${url.pathname}${url.search}`;
  }

  // Storage may be full or forbidden, and the page must work all the same.
  const quietly = (act) => {
    try {
      return act();
    } catch {}
  };
  const forget = (form) => quietly(() => localStorage.removeItem(keyOf(form)));

  function save(form) {
    const old = quietly(() => JSON.parse(localStorage.getItem(keyOf(form))))?.texts ?? {};
    const texts = Object.fromEntries(
      fieldsOf(form)
        .map((field) => [field.name, { text: field.value, over: old[field.name]?.over ?? field.defaultValue }])
        .filter(([, { text, over }]) => text !== over),
    );
    // The choices go with the text: a whisper must not come back as a public post.
    const choices = Object.fromEntries(choicesOf(form).map((field) => [nameOf(field), stateOf(field)]));
    if (!Object.keys(texts).length) return forget(form);
    quietly(() => localStorage.setItem(keyOf(form), JSON.stringify({ texts, choices, at: Date.now() })));
  }

  // For a text that has lost its place: it is shown, for its author to copy.
  function aside(text) {
    const box = Object.assign(document.createElement("label"), { className: "notice rescued", textContent: document.body.dataset.rescued });
    box.append(Object.assign(document.createElement("textarea"), { readOnly: true, defaultValue: text }));
    box.dataset.passing = "";
    return box;
  }

  function restore(form) {
    const draft = quietly(() => JSON.parse(localStorage.getItem(keyOf(form))));
    if (!draft || form.querySelector(".errorlist") || fieldsOf(form).some((field) => field.value !== field.defaultValue)) return;
    if (Date.now() - draft.at > MONTH) return forget(form);
    for (const field of choicesOf(form).filter((field) => nameOf(field) in draft.choices)) {
      const state = draft.choices[nameOf(field)];
      if (field.tagName !== "SELECT") field.checked = state;
      else if ([...field.options].some((option) => option.value === state)) field.value = state;
      if (state === true) field.closest("details")?.setAttribute("open", "");
    }
    for (const field of fieldsOf(form).filter((field) => field.name in draft.texts)) {
      const { text, over } = draft.texts[field.name];
      // Somebody has rewritten it since, and theirs must not be replaced unseen.
      if (over !== field.defaultValue) field.after(aside(text));
      else field.value = text;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  const restoreIn = (root) => [...root.querySelectorAll("form")].filter(sendsCommand).forEach(restore);
  restoreIn(document);
  document.addEventListener("htmx:afterSettle", ({ detail }) => detail.target.id === "dialog" && restoreIn(detail.target));
  document.addEventListener("input", (event) => event.isTrusted && sendsCommand(event.target.form) && save(event.target.form));
  document.addEventListener("click", ({ target }) => target.closest("[data-discards]") && forget(target.closest("form")));
  document.addEventListener("redrawn", ({ detail }) => detail.orphans.forEach((text) => document.querySelector("main").append(aside(text))));

  // This comes before the redrawing, and before any redirect.
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt: form, xhr, requestConfig } }) => {
    const played = xhr.status === 204 || xhr.getResponseHeader("HX-Redirect");
    if (!played || !sendsCommand(form) || (form.id === "press" && !requestConfig.formData.get("command").includes('"story"'))) return;
    forget(form);
    // A cell of the GM's table keeps what was typed, which is now the true value.
    if (form.closest(".cells")) return form.querySelectorAll(".number").forEach((cell) => (cell.defaultValue = cell.value));
    const staying = form.elements[form.dataset.stays];
    const value = staying?.value;
    form.reset();
    if (staying) staying.value = value;
    form.querySelectorAll(".preview").forEach((preview) => preview.replaceChildren());
  });
}
