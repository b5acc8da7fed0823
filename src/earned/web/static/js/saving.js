// Fields that save themselves: `data-auto="input"` as they are typed in, `"change"` on leaving.

import { send } from "./api.js";
import { settling } from "./drafts.js";
import { on, refresh } from "./live.js";
import { clearProblem, showProblem } from "./messages.js";

const PAUSE = 500;
const RETRY = 2000;

const waiting = new Map();
let queue = Promise.resolve();
let underWay = 0;

/** One change at a time, since each sends the revision that the one before it made. */
export function inTurn(change) {
  underWay += 1;
  const result = queue.then(change).finally(() => (underWay -= 1));
  queue = result.catch(() => {});
  return result;
}

export function isSaving() {
  return waiting.size + underWay > 0;
}

export function saveNow() {
  for (const { start } of [...waiting.values()]) start();
  return queue;
}

export function saveSoon(source, delay, isRetry = false) {
  clearTimeout(waiting.get(source)?.timer);
  const start = () => {
    clearTimeout(waiting.get(source).timer);
    waiting.delete(source);
    inTurn(() => save(source, isRetry));
  };
  isRetry ||= waiting.get(source)?.isRetry;
  waiting.set(source, { start, isRetry, timer: setTimeout(start, delay) });
  if (!isRetry) say(source, "Saving…");
}

async function save(source, isRetry) {
  try {
    // The last try may have been stored though its reply was lost, which leaves our revision old.
    if (isRetry) await refresh();
    const settle = settling(source);
    await send(source);
    settle();
    clearProblem(source);
    await refresh();
    if (!waiting.has(source)) say(source, "Saved");
  } catch (problem) {
    say(source, problem.isPassing ? "Not saved yet. Trying again…" : "Not saved", true);
    if (problem.isPassing) saveSoon(source, RETRY, true);
    else showProblem(source, problem);
  }
}

function say(source, text, hasFailed = false) {
  const status = source.closest(":has(.saved)")?.querySelector(".saved");
  status?.replaceChildren(text);
  status?.classList.toggle("behind", text !== "Saved");
  status?.classList.toggle("failed", hasFailed);
}

on("input", "[data-auto=input]", (source) => saveSoon(source, PAUSE));
on("change", "[data-auto=change]", (source) => saveSoon(source, 0));
