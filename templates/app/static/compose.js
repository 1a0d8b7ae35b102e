// Saves each change to an exam in turn, and keeps its totals and sample pages up to date.

import { complain } from "./app.js";

const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const sample = one("#sample");
const headers = { Accept: "application/json" };
let revision = one("#editor").dataset.revision;
let sending = Promise.resolve();
let waiting = 0;
let sampled;

async function showSample() {
  if (sample.ariaBusy || sampled === revision) return;
  sample.ariaBusy = "true";
  sampled = revision;
  try {
    const reply = await fetch(sample.dataset.from, { headers });
    if (reply.ok) sample.innerHTML = await reply.text();
    else sample.textContent = (await reply.json()).error;
  } catch {
    sample.textContent = "The pages could not be shown. Reload to try again.";
  }
  sample.ariaBusy = null;
  showSample();
}

const nameOf = (control) => control.ariaLabel ?? (control.name || control.textContent);

async function redraw(isWhole) {
  const text = await (await fetch(location.pathname)).text();
  const page = new DOMParser().parseFromString(text, "text/html");
  // Someone else's edit came just after ours, so the forms here are out of date.
  if (page.querySelector("#editor")?.dataset.revision !== revision) return location.reload();
  const focused = document.activeElement;
  for (const part of all(`[data-live]${isWhole ? ", #editor" : ""}`)) {
    const fresh = page.getElementById(part.id);
    if (part.id === "editor" || !part.isEqualNode(fresh)) part.replaceWith(fresh);
  }
  one(".messages").replaceChildren(...page.querySelector(".messages").children);
  if (focused.isConnected) return;
  const controls = all("button:enabled, input, select, textarea");
  (controls.find((it) => nameOf(it) === nameOf(focused)) ?? one("#undo button"))?.focus();
}

async function send(form, body) {
  for (const error of all(".error", form)) error.remove();
  body.set("revision", revision);
  try {
    const reply = await fetch(form.getAttribute("action"), { method: "POST", body, headers });
    const said = reply.status === 403 ? { error: await reply.text() } : await reply.json();
    if (said.error) complain(form, said.error);
    else {
      revision = new URL(said.go, location).searchParams.get("saved");
      await redraw(!("saves" in form.dataset));
      showSample();
    }
  } catch {
    complain(form, "This may not be saved: quizsmith did not answer. Is it still running?");
  }
}

function queue(form, submitter) {
  const body = new FormData(form, submitter);
  waiting += 1;
  one("#saving").textContent = "Saving…";
  sending = sending.then(async () => {
    // A second click on a row that has just moved or gone must not reach its neighbour.
    if (form.isConnected) await send(form, body);
    waiting -= 1;
    if (waiting) return;
    one("#saving").textContent = one("form .error") ? "A change is not saved." : "Saved.";
  });
}

addEventListener("submit", (event) => {
  event.preventDefault();
  queue(event.target, event.submitter);
}, { capture: true });

addEventListener("change", ({ target }) => {
  if (target.matches("[data-saves] *, [data-sends]")) queue(target.form);
});

// A link waits for what was just typed, and stays if that is refused.
addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !waiting) return;
  event.preventDefault();
  await sending;
  if (!one("form .error")) location.assign(link.href);
});

addEventListener("beforeunload", (event) => {
  document.activeElement.blur();
  if (waiting) event.preventDefault();
});

showSample();
