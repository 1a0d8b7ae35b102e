// A mock exam: timed, with no hints, and marked once it is handed in.

const MINUTE = 60_000;
const MINUTES_A_PART = 2;
const MOCK_LENGTHS = [15, 30, 60];

/** @typedef {{index: number, asked: MockQuestion, variant: Variant}} SetQuestion */

/** @param {Variant} variant */
const fingerprintOf = (variant) =>
  [...JSON.stringify([variant.stem, variant.parts.map((part) => [part.prompt, part.items, part.choices, part.answer])])].reduce(
    (sum, character) => (Math.imul(sum, 31) + character.charCodeAt(0)) | 0, 0);

/** @template T @param {T[]} items */
const shuffled = (items) => items.map((item) => ({ item, key: Math.random() })).sort((a, b) => a.key - b.key).map(({ item }) => item);

/** The chosen topics take turns, until the time is filled.
 * @param {number} minutes */
function beginMock(minutes) {
  const piles = shuffled(chosenTopics()).map((topic) => shuffled(questionsIn([topic])));
  const ids = piles.flatMap((pile) => pile.map((id, turn) => ({ id, turn }))).sort((a, b) => a.turn - b.turn);
  /** @type {MockQuestion[]} */
  const questions = [];
  let filled = 0;
  for (const { id } of ids) {
    const variants = unpacked(DATA.questions[id]);
    // The drill takes them from the front, so these are the least likely to have been seen.
    const variant = variants.length - 1 - (attemptsInOrder().filter((attempt) => attempt.id === id).length % variants.length);
    const needs = MINUTES_A_PART * variants[variant].parts.length;
    if (questions.length && filled + needs > minutes) continue;
    questions.push({ id, variant, fingerprint: fingerprintOf(variants[variant]), typed: {}, ownMarks: {} });
    if ((filled += needs) + MINUTES_A_PART > minutes) break;
  }
  const began = Date.now();
  update(() => {
    if (posting().mock?.handedIn !== null) posting().mock = { format: 1, began, ends: began + minutes * MINUTE, handedIn: null, questions };
  });
  show("mock");
}

/** Changes the stored exam, unless another tab has put a new one in its place.
 * @param {Mock} mock @param {(stored: Mock) => void} change */
function updateMock(mock, change) {
  update(() => {
    const stored = posting().mock;
    if (stored?.began === mock.began) change(stored);
  });
}

function mockView() {
  const { mock } = posting();
  if (!mock) return [mockOffer("Mock exam")];
  /** @type {SetQuestion[]} */
  const set = [];
  for (const [index, asked] of mock.questions.entries()) {
    const variant = asked.id in DATA.questions ? unpacked(DATA.questions[asked.id])[asked.variant] : undefined;
    if (variant && fingerprintOf(variant) === asked.fingerprint) set.push({ index, asked, variant });
  }
  const lost = mock.questions.length - set.length;
  const notes = lost ? [element("p", { class: "note" }, `This page has been updated, so your mock exam is short of ${counted(lost, "question")}.`)] : [];
  if (mock.handedIn === null && set.length && Date.now() < mock.ends) return [...notes, ...mockPaper(mock, set)];
  if (mock.handedIn === null) updateMock(mock, (stored) => handIn(stored, set));
  return [...notes, ...(set.length ? mockResults(mock, set) : []), mockOffer("Another mock exam")];
}

/** @param {string} title */
function mockOffer(title) {
  if (!questionsIn(chosenTopics()).length) return card(title, element("p", {}, "Tick at least one topic on the Plan tab first."));
  const length = element("select", {}, ...MOCK_LENGTHS.map((n) => element("option", { value: n, selected: n === 30 }, `${n} minutes`)));
  const about = "Questions on the topics in your plan, against the clock, with no hints. It is marked when you hand it in or time runs out. The clock keeps running if you leave.";
  const start = button("Start the mock exam", () => ((start.disabled = true), beginMock(Number(length.value))), { class: "primary" });
  return card(title, element("p", {}, about), element("label", { class: "field" }, "Length", length), element("div", { class: "actions" }, start));
}

