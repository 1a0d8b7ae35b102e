// What the page remembers: in localStorage where it can, and otherwise until it is closed.

/** @type {PageData} */
const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");
const STORAGE_KEY = "quizsmith";
// Pages on one site share their attempts, but each has its own plan, notes and open question.
const PAGE_KEY = `${document.title}|${Object.keys(DATA.topics)}`;

/** @type {Saved} */
let saved = { format: 1, attempts: {}, pages: {} };
let isStored = true;

/** Take in what another tab has saved. What cannot be read is left alone. */
function load() {
  if (!isStored) return;
  try {
    const found = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null") ?? saved;
    if (found.format !== 1 || !found.attempts || !found.pages) throw new TypeError("another format");
    saved = found;
  } catch {
    isStored = false;
  }
}

/** @returns {PageState} */
const pageState = () => (saved.pages[PAGE_KEY] ??= { topics: null, exam: "", open: null, ticked: {}, notes: "" });

/** @param {(page: PageState) => void} change */
function update(change) {
  load();
  change(pageState());
  try {
    if (isStored) localStorage.setItem(STORAGE_KEY, JSON.stringify(saved));
  } catch {
    isStored = false;
  }
}

/** @param {string} id @returns {Promise<Variant[]>} */
function variantsOf(id) {
  const bytes = Uint8Array.from(atob(DATA.questions[id]), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
