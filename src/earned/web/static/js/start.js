// A pasted resume is stored first, so that one click goes from two texts to a letter.

import { attempt, perform } from "./actions.js";
import { Problem, request } from "./api.js";
import { forgetDraft } from "./drafts.js";

const form = document.getElementById("start");
const pasted = document.getElementById("resume-text");

async function start() {
  if (pasted.value.trim()) {
    const { id } = await (await request("POST", "/api/v1/resumes", { text: pasted.value })).json();
    form.elements.resume_id.value = id;
  }
  if (!form.elements.resume_id.value) throw new Problem("Add your resume first: drop in the file, or paste its text.");
  await perform(form);
  forgetDraft(pasted);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(form, event.submitter, start);
});
// A file or a stored resume, chosen after pasting, is the one that is meant.
form.addEventListener("change", ({ target }) => {
  if (!target.matches("#resume-file, #stored")) return;
  pasted.value = "";
  forgetDraft(pasted);
  if (target.id === "stored") location.replace(`/?resume=${target.value}`);
});
