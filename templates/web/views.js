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