/** @param {Variant} variant @param {Part} part @param {(Node | false)[]} children */
const mockPart = (variant, part, ...children) =>
  element("div", { class: "mock-part" }, variant.parts.length > 1 && element("h3", {}, `Part (${part.label})`), markup(part.prompt), ...children);

/** @param {Mock} mock @param {SetQuestion[]} set */
function mockPaper(mock, set) {
  const [clock, tally] = [element("b", { role: "timer" }), element("span")];
  const parts = set.flatMap(({ variant }) => variant.parts).length;
  const answered = () => set.flatMap(({ index }) => Object.values(posting().mock?.questions[index]?.typed ?? {})).filter(Boolean).length;
  const refresh = () => {
    const seconds = Math.max(0, Math.ceil((mock.ends - Date.now()) / 1000));
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
    tally.textContent = `${answered()} of ${parts} answered`;
  };
  const ticking = setInterval(() => {
    const isOver = Date.now() >= mock.ends || posting().mock?.handedIn !== null || posting().mock?.began !== mock.began;
    if (isOver || !clock.isConnected) clearInterval(ticking);
    if (isOver && clock.isConnected) show("mock");
    refresh();
  }, 1000);
  const cards = set.map(({ index, asked, variant }, place) => {
    const fields = variant.parts.map((part) => {
      const { node, read } = control(part, asked.typed[part.label] ?? "");
      const blank = control(part, "").read();
      const unread = element("div", { "aria-live": "polite" });
      const form = element("form", {}, node, unread);
      let kept = read();
      const keep = () => {
        if (kept === read()) return;
        kept = read();
        unread.replaceChildren();
        updateMock(mock, (stored) => {
          if (stored.handedIn === null && Date.now() < stored.ends) stored.questions[index].typed[part.label] = kept === blank ? "" : kept.trim();
        });
        refresh();
      };
      for (const event of ["input", "click"]) form.addEventListener(event, keep);
      form.addEventListener("submit", (event) => event.preventDefault());
      // This tells only whether the typing can be read, never whether it is right.
      form.addEventListener("change", () => {
        if (part.kind !== "number" || !read().trim() || readNumber(read(), part).length) return;
        unread.replaceChildren(element("p", { class: "verdict unsure" }, `That cannot be read. ${UNREAD.number}`));
      });
      return mockPart(variant, part, form);
    });
    return card(`Question ${place + 1} of ${set.length}`, markup(variant.stem), ...fields);
  });
  const asking = element("div");
  const question = () => `You have answered ${answered()} of ${counted(parts, "part")}. Hand it in?`;
  const finish = askingButton("Hand in", asking, question, "Yes, mark it", () => (updateMock(mock, (stored) => handIn(stored, set)), show("mock")));
  finish.className = "primary";
  refresh();
  return [element("div", { class: "mock-clock" }, clock, tally), ...cards, card("Finished?", element("div", { class: "actions" }, finish), asking)];
}

/** Each part in turn, so that a later one can follow through. `isRight` is undefined until a doubt is settled.
 * @param {MockQuestion} asked @param {Variant} variant */
function markedParts(asked, variant) {
  /** @type {Record<string, Answer>} */
  const given = {};
  return variant.parts.map((part) => {
    const typed = asked.typed[part.label] ?? "";
    const verdict = typed && part.kind !== "text" ? judge(variant, part, typed, { ...given }) : null;
    if (verdict?.answer !== undefined) given[part.label] = verdict.answer;
    const isUnfinished = verdict?.outcome === "unreadable" && part.kind !== "number";
    const isInDoubt = !!typed && !isSettled(verdict) && !isUnfinished;
    /** @type {boolean | undefined} */
    const isRight = isInDoubt ? asked.ownMarks[part.label] : earnsMarks(verdict);
    return { part, typed, verdict, isInDoubt, isRight };
  });
}

/** The marks count towards the plan, as a drill's do.
 * @param {Mock} stored @param {SetQuestion[]} set */
