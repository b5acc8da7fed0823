// Selecting a sentence shows its receipt and lights up its evidence.

import { on, whenDrawn } from "./live.js";
import { bringLevel, drawThread } from "./thread.js";

const isWide = matchMedia("(min-width: 60.01rem)");
const all = (selector) => [...document.querySelectorAll(selector)];
const sentenceOf = (number) => document.querySelector(`.sentence[data-number="${number}"]`);

let selected = history.state?.sentence ?? 0;

export function select(number) {
  selected = Number(number);
  for (const element of all(".sentence, .documents mark")) {
    element.classList.toggle("lit", element.dataset.number.split(",").includes(String(selected)));
  }
  for (const sentence of all(".sentence")) sentence.ariaExpanded = String(sentence.matches(".lit"));
  for (const slip of all(".slip")) slip.hidden = slip.id !== `receipt-${selected}`;
  const first = document.querySelector(`#receipt-${selected} [data-cites]`);
  if (first) reveal(first.dataset.cites);
  drawThread();
}

/** The letter with other words for one sentence. With none, the gap that it leaves is closed. */
export function reworded(number, wording) {
  const [words, sentence, range] = [document.getElementById("words"), sentenceOf(number), new Range()];
  range.setStart(words, 0);
  range.setEndBefore(sentence);
  const before = range.toString();
  const after = words.textContent.slice(before.length + sentence.textContent.length);
  if (wording) return before + wording + after;
  const [head, tail] = [before.trimEnd(), after.trimStart()];
  const gaps = [before.slice(head.length), after.slice(0, after.length - tail.length)];
  const [widest] = gaps.sort((one, other) => other.split("\n").length - one.split("\n").length);
  return head && tail ? head + widest + tail : head + tail;
}

function choose(number) {
  select(number);
  history.replaceState({ sentence: selected }, "");
  // On a phone the receipt covers the foot of the screen.
  sentenceOf(number)?.scrollIntoView({ block: "nearest" });
}

function reveal(holder) {
  const mark = all(".documents mark.lit").find((each) => each.dataset.holder === holder);
  if (!mark || !isWide.matches) return;
  openDocument(mark.closest("[data-document]").dataset.document);
  bringLevel(mark);
}

function openDocument(name) {
  for (const each of all("[data-document]")) each.hidden = each.dataset.document !== name;
  for (const tab of all("[data-tab]")) tab.ariaPressed = String(tab.dataset.tab === name);
  drawThread();
}

function dismiss() {
  sentenceOf(selected)?.focus({ preventScroll: true });
  if (!isWide.matches) choose(0);
}

on("click", ".sentence", (sentence) => choose(sentence.dataset.number));
on("focusin", ".sentence:focus-visible", (sentence) => choose(sentence.dataset.number));
on("keydown", ".sentence", (sentence, event) => {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (step) sentenceOf(Number(sentence.dataset.number) + step)?.focus();
  else if (event.key === "Escape") dismiss();
  else if (event.key === "Enter" || event.key === " ") {
    choose(sentence.dataset.number);
    document.getElementById(`receipt-${selected}`).focus({ preventScroll: true });
  } else return;
  event.preventDefault();
});
on("keydown", ".slip", (_, event) => event.key === "Escape" && dismiss());
on("click", ".dismiss", dismiss);
on("click", ".slip [data-opens]", () => isWide.matches || select(0));
on("click", "[data-step]", ({ dataset: { step } }) => {
  const count = all(".slip").length;
  choose(((selected - 1 + Number(step) + count) % count) + 1);
  document.querySelector(`#receipt-${selected} [data-step="${step}"]`).focus({ preventScroll: true });
});
on("click", "[data-cites]", (button) => reveal(button.dataset.cites));
on("click", "[data-tab]", (tab) => {
  openDocument(tab.dataset.tab);
  const mark = document.querySelector("[data-document]:not([hidden]) mark.lit");
  if (mark) bringLevel(mark);
});
on("click", ".documents mark", (mark) => {
  const numbers = mark.dataset.number.split(",").map(Number);
  choose(numbers.find((number) => number > selected) ?? numbers[0]);
  reveal(mark.dataset.holder);
});

document.fonts.addEventListener("loadingdone", () => select(selected));

// A wide screen opens on a receipt, which explains the page better than words would.
whenDrawn(() => {
  const opening = isWide.matches ? document.querySelector(".ledger")?.dataset.opening : 0;
  select(sentenceOf(selected) ? selected : (opening ?? 0));
});
