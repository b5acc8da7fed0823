// The line from a sentence to its evidence, and the scrolling that keeps both in sight.

const MARGIN = 16;

function parts() {
  return [".ledger", ".letter", ".proof-side", ".documents"].map((name) => document.querySelector(name));
}

function middle(element) {
  const { top, bottom } = element.getClientRects()[0];
  return (top + bottom) / 2;
}

/** The evidence column ends at the window's edge, so that its last line can be reached. */
function fitColumn() {
  const [ledger, , side] = parts();
  const top = Math.min(Math.max(ledger.getBoundingClientRect().top, MARGIN), innerHeight / 2);
  side.style.setProperty("--room", `${innerHeight - top - MARGIN}px`);
}

/** Scrolls the document until the mark lies as nearly level with its sentence as it can. */
export function bringLevel(mark) {
  fitColumn();
  const documents = parts()[3];
  const frame = documents.getBoundingClientRect();
  const lowest = frame.bottom - mark.getBoundingClientRect().height - 2 * MARGIN;
  const level = Math.max(Math.min(middle(document.querySelector(".sentence.lit")), lowest), frame.top + 5 * MARGIN);
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  documents.scrollBy({ top: middle(mark) - level, behavior: isCalm ? "instant" : "smooth" });
}

export function drawThread() {
  const [ledger, letter, , documents] = parts();
  if (!ledger) return;
  fitColumn();
  const [origin, from, to] = [ledger, letter, documents].map((part) => part.getBoundingClientRect());
  const sentence = ledger.querySelector(".sentence.lit");
  const levels = [...documents.querySelectorAll("mark.lit")]
    .filter((mark) => sentence?.getClientRects().length && mark.getClientRects().length)
    .map(middle)
    .filter((level) => level > to.top && level < to.bottom);
  const [x1, x2] = [from.right - origin.left - MARGIN, to.left - origin.left + MARGIN];
  const bend = (x1 + x2) / 2;
  const ends = levels.map((level) => [middle(sentence) - origin.top, level - origin.top]);
  const [line, knots] = ledger.querySelectorAll(".thread path");
  line.setAttribute("d", ends.map(([y1, y2]) => `M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${x2} ${y2}`).join(""));
  knots.setAttribute("d", ends.map(([y1, y2]) => `M${x1} ${y1}h0M${x2} ${y2}h0`).join(""));
}

addEventListener("scroll", drawThread, { capture: true, passive: true });
addEventListener("resize", drawThread);
