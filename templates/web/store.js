// What the page remembers: in localStorage where it can, and otherwise until it is closed.

/** @type {PageData} */
const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");
const STORAGE_KEY = "quizsmith";
// Pages on one site share a store, in which each has its own attempts, plan, notes and open question.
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
    if (found.postings && found.postings.format !== 1) throw new TypeError("another format");
    saved = found;
  } catch {
    isStored = false;
    warnIfUnsaved();
  }
}

function warnIfUnsaved() {
  if (isStored || document.querySelector(".unsaved")) return;
  const words = "Progress cannot be saved: this browser's storage is full, blocked or unreadable. What you do from here is lost when you close or reload the page.";
  document.querySelector("main")?.prepend(element("p", { class: "unsaved", role: "alert" }, words));
}

/** @returns {PageState} */
const pageState = () => (saved.pages[PAGE_KEY] ??= { topics: null, exam: "", open: null, ticked: {}, notes: "" });

const postings = () => (saved.postings ??= { format: 1, pages: {} }).pages;
/** @returns {Posting} */
const posting = (key = PAGE_KEY) => (postings()[key] ??= { address: "", shared: null, asked: null });

/** @param {(page: PageState) => void} change */
function update(change) {
  load();
  const before = saved.attempts[pageState().open?.attempt ?? ""]?.time;
  change(pageState());
  signOpenAttempt(before);
  try {
    if (isStored) localStorage.setItem(STORAGE_KEY, JSON.stringify(saved));
  } catch {
    isStored = false;
    warnIfUnsaved();
  }
}

/** If the open question has just been worked on, its attempt says where, and out of how many parts.
 * @param {number | undefined} before The attempt's time before the change. */
function signOpenAttempt(before) {
  const { open } = pageState();
  const attempt = open && saved.attempts[open.attempt];
  if (open && attempt && attempt.time !== before) Object.assign(attempt, { page: PAGE_KEY, parts: open.turns.length });
}

/** An attempt that names no page counts on each page that has its question, until that page starts over.
 * @param {Attempt} attempt */
const isOwn = (attempt) =>
  attempt.page ? attempt.page === PAGE_KEY : attempt.id in DATA.questions && attempt.time > (posting().startedOver ?? 0);

/** @param {string} text */
const linesOf = (text) => (text ? text.split("\n") : []);

/** `mine`, less the lines that were deleted in going from `base` to `theirs`.
 * @param {string} base @param {string} mine @param {string} theirs */
const keptLines = (base, mine, theirs) =>
  linesOf(mine).filter((line) => !line || !linesOf(base).includes(line) || linesOf(theirs).includes(line));

/** Two edits of `base` as one text.
 * @param {string} base @param {string} mine @param {string} theirs */
function mergeLines(base, mine, theirs) {
  if (mine === base) return theirs;
  const known = [...linesOf(base), ...linesOf(mine)];
  return [...keptLines(base, mine, theirs), ...linesOf(theirs).filter((line) => line && !known.includes(line))].join("\n");
}

/** Copy what has changed in `from` since `base`. With no base, fill only what is empty.
 * @param {Belongings} to @param {Belongings} from @param {Belongings | null} base */
function takeChanges(to, from, base) {
  to.notes = mergeLines(base?.notes ?? "", to.notes, from.notes);
  to.exam ||= base ? "" : from.exam;
  for (const [entry, on] of Object.entries(from.ticked)) {
    if (base ? on !== base.ticked[entry] : !(entry in to.ticked)) to.ticked[entry] = on;
  }
}

/** A page posted again with other topics or another title has another key, but the same crib and date.
 * @param {PageState} page */
function shareWithOtherPostings(page) {
  const address = location.pathname + location.search;
  const isNew = posting().address !== address;
  const newestFirst = Object.keys(saved.pages).filter((key) => key !== PAGE_KEY).reverse();
  const namesakes = newestFirst.filter((key) => key.slice(0, key.lastIndexOf("|")) === document.title);
  const others = newestFirst.filter((key) => posting(key).address === address || (namesakes.includes(key) && !posting(key).address));
  // A namesake at another address may be another course's page, so it is copied once and never changed.
  const source = others[0] ?? (posting().address ? undefined : namesakes[0]);
  const all = [PAGE_KEY, ...others];
  const redated = all.find((key) => saved.pages[key].exam !== (posting(key).shared ?? saved.pages[key]).exam);
  const newDate = redated === undefined ? null : saved.pages[redated].exam;
  if (isNew && source) takeChanges(page, saved.pages[source], null);
  for (const key of others) takeChanges(page, saved.pages[key], posting(key).shared);
  for (const attempt of Object.values(saved.attempts)) if (others.includes(attempt.page ?? "")) attempt.page = PAGE_KEY;
  for (const key of others) posting().startedOver = Math.max(posting().startedOver ?? 0, posting(key).startedOver ?? 0);
  for (const key of all) {
    const shared = { exam: newDate ?? (saved.pages[key].exam || page.exam), notes: page.notes, ticked: page.ticked };
    Object.assign(saved.pages[key], structuredClone(shared));
    Object.assign(posting(key), { address, shared: structuredClone(shared) });
  }
}
