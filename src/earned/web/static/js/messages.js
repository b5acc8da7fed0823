// What the page says back: a problem beside its cause, a passing note, or a question.

let fading;

export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => element.replaceChildren(), 5000);
}

function placeOf(source) {
  return source.closest("[data-problems], form") ?? source.parentElement;
}

export function clearProblem(source) {
  placeOf(source)?.querySelector(":scope > .problem")?.remove();
}

export function showProblem(source, problem) {
  clearProblem(source);
  if (!source.isConnected) return toast(problem.message);
  const box = document.getElementById("problem").content.firstElementChild.cloneNode(true);
  box.querySelector(".callout span:not(.badge)").textContent = problem.message;
  placeOf(source).append(box);
  box.scrollIntoView({ block: "nearest" });
  source.dispatchEvent(new CustomEvent("problem", { bubbles: true, detail: { problem, box } }));
}

/** True at once, unless the element has a question to ask first. */
export async function agrees(source, button = source) {
  const { confirm: question, agreement = button.textContent } = source.dataset;
  if (!question) return true;
  const dialog = document.getElementById("confirm");
  dialog.querySelector("p").textContent = question;
  dialog.querySelector("[value=yes]").textContent = agreement;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