function handIn(stored, set) {
  const time = (stored.handedIn ??= Math.min(Date.now(), stored.ends));
  for (const { index, variant } of set) {
    const marked = markedParts(stored.questions[index], variant).filter(({ typed, isRight }) => typed && isRight !== undefined);
    const scores = Object.fromEntries(marked.map(({ part, isRight }) => [part.label, Number(isRight)]));
    const named = marked.flatMap(({ part, verdict }) => (verdict?.mistake ? [[part.label, mistakeNode(part, verdict.mistake).textContent]] : []));
    const { id } = stored.questions[index];
    const attempt = { id, time, scores, mistakes: Object.fromEntries(named), page: PAGE_KEY, parts: variant.parts.length };
    if (marked.length) saved.attempts[`mock-${stored.began}-${index}`] = attempt;
  }
}

/** @param {ReturnType<typeof markedParts>[number]} marked */
function mockVerdict({ part, typed, verdict, isInDoubt }) {
  /** @param {string} look @param {(Node | string)[]} words */
  const box = (look, ...words) => element("p", { class: `verdict ${look}` }, ...words);
  if (!typed) return box("wrong", "✗ Not answered.");
  if (verdict?.outcome === "follow-through") return box("right", "✓ That follows from your earlier answer, so it earns its mark.");
  if (verdict?.outcome === "right") return box("right", "✓ Right.");
  const why = verdict?.outcome === "close" ? "Close, but rounded too far." : "This needs a person to judge it.";
  if (isInDoubt) return box("unsure", `${why} Compare it with the working, and mark it yourself.`);
  if (verdict?.outcome === "unreadable") return box("wrong", part.kind === "order" ? "✗ Not right: each choice must be used once." : "✗ Not finished.");
  return box("wrong", "✗ Not right.", ...(verdict?.mistake ? [" The likely mistake: ", mistakeNode(part, verdict.mistake), "."] : []));
}

/** @param {Mock} mock @param {SetQuestion[]} set */
function mockResults(mock, set) {
  const total = element("p", { role: "status", class: "note" });
  const list = element("ol", { class: "mock-scores" });
  const scores = set.map(({ variant }, place) => {
    const score = element("b");
    const goTo = () => {
      cards[place].querySelector("h2")?.focus({ preventScroll: true });
      cards[place].scrollIntoView();
    };
    const link = button(`${place + 1}. ${variant.title}`, goTo, { class: "quiet" });
    list.append(element("li", {}, link, score));
    return score;
  });
  const refresh = () => {
    set.forEach(({ asked, variant }, place) => {
      scores[place].textContent = `${markedParts(asked, variant).filter(({ isRight }) => isRight).length} of ${variant.parts.length}`;
    });
    const marks = set.flatMap(({ asked, variant }) => markedParts(asked, variant)).map(({ isRight }) => isRight);
    const left = marks.filter((mark) => mark === undefined).length;
    total.textContent = `${marks.filter(Boolean).length} of ${counted(marks.length, "part")} right.${left ? ` ${left} left for you to mark below.` : ""}`;
  };
  const cards = set.map(({ index, asked, variant }, place) => {
    const parts = markedParts(asked, variant).map((marked) => {
      const { part, typed } = marked;
      const answer = element("form", {}, element("fieldset", { class: "controls", disabled: true }, control(part, typed).node));
      if (marked.verdict?.outcome === "wrong") correctRows(answer, part, marked.verdict.answer ?? null);
      const ownMarks = [true, false].map((isRight) => {
        const box = element("input", { type: "radio", name: `own-${index}-${part.label}`, checked: marked.isRight === isRight });
        box.addEventListener("change", () => {
          asked.ownMarks[part.label] = isRight;
          updateMock(mock, (stored) => ((stored.questions[index].ownMarks[part.label] = isRight), handIn(stored, set)));
          refresh();
        });
        return element("label", { class: "option" }, box, isRight ? "Mine earns the mark" : "Mine does not");
      });
      return mockPart(variant, part, answer, mockVerdict(marked), markup(part.solution), ...(marked.isInDoubt ? ownMarks : []));
    });
    return card(`Question ${place + 1}: ${variant.title}`, markup(variant.stem), ...parts);
  });
  refresh();
  const isLate = (mock.handedIn ?? mock.ends) >= mock.ends;
  return [card("Your mock exam, marked", isLate && element("p", {}, "Time ran out, so it was handed in as it stood."), total, list), ...cards];
}
