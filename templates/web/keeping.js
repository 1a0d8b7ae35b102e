// Saves progress to a file, loads it on another device, and starts over.

const FILE_KIND = "quizsmith progress";

/** A button that asks, in the place `where`, before it acts.
 * @param {string} label @param {HTMLElement} where @param {() => string} question @param {string} yes @param {() => void} action */
function askingButton(label, where, question, yes, action) {
  const made = button(label, () => ask(where, question(), yes, action, made));
  return made;
}

/** @param {HTMLElement} where @param {string} question @param {string} yes @param {() => void} action @param {HTMLElement} opener */
function ask(where, question, yes, action, opener) {
  const cancel = button("Cancel", () => (where.replaceChildren(), opener.focus()));
  const actions = element("div", { class: "actions" }, button(yes, action), cancel);
  where.replaceChildren(element("div", { class: "note asking", role: "group", "aria-label": question }, element("p", {}, question), actions));
  cancel.focus();
}

/** This page's attempts, by the names that they have on every device. */
const ownAttempts = () =>
  new Map(Object.entries(saved.attempts).filter(([, attempt]) => isOwn(attempt)).map(([key, attempt]) => [key.split("|")[0], attempt]));

function saveProgressFile() {
  load();
  const { exam, notes, ticked, topics, crib } = pageState();
  /** @type {ProgressFile} */
  const file = { kind: FILE_KIND, format: 1, title: document.title, exam, notes, ticked, topics, crib, attempts: Object.fromEntries(ownAttempts()) };
  const href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/json" }));
  element("a", { href, download: `${document.title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}-progress.json` }).click();
}

/** Why this is no file of progress that can be loaded, or "".
 * @param {any} file */
function faultInProgressFile(file) {
  if (file?.kind !== FILE_KIND) return "That is not a whole file of progress. Choose one that “Save to a file” made.";
  if (file.format > 1) return "A newer page saved that file. Load it on the newest posting of this page.";
  /** @param {any} table @param {(value: any) => boolean} isSound */
  const holds = (table, isSound) =>
    table instanceof Object && !Array.isArray(table) && Object.entries(table).every(([key, value]) => !(key in {}) && isSound(value));
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  /** @param {any} a */
  const isAttempt = (a) =>
    isText(a?.id) && !(a.id in {}) && Number.isFinite(a.time) && holds(a.mistakes, isText) &&
    holds(a.scores, (score) => Number.isFinite(score) && score >= 0 && score <= 1) &&
    (a.parts === undefined || (Number.isInteger(a.parts) && a.parts <= LETTERS.length));
  /** @param {any} crib */
  const isCrib = (crib) => crib?.format === 1 && Array.isArray(crib.order) && crib.order.every(isText) && [null, "letter", "a4"].includes(crib.paper);
  const isSound =
    (file.crib === undefined || isCrib(file.crib)) &&
    file.format === 1 && [file.title, file.exam, file.notes].every(isText) && /^(\d{4,}-\d\d-\d\d)?$/.test(file.exam) &&
    (file.topics === null || (Array.isArray(file.topics) && file.topics.every(isText))) &&
    holds(file.ticked, (on) => typeof on === "boolean") && holds(file.attempts, isAttempt);
  return isSound ? "" : "That file is damaged. Save it again on the other device.";
}

/** Adds to what is here. Of two copies of one attempt, the later stands. Gives how many were new.
 * @param {ProgressFile} file */
function mergeProgress(file) {
  let added = 0;
  update((page) => {
    const own = ownAttempts();
    for (const [key, { id, time, scores, mistakes, parts }] of Object.entries(file.attempts)) {
      const here = own.get(key);
      if (!here) {
        saved.attempts[key in saved.attempts ? `${key}|${PAGE_KEY}` : key] = { id, time, scores, mistakes, parts, page: PAGE_KEY };
        added += 1;
      } else if (time > here.time) {
        Object.assign(here, { time, scores: { ...here.scores, ...scores }, mistakes: { ...here.mistakes, ...mistakes } });
      } else {
        Object.assign(here, { scores: { ...scores, ...here.scores }, mistakes: { ...mistakes, ...here.mistakes } });
      }
    }
    takeChanges(page, file, null);
    page.topics ??= file.topics;
    page.crib ??= file.crib;
  });
  return added;
}

function startOver() {
  update((page) => {
    for (const [key, attempt] of Object.entries(saved.attempts)) if (attempt.page === PAGE_KEY) delete saved.attempts[key];
    Object.assign(posting(), { startedOver: Date.now(), mock: null });
    page.open = page.topics = null;
  });
  show("plan");
}

function keepingCard() {
  const said = element("div", { class: "keeping-said", "aria-live": "polite", tabindex: -1 });
  const chooser = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  const choose = button("Load a file", () => chooser.click());
  /** @param {string} look @param {string} words */
  const say = (look, words) => {
    const place = /** @type {HTMLElement | null} */ (document.querySelector(".keeping-said"));
    place?.replaceChildren(element("p", { class: `verdict ${look}` }, words));
    place?.focus();
  };
  chooser.addEventListener("change", async () => {
    const file = await chooser.files?.[0]?.text().then(JSON.parse).catch(() => null);
    chooser.value = "";
    const fault = faultInProgressFile(file);
    if (fault) return say("wrong", `${fault} Nothing here has changed.`);
    const merge = async () => {
      const added = mergeProgress(file);
      await show("progress");
      say("right", `Loaded: ${counted(added, "new attempt")}, added to what was here.`);
    };
    if (file.title === document.title) merge();
    else ask(said, `That file is from another page, “${file.title}”. Count its answers here?`, "Yes, load it", merge, choose);
  });
  const warning = () => "Erase your answers and mock exam on this page? Your crib sheet and exam date stay. This cannot be undone, unless you save a file first.";
  const erase = askingButton("Start over", said, warning, "Yes, erase them", startOver);
  const about = element("p", {}, "Your progress is kept in this browser only. To take it to another device, save it here and load it there.");
  return card("Keep your progress", about, element("div", { class: "actions" }, button("Save to a file", saveProgressFile), choose, erase), chooser, said);
}
