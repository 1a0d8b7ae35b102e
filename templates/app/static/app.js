// Keys, forms that save in place, and the rule that only what was seen is confirmed.

const LOOK_MS = 600;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const isTyping = (node) => node.matches("select, textarea, input:not([type=checkbox])");

// An answer is seen once its picture has loaded and it has stood in view for a moment.
const seen = new WeakSet();
const inViewSince = new WeakMap();
const wall = document.querySelector("#confirm");
const shown = () => all("[form=confirm][name=shown]");
let drawnAt = performance.now();
let hasLooked = false;

function look() {
  const now = performance.now();
  const isCovered = document.hidden || document.querySelector(":popover-open");
  if (isCovered) drawnAt = now;
  const top = document.querySelector(".bar").getBoundingClientRect().bottom;
  const bottom = document.querySelector(".keys").getBoundingClientRect().top;
  const isLoaded = (node) => all("img", node).every((img) => img.complete && img.naturalWidth);
  let isSettling = false;
  for (const field of shown()) {
    const card = field.closest(".card");
    const ink = card.querySelector(".ink").getBoundingClientRect();
    const readings = card.querySelector(".readings")?.getBoundingClientRect() ?? ink;
    const isInView = !isCovered && ink.top >= top && readings.bottom <= bottom;
    if (!isInView || !isLoaded(card)) inViewSince.delete(card);
    else if (!inViewSince.has(card)) inViewSince.set(card, now);
    else if (now - inViewSince.get(card) >= LOOK_MS) seen.add(card);
    field.disabled = !seen.has(card);
    isSettling ||= isInView && field.disabled && !all("img", card).some(hasFailed);
  }
  if (!all("[data-looked-at]").every(isLoaded)) drawnAt = now;
  hasLooked = !isSettling && now - drawnAt >= LOOK_MS;
  document.querySelector("[data-key=Enter]").ariaDisabled = String(!hasLooked);
  if (wall) {
    const count = shown().filter((field) => !field.disabled).length;
    const some = count < shown().length ? `${count} of ${shown().length}` : count;
    const label = shown().length ? `Confirm ${some} seen` : "Go on";
    const span = wall.querySelector("span");
    if (span.textContent !== label) span.textContent = label;
  }
}

const hasFailed = (img) => img.complete && !img.naturalWidth;

export function complain(form, message) {
  const error = Object.assign(document.createElement("p"), { className: "error", role: "alert" });
  error.textContent = message;
  (form.closest("[data-stays]") ?? form).append(error);
}

async function redraw(place, address) {
  const text = await (await fetch(address)).text();
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const live of all("[data-live]")) live.replaceWith(page.getElementById(live.id) ?? live);
  const fresh = page.getElementById(place.id);
  if (!fresh) return;
  place.dataset.state = fresh.dataset.state;
  if (!place.matches(".card")) return;
  // The card keeps its place on the wall, and the wall's confirmation leaves it alone.
  const hadFocus = place.contains(document.activeElement);
  fresh.querySelector("[name=shown]")?.remove();
  fresh.querySelector(".ink").replaceWith(place.querySelector(".ink"));
  place.replaceChildren(...fresh.childNodes);
  place.classList.add("decided");
  if (hadFocus) place.focus();
}

// Forms go in turn, so that undo and the server see them in the order that they were made.
let sending = Promise.resolve();
let isLeaving = false;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const place = form.closest("[data-stays]");
  if (isLeaving || ("needsALook" in form.dataset && !hasLooked)) return;
  const address = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const body = new FormData(form, event.submitter);
  // Even if the correction is refused, the reading that the marker doubted is not confirmed.
  place?.querySelector("[name=shown]")?.remove();
  isLeaving = !place;
  for (const error of all(".error", place ?? form)) error.remove();
  (place ?? form).ariaBusy = "true";
  sending = sending.then(async () => {
    try {
      const headers = { Accept: "application/json" };
      const reply = await fetch(address, { method: "POST", body, headers });
      const said = reply.status === 403 ? { error: await reply.text() } : await reply.json();
      if (said.error) complain(form, said.error);
      else if (!place) return go(said.go);
      else {
        for (const field of all("input", form)) field.defaultValue = body.get(field.name);
        await redraw(place, said.go);
      }
    } catch {
      complain(form, "This may not be saved: quizsmith did not answer. Is it still running?");
    }
    if (!place) isLeaving = false;
    (place ?? form).ariaBusy = null;
  });
});

function go(address) {
  const isHere = new URL(address, location).href === location.href.split("#")[0];
  if (isHere && !wall) location.reload();
  else location.assign(address);
}

document.addEventListener("change", ({ target }) => {
  if (target.closest(".grid")) target.form.requestSubmit();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-stays] input")) target.select();
});

function moveOnWall(card, key) {
  const cards = all(".card");
  if (!card) return cards[0]?.focus();
  const step = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
  if (key === "ArrowRight" || key === "ArrowLeft") return cards[cards.indexOf(card) + step]?.focus();
  const from = card.getBoundingClientRect();
  const distance = ({ x, y }) => 10 * Math.abs(y - from.y) + Math.abs(x - from.x);
  cards
    .map((other) => [other, other.getBoundingClientRect()])
    .filter(([, box]) => (box.y - from.y) * step > from.height / 2)
    .sort(([, a], [, b]) => distance(a) - distance(b))[0]?.[0]
    .focus();
}

function moveInGrid(cell, key) {
  const row = cell.parentElement;
  const next = {
    Enter: cell.nextElementSibling ?? row.nextElementSibling?.cells[1],
    ArrowDown: row.nextElementSibling?.cells[cell.cellIndex],
    ArrowUp: row.previousElementSibling?.cells[cell.cellIndex],
  }[key];
  if (next) next.querySelector("input").focus();
  else cell.querySelector("input").blur();
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const card = target.closest(".card");
  if (key === "Enter" && event.repeat) return event.preventDefault();
  if (target.closest(".grid td") && ["Enter", "ArrowUp", "ArrowDown"].includes(key)) {
    event.preventDefault();
    return moveInGrid(target.closest("td"), key);
  }
  if (isTyping(target)) {
    if (key !== "Escape") return;
    if (target.closest("[data-stays]")) target.form.reset();
    return card ? card.focus() : target.blur();
  }
  if (wall && key.startsWith("Arrow")) {
    event.preventDefault();
    return moveOnWall(card, key);
  }
  if (event.repeat || (key === "Enter" && target.matches("a, button, summary"))) return;
  if (card && /^[\d.,-]$/.test(key)) return card.querySelector("[data-key=e]")?.focus();
  const controls = all("[data-key]").filter((control) => control.dataset.key === key);
  const control = controls.find((one) => [card, null].includes(one.closest(".card")));
  if (!control) return;
  event.preventDefault();
  if (!isTyping(control)) return control.click();
  control.focus();
  control.select();
});

// A correction that was typed is saved on leaving its box, so the old reading is never confirmed.
document.addEventListener("focusout", ({ target }) => {
  const isEdited = target.matches(".card input") && target.value !== target.defaultValue;
  if (isEdited && !target.closest(".card").ariaBusy) target.form.requestSubmit();
});

addEventListener("pageshow", (event) => event.persisted && location.reload());
if (document.querySelector("[data-needs-a-look]")) {
  look();
  setInterval(look, 50);
}
const answerBox = document.querySelector("[data-scroll-to]");
if (answerBox) addEventListener("load", () => answerBox.scrollIntoView({ block: "center" }));
