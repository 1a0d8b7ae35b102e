// The editor: its live preview, its rows, and keeping what was typed until it is saved.

const one = (selector) => document.querySelector(selector);
const editor = one("#editor");
const place = location.pathname + location.search;
const typed = () => new URLSearchParams(new FormData(editor));
const note = (className, textContent) =>
  Object.assign(document.createElement("p"), { className, textContent });
const fieldOf = ({ field }) => field && editor.querySelector(`[data-field="${CSS.escape(field)}"]`);

async function send(path, body = typed()) {
  try {
    const headers = { Accept: "application/json" };
    const reply = await fetch(`${editor.dataset.at}/${path}`, { method: "POST", body, headers });
    if (reply.headers.get("Content-Type").includes("json")) return await reply.json();
    return { [reply.ok ? "html" : "error"]: await reply.text() };
  } catch {
    return { error: "quizsmith did not answer. Is it still running? What you typed is still here." };
  }
}

// The check is slower than the preview, so checks take turns and only the newest is made.
let latest = 0;
let checking = Promise.resolve();
let pause;

async function preview() {
  const turn = ++latest;
  const said = await send(`preview?sample=${one("#sample").value}`);
  if (turn !== latest) return;
  one(".at-fault")?.classList.remove("at-fault");
  one("#preview").innerHTML = said.html ?? "";
  if (said.error) {
    if (one("#unsaved").hidden && editor.elements.source.value === "") {
      return one("#findings").replaceChildren(note("muted", "It appears here as you type."));
    }
    if (fieldOf(said)) fieldOf(said).classList.add("at-fault");
    return one("#findings").replaceChildren(note("notice", said.error));
  }
  one("#findings").replaceChildren(note("muted", "Checking…"));
  checking = checking.then(async () => {
    const found = turn === latest && (await send("check"));
    if (turn !== latest) return;
    if (found.error) one("#findings").replaceChildren(note("notice", found.error));
    else one("#findings").innerHTML = found.html;
  });
}

function changed() {
  latest++;
  clearTimeout(pause);
  pause = setTimeout(preview, 300);
  one("#unsaved").hidden = false;
  editor.querySelector(".error")?.remove();
  sessionStorage.setItem(place, typed());
}

function complain(said) {
  editor.querySelector(".error")?.remove();
  const error = Object.assign(note("error", said.error), { role: "alert" });
  (fieldOf(said) || one(".finish")).append(error);
  error.scrollIntoView({ block: "nearest" });
  if (fieldOf(said)) fieldOf(said).querySelector("input, textarea")?.focus();
}

async function redraw(path, body) {
  editor.inert = true;
  const said = await send(path, body);
  editor.inert = false;
  if (said.error) return complain(said);
  const page = new DOMParser().parseFromString(said.html, "text/html");
  editor.replaceChildren(...page.querySelector("#editor").childNodes);
  changed();
}

async function save(path) {
  if (editor.inert) return;
  editor.inert = true;
  const said = await send(path);
  if (said.error) {
    editor.inert = false;
    one(".finish button").focus();
    return complain(said);
  }
  sessionStorage.removeItem(place);
  location.replace(said.go);
}

const actions = {
  add(button) {
    const table = button.closest("fieldset");
    const row = table.querySelector("template").innerHTML.replaceAll("NEW", `new${Date.now()}`);
    table.querySelector("ol").insertAdjacentHTML("beforeend", row);
    table.querySelector("li:last-child .boxes input").focus();
    changed();
  },
  remove(button) {
    button.closest("fieldset").querySelector("[data-do=add]").focus();
    button.closest("li").remove();
    changed();
  },
  raise(button) {
    const row = button.closest("li");
    if (row.previousElementSibling) row.after(row.previousElementSibling);
    changed();
  },
  again() {
    one("#sample").stepUp();
    preview();
  },
  async switch() {
    await redraw("switch");
    if (!editor.contains(document.activeElement)) one("[data-do=switch]").focus();
  },
  copy: () => save("save?as_new"),
  discard() {
    if (!one("#unsaved").hidden && !confirm("Discard what you have typed since saving?")) return;
    sessionStorage.removeItem(place);
    location.reload();
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  if (button) actions[button.dataset.do](button);
});
editor.addEventListener("input", changed);
editor.addEventListener("submit", (event) => {
  event.preventDefault();
  save("save");
});
one("#sample").addEventListener("input", preview);

const kept = sessionStorage.getItem(place);
if (kept) redraw("restore", new URLSearchParams(kept));
else preview();
