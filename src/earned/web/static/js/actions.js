// Forms, buttons and file pickers that call the API. docs/web.md lists their attributes.

import { request, send } from "./api.js";
import { announceChange, settling } from "./drafts.js";
import { on, refresh } from "./live.js";
import { agrees, clearProblem, showProblem, toast } from "./messages.js";
import { inTurn, isSaving, saveNow } from "./saving.js";

/** Runs after what is being saved, with the button busy and any problem shown beside the source. */
export async function attempt(source, button, work) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  clearProblem(source);
  saveNow();
  try {
    await inTurn(work);
  } catch (problem) {
    showProblem(source, problem);
  } finally {
    button.ariaBusy = null;
  }
}

export async function perform(source, more) {
  const { then, show, fill, done, forgets } = source.dataset;
  const settle = settling(source);
  const reply = await (await send(source, more)).json().catch(() => ({}));
  settle();
  if (forgets) sessionStorage.clear();
  if (then === "reload") return location.reload();
  if (then?.startsWith("/")) return go(then.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(reply[name])));
  if (fill) {
    const field = document.getElementById(fill);
    field.value = reply.text;
    return announceChange(field);
  }
  const landing = source.parentElement.closest("[tabindex='-1']");
  source.reset?.();
  if (show) source.querySelector("output").replaceChildren(show === "*" ? listed(reply) : reply[show]);
  source.dispatchEvent(new Event("performed", { bubbles: true }));
  await refresh();
  if (document.activeElement === document.body) landing?.focus({ preventScroll: true });
  if (done) toast(done);
}

function listed(reply) {
  return Object.entries(reply).map((pair) => pair.join(": ")).join("\n");
}

function go(address) {
  if (address === location.pathname + location.search) location.reload();
  else location.assign(address);
}

async function act(source, button) {
  if (await agrees(source, button)) await attempt(source, button, () => perform(source));
}

/** Fetched here, so that the wait shows and a refusal is a sentence instead of a broken file. */
async function download(link) {
  const response = await request("GET", link.href);
  const file = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(await response.blob()),
    download: decodeURIComponent(response.headers.get("Content-Disposition").split("UTF-8''")[1]),
  });
  file.click();
  setTimeout(() => URL.revokeObjectURL(file.href), 60_000);
  await refresh();
}

on("submit", "form[data-api]", (form, event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  if (form.dataset.auto) saveNow();
  else act(form, event.submitter ?? form.querySelector("button"));
});
// Out of credits: the same request again, for the writer that costs nothing.
on("problem", "[data-api]", (source, { detail: { problem, box } }) => {
  if (problem.status !== 402) return;
  const button = document.getElementById("no-credits").content.firstElementChild.cloneNode(true);
  button.addEventListener("click", () => attempt(source, button, () => perform(source, { built_in: true })));
  box.append(button);
});
on("click", "button[data-api]", (button) => act(button, button));
on("change", "input[type=file][data-api]", async (picker) => {
  if (picker.files.length) await act(picker, picker.closest("label"));
  picker.value = "";
});
on("click", "a[download]", async (link, event) => {
  event.preventDefault();
  // What was just typed may be the reason to ask.
  await saveNow();
  if (await agrees(link)) attempt(link, link, () => download(link));
});
on("click", "a[href^='/']:not([download], [target])", async (link, event) => {
  if (!isSaving() || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await saveNow();
  location.assign(link.href);
});
