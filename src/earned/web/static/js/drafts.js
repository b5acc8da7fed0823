// Typed text stays in this tab until the server has it. It is never written to lasting storage,
// since the computer may be shared.

import { fields } from "./api.js";
import { on } from "./live.js";

const KEPT = ":is(textarea, select, input):not([type=password], [type=file], [type=hidden], [type=search], [data-fresh])";

function keyOf(field) {
  const owner = field.id || field.form?.getAttribute("id");
  const choice = field.type === "checkbox" ? field.value : "";
  return owner && field.matches(KEPT) ? [location.pathname, owner, field.name, choice].join(" ") : null;
}

function stateOf(field) {
  if (field.type === "radio") return field.form.elements[field.name].value;
  return field.type === "checkbox" ? String(field.checked) : field.value;
}

/** Call before sending. Call the result once that has worked; what was typed meanwhile is kept. */
export function settling(source) {
  const sent = fields(source).map((field) => [keyOf(field), stateOf(field)]);
  return () => {
    for (const [key, state] of sent) if (sessionStorage.getItem(key) === state) sessionStorage.removeItem(key);
  };
}

export function hasDraft(field) {
  return sessionStorage.getItem(keyOf(field)) !== null;
}

export function forgetDraft(field) {
  sessionStorage.removeItem(keyOf(field));
}

export function restoreDrafts() {
  for (const field of document.querySelectorAll(KEPT)) {
    const state = sessionStorage.getItem(keyOf(field));
    if (state === null || state === stateOf(field)) continue;
    if (field.type === "checkbox") field.checked = state === "true";
    else if (field.type === "radio") field.form.elements[field.name].value = state;
    else field.value = state;
    for (let fold = field; (fold = fold.parentElement.closest("details")); ) fold.open = true;
    announceChange(field);
  }
}

export function announceChange(field) {
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

on("input", KEPT, (field) => keyOf(field) && sessionStorage.setItem(keyOf(field), stateOf(field)));
