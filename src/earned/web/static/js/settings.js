// The server refuses online models with a statement of what they would be sent. Only then is there
// a box to tick, and it counts for those models alone.

import { on } from "./live.js";

const agreement = document.getElementById("agreement");

function withdraw() {
  agreement.hidden = true;
  agreement.querySelector("input").checked = false;
}

on("problem", "#choose-models", (_, { detail: { problem, box } }) => {
  if (!problem.message.includes("Agree to this")) return;
  box.remove();
  agreement.querySelector(".callout span:not(.badge)").textContent = problem.message;
  agreement.hidden = false;
});
on("input", "#choose-models textarea", withdraw);
on("performed", "#choose-models", withdraw);
