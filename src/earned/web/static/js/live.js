// Brings the page up to date with the server's, so that markup is written only in templates.
// Elements are patched in place, which keeps focus, scrolling and whatever is being typed.

import { request } from "./api.js";

const BROWSERS_OWN = new Set(["open", "style", "aria-busy"]);

export async function refresh() {
  const page = await parsed(await request("GET", location.href));
  const token = "meta[name=csrf-token]";
  document.querySelector(token).content = page.querySelector(token).content;
  patch(document.querySelector(".masthead"), page.querySelector(".masthead"));
  show(document.getElementById("main"), page);
}

export async function parsed(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Makes an element look like its namesake in another document. */
export function show(element, page) {
  patchChildren(element, page.getElementById(element.id));
  document.dispatchEvent(new Event("drawn"));
}

/** Runs now, and again whenever the server's markup has been put in. */
export function whenDrawn(action) {
  document.addEventListener("drawn", action);
  action();
}

export function on(type, selector, action) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) action(element, event);
  });
}

function patch(old, fresh) {
  if (!old.attributes) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if ("own" in old.dataset) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (BROWSERS_OWN.has(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}

/** Nodes of one kind are paired in order, so an item in a list that can change needs an id. */
function kind(node) {
  return [node.nodeName, node.getAttribute?.("id"), node.classList?.[0]].join();
}

function patchChildren(old, fresh) {
  const spare = Map.groupBy([...old.childNodes].filter((node) => !node.matches?.(".problem")), kind);
  const wanted = [...fresh.childNodes].map((node) => {
    const kept = spare.get(kind(node))?.shift();
    if (kept) patch(kept, node);
    return kept ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  // Moving an element would take its focus away, so the others are put in around it.
  const anchor = wanted.find((node) => node.contains(document.activeElement));
  let previous = null;
  for (const node of wanted) {
    const next = previous ? previous.nextSibling : old.firstChild;
    if (node !== next && node !== anchor) old.insertBefore(node, next);
    previous = node;
  }
}
