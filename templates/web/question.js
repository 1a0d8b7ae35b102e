// One question: its parts in turn, the feedback on each, and then its working.

const HELPED = 0.6;
/** Pixels under a verdict for the next heading and button. */
const ROOM_FOR_NEXT = 130;

/** @param {Verdict | null} verdict */
const earnsMarks = (verdict) => verdict?.outcome === "right" || verdict?.outcome === "follow-through";

/** Whether it is a verdict that spends a try. @param {Verdict | null} verdict */
const isSettled = (verdict) => earnsMarks(verdict) || verdict?.outcome === "wrong";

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
  const variants = unpacked(DATA.questions[id]);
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
      fitWide(next);
      const last = next.previousElementSibling;
      (last?.querySelector(".missed, .answer-shown") ?? last?.querySelector(".dock"))?.scrollIntoView({ block: "start" });
      // The verdict stays in sight even below a long correction.
      const verdict = last?.querySelector(".dock")?.getBoundingClientRect();
      if (verdict) bringIntoView(verdict.top, verdict.bottom + ROOM_FOR_NEXT);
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
  const controls = element("fieldset", { class: "controls", "aria-label": `Answer to part ${part.label}` }, node);
  const dock = element("div", { class: "dock" }, feedback, actions);
  const slip = element("div");
  const count = variant.parts.length;
  const heading = element("h3", { tabindex: -1 }, count > 1 ? `Part (${part.label}), ${index + 1} of ${count}` : "Question");
  const body = part.kind === "text" ? [controls, hints] : [hints, controls];
  const form = element("form", { class: "part" }, heading, markup(part.prompt), ...body, dock);
  const given = () => Object.fromEntries(variant.parts.flatMap(({ label }, i) => (open.turns[i].answer === null ? [] : [[label, open.turns[i].answer]])));

  /** @param {() => void} change */
  const act = (change) => () => {
    if (turn.done) return;
    ignoreSecondTap();
    if (!catchUp(open, index)) return void showWhereOtherTabIs();
    const seen = hints.childElementCount;
    turn.typed = read();
    change();
    saveTurn(open, part, turn);
    refresh();
    if (turn.done) return onDone();
    if (!form.contains(document.activeElement)) hints.focus({ preventScroll: true });
    const fresh = hints.children[seen]?.getBoundingClientRect();
    if (fresh) bringIntoView(fresh.top, Math.min(fresh.top + (visualViewport?.height ?? innerHeight) - 8, endOfDock(form)));
    else showDock(form);
  };
  /** @param {Verdict} verdict */
  const record = (verdict) => {
    const isRepeat = verdict.outcome === "wrong" && turn.tries > 0 && String(verdict.answer) === String(turn.answer);
    turn.verdict = isRepeat ? { ...verdict, isRepeat } : verdict;
    if (isRepeat || !isSettled(verdict)) return;
    turn.tries += 1;
    turn.mistake ??= verdict.mistake;
    turn.answer = verdict.answer ?? null;
    // With two choices, a second try would be no test.
    turn.done = earnsMarks(verdict) || turn.tries >= (part.choices.length === 2 || part.kind === "text" ? 1 : 2);
  };
  const check = act(() => {
    if (part.kind === "text") turn.revealed = true;
    else record(judge(variant, part, turn.typed, given()));
  });
  const submit = element("button", { type: "submit", class: "primary" }, part.kind === "text" ? "Show the model answer" : "Check");
  const hint = button("Hint", act(() => (turn.hints += 1)));
  // Later parts go on from the answer that was shown, not from the student's own.
  const reveal = button("Show the answer", act(() => Object.assign(turn, { revealed: true, done: true, answer: null })));
  const skip = button("Skip", act(() => (turn.done = true)), { class: "quiet" });
  const selfMarks = [
    button("I made these points", act(() => record({ outcome: "right", mistake: null })), { class: "primary" }),
    button("I missed some", act(() => record({ outcome: "wrong", mistake: null }))),
  ];
  /** A keypad with a decimal comma cannot tell −1.386 from −1386. */
  const readings = () =>
    [".", ""].map((mark) => {
      const text = turn.typed.normalize("NFKC").replace(",", mark);
      const choose = () => {
        for (const input of node.querySelectorAll("input")) input.value = text;
        check();
      };
      return button(text, choose, { class: "primary" });
    });
  const wantedActions = () => {
    if (turn.done) return [];
    if (turn.revealed) return selfMarks;
    if (turn.verdict?.outcome === "ambiguous") return readings();
    return part.kind === "text" ? [submit, skip] : [submit, turn.hints < part.hints.length ? hint : reveal, skip];
  };
  const showActions = () => {
    const wanted = wantedActions();
    for (const old of [...actions.children]) if (!wanted.some((kept) => kept === old)) old.remove();
    // A button that stays is not moved, so it keeps the focus.
    wanted.forEach((one, place) => one === actions.children[place] || actions.insertBefore(one, actions.children[place] ?? null));
  };
  const refresh = () => {
    const rungs = part.hints.slice(0, turn.hints).map((html, rung) => {
      return element("div", { class: "hint" }, element("small", {}, `Hint ${rung + 1} of ${part.hints.length}`), markup(html));
    });
    hints.append(...rungs.slice(hints.childElementCount));
    const isWrong = turn.verdict?.outcome === "wrong" && !turn.revealed;
    const isCorrected = isWrong && turn.done && Array.isArray(part.answer);
    if (isCorrected) correctRows(node, part, turn.answer);
    // The last part's working comes straight after it.
    const needsWorking = (turn.revealed || (isCorrected && !part.reasons.some(Boolean))) && index < count - 1;
    if (part.kind === "text") {
      if (turn.revealed && !hints.querySelector(".model")) hints.append(markup(part.solution, "hint model"));
    } else if (needsWorking) controls.after(markup(part.solution, "hint answer-shown"));
    showActions();
    const isUnexplained = isWrong && part.kind === "number" && !turn.verdict?.mistake;
    if (!isUnexplained) slip.replaceChildren();
    else if (!slip.childElementCount) slip.append(slipFinder(variant, part, given()) ?? "");
    const retry = slip.childElementCount ? "Try again, or look for your slip below." : "Try again.";
    const isWorkingToCome = index < count - 1 && !isCorrected;
    feedback.replaceChildren(...feedbackOn(part, turn, !turn.done ? retry : isWorkingToCome ? "Go on: the working comes after the last part." : ""));
    controls.disabled = turn.done;
    form.classList.toggle("done", turn.done);
    form.classList.toggle("passed", turn.done && earnsMarks(turn.verdict));
    fitWide(form);
  };
  controls.addEventListener("input", () => {
    update(({ open: stored }) => {
      const kept = stored?.attempt === open.attempt && stored.turns[index];
      if (!kept || kept.done) return;
      kept.typed = read();
      if (kept.verdict?.outcome === "ambiguous") kept.verdict = null;
    });
    if (turn.verdict?.outcome !== "ambiguous") return;
    turn.verdict = null;
    refresh();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  const showOpened = () => {
    const opened = slip.querySelector("[open]")?.getBoundingClientRect();
    if (opened) bringIntoView(opened.top, Math.min(opened.bottom, opened.top + innerHeight / 2) + 8);
  };
  slip.addEventListener("toggle", showOpened, { capture: true });
  refresh();
  return element("div", {}, form, slip);
}

/** Where the verdict, the buttons and the offer to find a slip would end, were none held at the foot of the window.
 * @param {Element} form */
const endOfDock = (form) => (form.nextElementSibling?.querySelector("summary") ?? form).getBoundingClientRect().bottom;

/** @param {Element} form */
function showDock(form) {
  const field = form.querySelector(".entry-row") ?? form.querySelector(".dock") ?? form;
  bringIntoView(field.getBoundingClientRect().top, endOfDock(form));
}

// The keypad has come up, or gone down.
visualViewport?.addEventListener("resize", () => {
  const form = document.activeElement?.closest(".controls .field")?.closest("form");
  if (form && visualViewport?.scale === 1) showDock(form);
});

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
    attempt.scores[part.label] = !earnsMarks(turn.verdict) ? 0 : turn.hints || turn.tries > 1 ? HELPED : 1;
    if (turn.mistake) attempt.mistakes[part.label] = mistakeNode(part, turn.mistake).textContent ?? "";
  });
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
    { class: "part working" },
    element("h3", { tabindex: -1, class: right === variant.parts.length ? "result full" : "result" }, `${right} of ${variant.parts.length} right. The working: ${variant.title}`),
    ...variant.parts.flatMap((part) => [variant.parts.length > 1 && element("h4", {}, `(${part.label})`), markup(part.solution)]),
    element("div", { class: "dock" }, element("div", { class: "actions" }, button("Next question", goOn, { class: "primary" }))),
  );
}
