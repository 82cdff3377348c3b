// Updates the page node by node to match freshly rendered HTML, keeping the focus and what is typed or chosen.
// `data-own` marks a part that is never redrawn, and `data-passing` one that a script has added.

import { isTouched, touchedIn } from "./forms.js";

// In a form that is being filled in, a choice that is no longer on offer stays chosen, for the server to refuse.
function isChosen(node) {
  const choice = node.matches?.("option") ? node : node.querySelector?.(":scope > input, :scope > label > input");
  return (choice?.selected || choice?.checked) && choice.form && !node.matches("form") && touchedIn(choice.form).length > 0;
}

// `isKept` says which other nodes stay although the fresh drawing lacks them.
export function morph(root, freshRoot, isKept) {
  const CHOICES = "[type=checkbox], [type=radio]";
  // Checkboxes and radios are keyed by value, so that a tick cannot pass to another option in the same position.
  const keyOf = (node) => node.getAttribute?.("id") || (node.matches?.(CHOICES) ? `${node.name}=${node.value}` : "");
  const keysIn = (node) => [node, ...(node.querySelectorAll?.(`[id], ${CHOICES}`) ?? [])].map(keyOf).filter(Boolean);
  const pathOf = (form) => form.getAttribute("action")?.split("?")[0];
  const staying = new Set(keysIn(freshRoot));
  const isSpare = (node) => !keysIn(node).some((key) => staying.has(key));
  const drop = (node) => ((isKept(node) || isChosen(node)) && isSpare(node)) || node.remove();

  function copyAttributes(old, fresh) {
    if (old.classList.contains("picked")) fresh.classList.add("picked");
    if (old.tagName === "DETAILS") fresh.open = old.open;
    const untouched = old.matches("input.number") && !isTouched(old);
    // Keep `style`, which holds the size that the user has dragged a box to.
    for (const name of old.getAttributeNames()) if (name !== "style" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    if (untouched && old.value !== old.defaultValue) old.value = old.defaultValue;
  }

  // The index in `olds` of the node to reuse for `fresh`: one that shares a key, or else the next similar, unneeded
  // one.
  function placeOf(fresh, olds) {
    const isKin = (old) =>
      old.nodeName === fresh.nodeName &&
      keyOf(old) === keyOf(fresh) &&
      !old.matches?.("[data-passing]") &&
      (!old.matches?.("input") || old.name === fresh.name) &&
      (!old.matches?.("form") || pathOf(old) === pathOf(fresh)) &&
      (!old.matches?.("button, option") || old.value === fresh.value);
    if (!fresh.matches) return olds.length && isKin(olds[0]) ? 0 : -1;
    const keys = new Set(keysIn(fresh));
    const same = keys.size ? olds.findIndex((old) => isKin(old) && keysIn(old).some((key) => keys.has(key))) : -1;
    if (same >= 0) return same;
    const next = olds.findIndex((old) => isKin(old) || !isSpare(old));
    return next >= 0 && isSpare(olds[next]) ? next : -1;
  }

  // Nodes are added and removed, and never moved: a move would take the focus away.
  function update(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    if (!old.matches) return old.replaceData(0, old.length, fresh.data);
    if ("own" in old.dataset || (old.matches(".uncovered") && old.textContent === fresh.textContent)) return;
    copyAttributes(old, fresh);
    const olds = [...old.childNodes];
    for (const child of [...fresh.childNodes]) {
      const place = placeOf(child, olds);
      if (place < 0) {
        old.insertBefore(child, olds[0] ?? null);
      } else {
        olds.splice(0, place).forEach(drop);
        update(olds.shift(), child);
      }
    }
    olds.forEach(drop);
  }

  update(root, freshRoot);
}
