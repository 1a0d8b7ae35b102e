// The plan and progress tabs.

/** @param {string} title @param {(Node | string | false)[]} children */
const card = (title, ...children) => element("section", { class: "card" }, element("h2", { tabindex: -1 }, title), ...children);

function planView() {
  const summary = element("p", { role: "status", class: "note" });
  const start = button("Start practising", () => (update((page) => (page.topics = chosenTopics())), show("practise")), { class: "primary" });
  const refresh = () => {
    const { target, days, unseen, pressing, isTimeShort } = todaysPlan();
    const passed = pageState().exam ? "That exam date has passed. Give the next one, or clear it. " : "";
    const advice = isTimeShort ? " Time is short for all of it, so tick the topics that matter most." : "";
    const when = days === Infinity ? passed : days ? `${counted(days, "day")} to go. ` : "The exam is today. ";
    start.disabled = !chosenTopics().length;
    summary.textContent = start.disabled
      ? "Pick at least one topic."
      : `${when}${unseen} not yet seen, and ${pressing} weak or due. Aim for ${counted(target, "question")} today.${advice}`;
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
  const about = `There ${Object.keys(DATA.questions).length === 1 ? "is" : "are"} ${counted(Object.keys(DATA.questions).length, "question")} here. Each answer is marked at once, with hints and the full working, and what you miss comes back. Nothing is sent to anyone.`;
  const how = "Press Start practising, or first give your exam date and tick your topics below.";
  return [
    card("Practise for your exam", element("p", {}, about), element("p", {}, how), element("div", { class: "actions" }, start)),
    card("Your plan", field, summary, list),
  ];
}

function progressView() {
  const known = standings();
  const rows = Object.entries(DATA.topics).map(([name, title]) => {
    const ids = questionsIn([name]);
    const mastery = average(ids.map((id) => known.get(id)?.mastery ?? 0));
    const weak = ids.filter((id) => known.get(id)?.isWeak).length;
    const detail = `${ids.filter((id) => known.has(id)).length} of ${ids.length} seen${weak ? `, ${weak} weak` : ""}`;
    const figure = element("span", {}, element("span", { class: "readiness" }, readiness(ids, known)), ` ${Math.round(100 * mastery)}%`);
    return element("li", {}, element("b", {}, title), figure, bar(mastery, title), element("small", {}, detail));
  });
  /** @type {Map<string, number>} */
  const counts = new Map();
  const attempts = attemptsInOrder();
  for (const { id, mistakes } of attempts) {
    for (const name of Object.values(mistakes).map((text) => `${DATA.topics[topicOf(id)]}: ${text}`)) {
      counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  const habits = [...counts].sort((a, b) => b[1] - a[1]).slice(0, 5).map(([name, n]) => element("li", {}, `${name} (${n}×)`));
  const scores = attempts.flatMap((attempt) => Object.values(attempt.scores));
  const tried = attempts.filter((attempt) => Object.keys(attempt.scores).length);
  const skipped = tried.reduce((sum, { parts, scores }) => sum + Math.max(0, (parts ?? 0) - Object.keys(scores).length), 0);
  const tally = `${scores.filter(Boolean).length} of ${counted(scores.length, "part")} right${skipped ? `, and ${skipped} not answered` : ""}.`;
  const total = element("p", {}, scores.length ? tally : "Nothing answered yet.", " A topic is ready once you have tried all its questions and got them right.");
  return [
    card("Progress", total, element("ul", { class: "mastery" }, ...rows)),
    ...(habits.length ? [card("Your commonest mistakes", element("ul", {}, ...habits))] : []),
    keepingCard(),
  ];
}
