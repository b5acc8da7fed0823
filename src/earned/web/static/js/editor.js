// Editing the letter where it lies. The text area is the letter; the copy under it carries the marks.

import { announceChange, forgetDraft, hasDraft } from "./drafts.js";
import { on, whenDrawn } from "./live.js";
import { toast } from "./messages.js";
import { reworded, select } from "./receipts.js";
import { saveNow, saveSoon } from "./saving.js";

const field = document.getElementById("letter-text");
const words = document.getElementById("words");

/** The text node that holds an offset, and the offset within it. */
function locate(offset) {
  const walker = document.createTreeWalker(words, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (offset <= walker.currentNode.length) return [walker.currentNode, offset];
    offset -= walker.currentNode.length;
  }
  return [words, words.childNodes.length];
}

/** Makes the copy read as the text area does. A sentence that was touched loses its verdict. */
function followTyping() {
  const [old, text] = [words.textContent, field.value];
  if (old === text) return;
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head += 1;
  while (tail < most - head && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  const changed = new Range();
  changed.setStart(...locate(head));
  changed.setEnd(...locate(old.length - tail));
  for (const sentence of words.children) if (changed.intersectsNode(sentence)) sentence.classList.add("unchecked");
  changed.deleteContents();
  const [node, offset] = locate(head);
  const typed = text.slice(head, text.length - tail);
  if (node === words) words.append(typed);
  else node.insertData(offset, typed);
}

function followCaret() {
  if (document.activeElement !== field) return;
  const caret = field.selectionStart;
  const at = (offset, kind) => locate(offset)[0].parentElement.closest(kind);
  const justTyped = at(field.value.slice(0, caret).trimEnd().length, ".sentence.blocked");
  const found = at(caret, ".sentence") ?? justTyped ?? at(caret + 1, ".sentence");
  if (found && !found.matches(".lit")) select(found.dataset.number);
}

function setEditing(isEditing) {
  document.body.classList.toggle("editing", isEditing);
  words.toggleAttribute("inert", isEditing);
}

function edit() {
  const before = new Range();
  before.selectNodeContents(words);
  before.setEndAfter(words.querySelector(".lit") ?? words.firstChild);
  setEditing(true);
  field.selectionStart = field.selectionEnd = before.toString().length;
  field.focus({ preventScroll: true });
}

function finish() {
  setEditing(false);
  saveNow();
  document.getElementById("edit").focus({ preventScroll: true });
}

on("click", "#edit", edit);
on("dblclick", "#words", edit);
on("click", "#finish", finish);
on("keydown", "#letter-text", (_, event) => event.key === "Escape" && finish());
on("input", "#letter-text", followTyping);
on("click", "[data-rewords]", async (button) => {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  field.value = reworded(button.dataset.rewords, button.value);
  announceChange(field);
  await saveNow();
  button.ariaBusy = null;
  if (!hasDraft(field)) toast("That sentence is out of your letter.");
});
document.addEventListener("selectionchange", followCaret);

on("problem", "#letter-text", (_, { detail: { problem, box } }) => {
  if (problem.status === 409) box.replaceChildren(document.getElementById("conflict").content.cloneNode(true));
});
on("click", "#keep-mine", () => saveSoon(field, 0, true));
on("click", "#take-theirs", () => {
  forgetDraft(field);
  location.reload();
});

whenDrawn(() => {
  // A button may have changed the letter on the server.
  if (!hasDraft(field) && field.value !== field.defaultValue) field.value = field.defaultValue;
  followTyping();
  followCaret();
  setEditing(document.body.matches(".editing"));
});
