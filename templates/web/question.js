// One question: its parts in turn, the feedback on each, and then its working.

const HELPED = 0.6;

/** @param {Verdict | null} verdict */
const earnsMarks = (verdict) => verdict?.outcome === "right" || verdict?.outcome === "follow-through";

/** @param {Variant} variant */
const wordingOf = (variant) => JSON.stringify(variant.parts.map((part) => [part.prompt, part.items, part.choices, part.answer]));

/** The page may have been posted again with other numbers or items, since the question was opened.
 * @param {OpenQuestion} open @param {Variant | undefined} variant */
function isStillAsked(open, variant) {
  if (variant?.stem !== open.stem || variant.parts.length !== open.turns.length) return false;
  const { asked } = posting();
  if (asked?.attempt === open.attempt) return asked.wording === wordingOf(variant);
  // With only the stem stored, it must hold the question's numbers: a concept question's is always the same.
  return variant.steps.length > 0 && /\d/.test(markup(variant.stem).textContent ?? "");
}

/** The question that is open, or else the next in the plan with numbers not yet seen. */
async function openQuestion() {
  const kept = pageState().open;
  const isKept = !!kept && kept.id in DATA.questions && chosenTopics().includes(topicOf(kept.id));
  const id = isKept ? kept.id : nextQuestion();
  const variants = await variantsOf(id);
  if (isKept && isStillAsked(kept, variants[kept.variant])) return { open: kept, variant: variants[kept.variant] };
  const index = attemptsInOrder().filter((attempt) => attempt.id === id).length % variants.length;
  const blank = { typed: "", tries: 0, hints: 0, verdict: null, mistake: null, answer: null, revealed: false, done: false };
  const variant = variants[index];
  const turns = variant.parts.map(() => ({ ...blank }));
  const open = { id, variant: index, stem: variant.stem, attempt: `${Date.now()}-${Math.random()}`, turns };
  update((page) => {
    page.open = open;
    posting().asked = { attempt: open.attempt, wording: wordingOf(variant) };
  });
  return { open, variant };
}

async function practiseView() {
  const { open, variant } = await openQuestion();
  const today = element("div", { class: "today" });
  const card = element("section", { class: "card" }, element("h2", { tabindex: -1 }, DATA.topics[topicOf(open.id)]), markup(variant.stem));
  const showToday = () => {
    const { done, target } = todaysPlan();
    const text = done >= target ? `Today's plan is done: ${counted(done, "question")}.` : `Today: ${done} of ${target}`;
    today.replaceChildren(element("span", {}, text), bar(done / target, "Today's plan"));
  };
  /** @param {number} index @param {boolean} takesFocus */
  const showFrom = (index, takesFocus) => {
    const isEnd = index === variant.parts.length;
    const next = isEnd ? workingSection(open, variant) : partSection(open, variant, index, () => showFrom(index + 1, true));
    card.append(next);
    if (isEnd || index === 0) showToday();
    if (takesFocus) {
      next.querySelector("h3")?.focus({ preventScroll: true });
      next.previousElementSibling?.lastElementChild?.scrollIntoView({ block: "start" });
      fitWide(next);
    }
    if (!isEnd && open.turns[index].done) showFrom(index + 1, false);
  };
  showFrom(0, false);
  return [today, card];
}

/** @param {OpenQuestion} open @param {Variant} variant @param {number} index @param {() => void} onDone */
function partSection(open, variant, index, onDone) {
  const part = variant.parts[index];
  const turn = open.turns[index];
  const { node, read } = control(part, turn.typed);
  const hints = element("div", { "aria-live": "polite", tabindex: -1 });
  const feedback = element("div", { role: "status", class: "feedback" });
  const actions = element("div", { class: "actions" });
  const controls = element("fieldset", { "aria-label": `Answer to part ${part.label}` }, node, hints, actions);
  const count = variant.parts.length;
  const heading = element("h3", { tabindex: -1 }, count > 1 ? `Part (${part.label}), ${index + 1} of ${count}` : "Question");
  const form = element("form", { class: "part" }, heading, markup(part.prompt), controls, feedback);

  /** @param {() => void} change */
  const act = (change) => () => {
    if (turn.done) return;
    ignoreSecondTap();
    if (!catchUp(open, index)) return void showWhereOtherTabIs();
    turn.typed = read();
    change();
    saveTurn(open, part, turn);
    refresh();
    if (turn.done) onDone();
    else if (!form.contains(document.activeElement)) hints.focus();
  };
  /** @param {Verdict} verdict */
  const record = (verdict) => {
    turn.verdict = verdict;
    if (!earnsMarks(verdict) && verdict.outcome !== "wrong") return;
    turn.tries += 1;
    turn.mistake ??= verdict.mistake;
    turn.answer = verdict.answer ?? null;
    // With two choices, a second try would be no test.
    turn.done = earnsMarks(verdict) || turn.tries >= (part.choices.length === 2 || part.kind === "text" ? 1 : 2);
  };
  const check = act(() => {
    const earlier = variant.parts.map((p, i) => [p.label, open.turns[i].answer]).filter(([, answer]) => answer !== null);
    if (part.kind === "text") turn.revealed = true;
    else record(judge(variant, part, turn.typed, Object.fromEntries(earlier)));
  });
  const submit = element("button", { type: "submit", class: "primary" }, part.kind === "text" ? "Show the model answer" : "Check");
  const hint = button("Hint", act(() => (turn.hints += 1)));
  const skip = button("Skip", act(() => (turn.done = true)));
  const selfMarks = [
    button("I made these points", act(() => record({ outcome: "right", mistake: null })), { class: "primary" }),
    button("I missed some", act(() => record({ outcome: "wrong", mistake: null }))),
  ];
  const refresh = () => {
    const shown = turn.revealed ? [part.solution] : part.hints.slice(0, turn.hints);
    hints.append(...shown.slice(hints.childElementCount).map((html) => markup(html, "hint")));
    const wanted = turn.done ? [] : turn.revealed ? selfMarks : [submit, ...(turn.hints < part.hints.length ? [hint] : []), skip];
    for (const old of [...actions.children]) if (!wanted.some((kept) => kept === old)) old.remove();
    if (!actions.childElementCount) actions.append(...wanted);
    feedback.replaceChildren(...feedbackOn(part, turn));
    controls.disabled = turn.done;
    fitWide(hints);
  };
  /** Checking again with nothing changed costs no try.
   * @type {string | null} */
  let checked = null;
  form.addEventListener("input", () => (checked = null));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (checked !== read()) check();
    checked = read();
  });
  refresh();
  return form;
}

