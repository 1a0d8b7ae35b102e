// The plan, progress and crib tabs.

/** @param {string} title @param {(Node | string | false)[]} children */
const card = (title, ...children) => element("section", { class: "card" }, element("h2", { tabindex: -1 }, title), ...children);

function planView() {
  const summary = element("p", { role: "status", class: "note" });
  const start = button("Start practising", () => (update((page) => (page.topics = chosenTopics())), show("practise")), { class: "primary" });
  const refresh = () => {
    const { target, days, unseen, pressing } = todaysPlan();
    const when = days === Infinity ? "" : days ? `${counted(days, "day")} to go. ` : "The exam is today. ";
    start.disabled = !chosenTopics().length;
    summary.textContent = start.disabled
      ? "Pick at least one topic."
      : `${when}${unseen} not yet seen, and ${pressing} weak or due. Aim for ${counted(target, "question")} today.`;
  };
  /** @param {string[]} topics */
  const pick = (topics) => {
    update((page) => (page.topics = topics));
    Object.keys(DATA.topics).forEach((name, index) => (list.querySelectorAll("input")[index].checked = topics.includes(name)));
    refresh();
  };
  const boxes = Object.entries(DATA.topics).map(([name, title]) =>
    tickBox(title, chosenTopics().includes(name), (on) => (load(), pick([...chosenTopics().filter((t) => t !== name), ...(on ? [name] : [])]))),
  );
  const all = element("div", { class: "actions" }, button("All", () => pick(Object.keys(DATA.topics))), button("None", () => pick([])));
  const list = element("fieldset", { class: "topics" }, element("legend", {}, "Topics"), ...boxes, boxes.length > 2 && all);
  const date = element("input", { type: "date", value: pageState().exam });
  date.addEventListener("change", () => (update((page) => (page.exam = date.value)), refresh()));
  refresh();
  const field = element("label", { class: "field" }, "Exam date (optional)", date);
  return [card("Your plan", field, summary, element("div", { class: "actions" }, start), list)];
}

function progressView() {
  const known = standings();
  const rows = Object.entries(DATA.topics).map(([name, title]) => {
    const ids = questionsIn([name]);
    const mastery = average(ids.map((id) => known.get(id)?.mastery ?? 0));
    const weak = ids.filter((id) => known.get(id)?.isWeak).length;
    const detail = `${ids.filter((id) => known.has(id)).length} of ${ids.length} seen${weak ? `, ${weak} weak` : ""}`;
    const figure = element("span", {}, `${Math.round(100 * mastery)}%`);
    return element("li", {}, element("b", {}, title), figure, bar(mastery, title), element("small", {}, detail));
  });
  /** @type {Map<string, number>} */
  const counts = new Map();
  const attempts = attemptsInOrder().filter((attempt) => attempt.id in DATA.questions);
  for (const { id, mistakes } of attempts) {
    for (const name of Object.values(mistakes).map((text) => `${DATA.topics[topicOf(id)]}: ${text}`)) {
      counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  const habits = [...counts].sort((a, b) => b[1] - a[1]).slice(0, 5).map(([name, n]) => element("li", {}, `${name} (${n}×)`));
  const scores = attempts.flatMap((attempt) => Object.values(attempt.scores));
  const total = element("p", {}, `${scores.filter(Boolean).length} of ${counted(scores.length, "part")} right.`);
  return [
    card("Progress", total, element("ul", { class: "mastery" }, ...rows)),
    ...(habits.length ? [card("Your commonest mistakes", element("ul", {}, ...habits))] : []),
  ];
}

function cribView() {
  const known = standings();
  const weakTopics = new Set([...known].filter(([, standing]) => standing.isWeak).map(([id]) => topicOf(id)));
  /** @param {PageData["crib"][number]} entry */
  const isTicked = (entry) =>
    pageState().ticked[`${entry.topic}|${entry.title}`] ?? entry.questions.some((id) => weakTopics.has(topicOf(id)));
  const sheet = element("div", { class: "sheet" });
  const refresh = () => {
    const entries = DATA.crib.filter(isTicked).map((entry) => markup(entry.html, "entry"));
    const { notes } = pageState();
    const own = notes ? [element("div", { class: "entry" }, element("h4", {}, "My notes"), element("p", { class: "own" }, notes))] : [];
    sheet.replaceChildren(...own, ...entries);
    print.disabled = !sheet.childElementCount;
    fitWide(sheet);
  };
  const groups = [...new Set(DATA.crib.map((entry) => entry.topic))].map((topic) => {
    const entries = DATA.crib.filter((entry) => entry.topic === topic);
    const boxes = entries.map((entry) =>
      tickBox(entry.title, isTicked(entry), (on) => (update((page) => (page.ticked[`${topic}|${entry.title}`] = on)), refresh())),
    );
    return element("details", { open: entries.some(isTicked) }, element("summary", {}, topic), ...boxes);
  });
  const notes = element("textarea", { rows: 3 }, pageState().notes);
  let base = notes.value;
  /** Another tab may have changed the lines since this one showed them.
   * @param {PageState} page */
  const keepNotes = (page) => {
    const caret = keptLines(base, notes.value.slice(0, notes.selectionEnd), page.notes).join("\n").length;
    base = page.notes = mergeLines(base, notes.value, page.notes);
    if (notes.value === base) return;
    notes.value = base;
    notes.setSelectionRange(caret, caret);
  };
  notes.addEventListener("input", () => (update(keepNotes), refresh()));
  const print = button("Print", () => window.print(), { class: "primary" });
  refresh();
  const intro = element("p", {}, "Tick what you want on your sheet. Your weak topics are ticked already.");
  const own = element("label", { class: "field" }, "Your own lines", notes);
  return [
    card("Crib sheet", intro, ...groups, own, element("div", { class: "actions" }, print)),
    element("section", { class: "card printed" }, element("h3", {}, "Your sheet"), sheet),
  ];
}
