// Checks a pasted letter. Nothing is stored, so a reload checks the kept draft again.

import { attempt } from "./actions.js";
import { send } from "./api.js";
import { announceChange } from "./drafts.js";
import { on, parsed, show } from "./live.js";
import { reworded } from "./receipts.js";

const form = document.getElementById("check");
const result = document.getElementById("result");
const letter = form.elements.text;

async function check() {
  show(result, await parsed(await send(form)));
  history.replaceState(history.state, "", "#result");
}

async function checkAndShow() {
  await attempt(form, form.querySelector(".primary"), async () => {
    await check();
    result.focus({ preventScroll: true });
    result.scrollIntoView();
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  checkAndShow();
});
on("click", "[data-rewords]", (button) =>
  attempt(button, button, async () => {
    letter.value = reworded(button.dataset.rewords, button.value);
    announceChange(letter);
    await check();
  }),
);
on("performed", "#result form", () => attempt(form, result, check));

addEventListener("load", () => {
  const isExample = letter.defaultValue !== "";
  if (isExample) attempt(result, result, check);
  else if (location.hash === "#result" && letter.value) checkAndShow();
});