/** Take in another tab's tries and hints. False if it has finished this part or left the question.
 * @param {OpenQuestion} open @param {number} index */
function catchUp(open, index) {
  load();
  const stored = pageState().open;
  if (stored?.attempt !== open.attempt || stored.turns[index].done) return false;
  open.turns.forEach((turn, i) => Object.assign(turn, stored.turns[i]));
  return true;
}

async function showWhereOtherTabIs() {
  await show("practise");
  document.querySelector(".today")?.before(element("p", { class: "note" }, "You went on in another tab, so this one has caught up."));
}

/** @param {OpenQuestion} open @param {Part} part @param {Turn} turn */
function saveTurn(open, part, turn) {
  update((page) => {
    page.open = open;
    if (!turn.tries && !turn.done) return;
    const attempt = (saved.attempts[open.attempt] ??= { id: open.id, time: 0, scores: {}, mistakes: {} });
    attempt.time = Date.now();
    if (turn.tries) attempt.scores[part.label] = !earnsMarks(turn.verdict) ? 0 : turn.hints || turn.tries > 1 ? HELPED : 1;
    if (turn.mistake) attempt.mistakes[part.label] = mistakeNode(part, turn.mistake).textContent ?? "";
  });
}

/** @param {Part} part @param {string} mistake */
function mistakeNode(part, mistake) {
  const names = mistake.split("; and ").map((name) => (name in part.names ? markup(part.names[name], "", "span") : name));
  return element("span", {}, ...names.flatMap((name, index) => (index ? ["; and ", name] : [name])));
}

/** @param {Part} part @param {Turn} turn */
function feedbackOn(part, turn) {
  const { verdict, done } = turn;
  /** @param {string} look @param {(Node | string)[]} words */
  const box = (look, ...words) => [element("p", { class: `verdict ${look}` }, ...words)];
  if (!verdict || (done && !turn.tries)) return done ? box("unsure", "Skipped.") : [];
  /** @type {typeof box} */
  const say = (look, ...words) => box(look, ...words, verdict.note ? ` ${verdict.note}` : "");
  const unread = { number: "Type a number, such as 2.5, −0.3, 1/3 or √58.", choice: "Choose one first.", order: "Use each choice once." };
  switch (verdict.outcome) {
    case "right":
      return say("right", "✓ Right.");
    case "follow-through":
      return say("right", "✓ That follows from your earlier answer, so it earns its marks.");
    case "close":
      return say("unsure", "Close, but rounded too far. Give more digits.");
    case "doubtful":
      return box("unsure", verdict.note ?? "A person would have to judge that answer.");
    case "ambiguous":
      return say("unsure", `Do you mean ${verdict.readings?.join(" or ")}? Type it that way.`);
    case "unreadable":
      return say("unsure", new Map(Object.entries(unread)).get(part.kind) ?? "Choose one for each.");
  }
  const why = verdict.mistake ? [" The likely mistake: ", mistakeNode(part, verdict.mistake), "."] : [];
  return say("wrong", "✗ Not right.", ...why, done ? "" : " Try again.");
}

/** @param {OpenQuestion} open @param {Variant} variant */
function workingSection(open, variant) {
  const right = open.turns.filter((turn) => earnsMarks(turn.verdict)).length;
  const goOn = () => {
    ignoreSecondTap();
    update((page) => page.open?.attempt === open.attempt && (page.open = null));
    show("practise");
  };
  return element(
    "section",
    { class: "part" },
    element("h3", { tabindex: -1 }, `${right} of ${variant.parts.length} right. The working: ${variant.title}`),
    ...variant.parts.flatMap((part) => [variant.parts.length > 1 && element("h4", {}, `(${part.label})`), markup(part.solution)]),
    element("div", { class: "actions" }, button("Next question", goOn, { class: "primary" })),
  );
}
