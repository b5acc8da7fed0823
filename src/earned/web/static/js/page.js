// What every page does.

import "./actions.js";
import { request } from "./api.js";
import { restoreDrafts } from "./drafts.js";
import { on, parsed, show, whenDrawn } from "./live.js";
import { agrees, showProblem, toast } from "./messages.js";

async function watchReadiness(banner) {
  const readiness = await request("GET", "/api/v1/status").then((reply) => reply.json(), () => null);
  if (readiness?.state === "ready") return banner.remove();
  if (readiness) banner.querySelector(".callout span:not(.badge)").textContent = readiness.message;
  if (readiness?.state !== "unavailable") setTimeout(watchReadiness, 2000, banner);
}

on("dragenter", ".drop", (zone) => zone.classList.add("over"));
for (const type of ["dragleave", "drop"]) on(type, ".drop", (zone) => zone.classList.remove("over"));
// A file dropped beside its target would otherwise replace the page.
for (const type of ["dragover", "drop"]) {
  on(type, "html", (_, event) => {
    if (event.dataTransfer.types.includes("Files") && event.target.type !== "file") event.preventDefault();
  });
}

on("drop", "textarea[id]", (field, { dataTransfer: { files } }) => {
  const picker = document.querySelector(`[data-fill="${field.id}"]`);
  if (!picker || !files.length) return;
  picker.files = files;
  picker.dispatchEvent(new Event("change", { bubbles: true }));
});

on("keydown", "textarea[data-one-line]", (field, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  field.dispatchEvent(new Event("change", { bubbles: true }));
});

on("click", "a[data-opens]", (link, event) => {
  event.preventDefault();
  const fold = document.getElementById(link.dataset.opens);
  fold.open = true;
  (fold.querySelector("textarea") ?? fold.querySelector("summary")).focus({ preventScroll: true });
  fold.scrollIntoView({ block: "center" });
});

on("click", "[data-loads]:not([open]) > summary", ({ parentElement: fold }) => {
  const content = fold.lastElementChild;
  request("GET", fold.dataset.loads).then(parsed).then((page) => show(content, page), (problem) => showProblem(fold, problem));
});

on("click", "[data-presses]", ({ dataset }) => document.querySelectorAll(dataset.presses).forEach((button) => button.click()));

on("click", "[data-copies]", async (button) => {
  if (!(await agrees(button))) return;
  navigator.clipboard.writeText(button.dataset.copies).then(() => "Copied.", () => "Select the text, then copy it.").then(toast);
});

/** A picture cannot say why it failed, so the same address is asked again in words. */
function explain(picture) {
  request("GET", picture.src).catch((problem) => showProblem(picture, problem));
}

document.addEventListener("error", ({ target }) => target.matches?.(".picture img") && explain(target), true);
for (const picture of document.querySelectorAll(".picture img")) if (picture.complete && !picture.naturalWidth) explain(picture);

// The server does not know the reader's time zone.
whenDrawn(() => {
  for (const time of document.querySelectorAll("time[data-shows]")) {
    const timeStyle = time.dataset.shows === "time" ? "short" : undefined;
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: "medium", timeStyle });
  }
});

// A page brought back from memory shows the application as it was then.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// By now every page's own module is listening too.
addEventListener("DOMContentLoaded", restoreDrafts);

const banner = document.getElementById("loading-models");
if (banner) watchReadiness(banner);
