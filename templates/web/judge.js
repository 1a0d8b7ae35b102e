// Judges one answer, as marking/judge.py and follow_through.py do. Generated cases test both.

/** @type {Record<string, string>} */
const DOUBTS = {
  "no work": "That follows from your earlier answer, which leaves no work to do. Use the right one.",
  "may follow": "That is not the right answer, though it may follow from your earlier one.",
  proportion: "That looks like a proportion. Give it as a per cent.",
  "per cent": "That looks like a per cent. Give it as a proportion, or add %.",
  thousands: "Leave out any point that marks thousands.",
  unit: "Type the number alone, in the unit that is asked for.",
};

/** @param {Answer} answer @param {Expected} expected */
function fits(answer, expected) {
  const [low, high] = expected.accept ?? [NaN, NaN];
  return String(answer) === String(expected.answer) || (low <= Number(answer) && Number(answer) <= high);
}

/** @param {Part} part @param {number} value */
const placesOf = (part, value) =>
  part.figures ? placesFor(rounded(value, placesFor(value, part.figures)), part.figures) : (part.decimals ?? 2);

/** @param {number} value @param {Span | undefined} span @param {Part} part */
function within(value, span, part) {
  if (!span) return false;
  const places = placesOf(part, span.low);
  const { low, high } = widened(span, [places], false);
  const spare = 0.500001 * 10 ** -places;
  return low - spare <= value && value <= high + spare;
}

/** The number that an answer gives for the part's step, even if it was asked as choices.
 * @param {Part} part @param {Answer} answer @returns {number | null} */
const numberIn = (part, answer) => (part.kind === "number" ? Number(answer) : (part.values[Number(answer)] ?? null));

/** @param {Variant} question @param {string} name */
const valueOf = (question, name) => question.steps.find((step) => step.name === name)?.value ?? NaN;

/** What a part comes to, for a student who goes on from their own earlier answers.
 * @param {Variant} question @param {Part} part @param {Record<string, Answer>} given */
function ownWorking(question, part, given) {
  const answered = question.parts.filter((p) => p.label < part.label && p.label in given);
  const wrong = answered.filter((p) => !fits(given[p.label], p));
  const used = answered.filter((p) => part.follows.includes(p.label) && numberIn(p, given[p.label]) !== null);
  const written = (/** @type {Part} */ p) => Number(numberIn(p, given[p.label]));
  const namedIn = (/** @type {Part} */ p) => p.mistakes.filter((mistake) => fits(given[p.label], mistake));
  const wrongUsed = used.filter((p) => wrong.includes(p));
  /** @param {boolean} hiddenDigits */
  const starts = (hiddenDigits) =>
    Object.fromEntries(
      used.map((p) => {
        const half = hiddenDigits && p.decimals !== null ? 0.5 * 10 ** -placesOf(p, written(p)) : 0;
        return [p.step, spanOf(wrong.includes(p) ? [written(p) - half, written(p) + half] : [written(p), valueOf(question, p.step)])];
      }),
    );
  const rounding = Object.fromEntries(question.parts.map((p) => [p.step, p.decimals === null ? [] : [p.decimals]]));
  return {
    question,
    part,
    hasNumbers: wrongUsed.length > 0,
    isUnfollowed: wrong.some((p) => part.cannot_follow.includes(p.label)),
    made: wrong.flatMap(namedIn),
    rightOnTheWay: answered.filter((p) => !wrong.includes(p) && [...part.follows, ...part.cannot_follow].includes(p.label)).map((p) => p.label),
    /** @param {string[]} mistakes */
    result: (mistakes = [], hiddenDigits = false) =>
      recompute(question.steps, starts(hiddenDigits), mistakes, rounding).get(part.step) ??
      recompute(question.steps, starts(hiddenDigits), mistakes).get(part.step),
    /** @param {number} value */
    needsNoWork: (value) =>
      wrongUsed.some((p) => !namedIn(p).length && ([0, 1, Math.abs(value)].includes(Math.abs(written(p))) || [0, 1].includes(value))),
    decisions: () => (part.comparison ? compared(part.comparison, recompute(question.steps, starts(false))) : []),
  };
}

/** @typedef {ReturnType<typeof ownWorking>} OwnWorking */

/** What a comparison gives: several answers, if its numbers tie.
 * @param {Comparison} comparison @param {Map<string, Span>} values @returns {Answer[]} */
function compared({ rule, scores: sources, by_size, threshold: level }, values) {
  const [threshold, ...scores] = [level, ...sources].map((source) => {
    const value = typeof source === "string" ? (values.get(source)?.low ?? NaN) : source;
    return by_size ? Math.abs(value) : value;
  });
  if ([threshold, ...scores].some(Number.isNaN)) return [];
  const indexes = scores.map((_, index) => index);
  if (rule === "highest" || rule === "lowest") {
    return indexes.filter((i) => scores[i] === (rule === "highest" ? Math.max : Math.min)(...scores));
  }
  const [first, second] =
    rule === "over"
      ? [indexes.filter((i) => scores[i] > threshold), indexes.filter((i) => scores[i] >= threshold)]
      : [1, -1].map((way) => [...indexes].sort((i, j) => scores[i] - scores[j] || way * (i - j)));
  return String(first) === String(second) ? [first] : [first, second];
}

/** `given` holds the student's own answers to earlier parts, by label.
 * @param {Variant} question @param {Part} part @param {string} typed
 * @param {Record<string, Answer>} given @returns {Verdict} */
function judge(question, part, typed, given) {
  const own = ownWorking(question, part, given);
  const picks = part.kind === "number" ? null : readLetters(typed, part);
  if (picks !== null) return verdictOn(own, picks);
  const found = part.kind === "number" ? readNumber(typed, part) : [];
  if (found.length > 1) return { outcome: "ambiguous", mistake: null, readings: found.map((r) => r.value) };
  return found.length ? verdictOnReading(own, found[0]) : { outcome: "unreadable", mistake: null };
}

/** @param {string} why @param {Answer} answer @returns {Verdict} */
const doubtful = (why, answer) => ({ outcome: "doubtful", mistake: null, answer, note: DOUBTS[why] });

/** @param {Verdict} verdict */
const isCredited = ({ outcome }) => outcome === "right" || outcome === "follow-through";

/** The verdict on its value, unless the way that it was typed gives reason to doubt.
 * @param {OwnWorking} own @param {Reading} reading @returns {Verdict} */
function verdictOnReading(own, reading) {
  const { part } = own;
  const { value, words, isPercent } = reading;
  const unit = part.unit.toLowerCase();
  const verdict = verdictOn(own, value);
  if (isCredited(verdict)) return words && unit && unit[0] !== words[0] ? doubtful("unit", value) : verdict;
  if (verdict.outcome === "wrong" && isClose(own, reading)) return { outcome: "close", mistake: null, answer: value };
  if (verdict.outcome !== "wrong" || verdict.mistake) return verdict;
  /** @type {[string, number, boolean | undefined][]} */
  const scales = [
    ["proportion", 100, ["%", "per cent", "percent"].includes(unit) || isPercent],
    ["per cent", 0.01, !unit && Math.abs(Number(part.answer)) <= 1 && !isPercent],
    ["thousands", 1000, reading.places === 3 && Math.abs(value) >= 1],
  ];
  const [why] = scales.find(([, scale, isLikely]) => isLikely && part.answer && isCredited(verdictOn(own, Number((value * scale).toPrecision(14))))) ?? [];
  return why ? doubtful(why, value) : words && unit ? doubtful("unit", value) : verdict;
}

/** @param {OwnWorking} own @param {Answer} answer @returns {Verdict} */
function verdictOn(own, answer) {
  const { question, part } = own;
  if (fits(answer, part)) return { outcome: "right", mistake: null, answer };
  const named = part.mistakes.filter((mistake) => fits(answer, mistake));
  const possible = named.flatMap((mistake) => mistake.ids);
  /** @param {string[]} ids @param {WrongAnswer[]} origins */
  const isPromised = (ids, origins) =>
    origins.some((origin) => origin.then.some((then) => then.part === part.label && then.ids.some((id) => ids.includes(id))));
  const value = numberIn(part, answer);
  const dropped = own.made.flatMap((origin) => origin.then.flatMap((then) => (own.rightOnTheWay.includes(then.part) ? then.ids : [])));
  const follows = isPromised(possible.filter((id) => !dropped.includes(id)), own.made) ? "yes" : followsOwn(own, answer, value);
  if (follows === "yes") return { outcome: "follow-through", mistake: null, answer };
  if (follows !== "no") return doubtful(follows, answer);
  const repeated = possible.filter((id) => own.made.some((mistake) => mistake.ids.includes(id)));
  const again = named.filter((mistake) => mistake.ids.some((id) => repeated.includes(id)));
  const isMadeAgain = again.length > 0 && !isPromised(repeated, question.parts.flatMap((p) => p.mistakes));
  if (own.isUnfollowed && !isMadeAgain) return doubtful("may follow", answer);
  const mistake = [...again, ...named][0]?.name ?? (part.kind === "number" ? blamed(own, Number(answer)) : null);
  return { outcome: "wrong", mistake, answer };
}

/** Whether it comes from the student's own numbers: "yes", "no", or else which doubt.
 * @param {OwnWorking} own @param {Answer} answer @param {number | null} value */
function followsOwn(own, answer, value) {
  if (!own.hasNumbers) return "no";
  if (value === null) {
    const picks = own.decisions().map(String);
    return !picks.includes(String(answer)) ? "no" : picks.length === 1 ? "yes" : "may follow";
  }
  const asWritten = own.result();
  if (!asWritten) return "no";
  if (!within(value, asWritten, own.part)) {
    const span = own.result([], true);
    if (!span || !within(value, span, own.part)) return "no";
    if (span.high - span.low > Math.max(6 * 10 ** -(own.part.decimals ?? 0), Math.abs(value) / 25)) return "may follow";
  }
  return own.needsNoWork(value) ? "no work" : "yes";
}

/** Right, or following through, but for too few digits. A 0 has none to go by.
 * @param {OwnWorking} own @param {Reading} reading */
function isClose({ question, part, hasNumbers, result }, { value, places }) {
  if (places === null || part.decimals === null || !value) return false;
  const results = [valueOf(question, part.step), ...Object.values((hasNumbers && result()) || {})];
  // The zeros of 1200 may stand for digits that were rounded away.
  const zeros = places === 0 ? (Math.abs(value).toFixed(0).slice(2).match(/0*$/)?.[0].length ?? 0) : 0;
  for (let count = places - zeros; count <= places && count < part.decimals; count++) {
    if (results.some((one) => rounded(one, count) === value)) return true;
  }
  return false;
}

/** Mistakes that the stored steps reproduce: singly on the student's numbers, then in pairs.
 * @param {OwnWorking} own @param {number} value */
function blamed({ question, part, hasNumbers, result }, value) {
  const names = new Map(question.steps.flatMap((step) => step.mistakes ?? []).map(({ id, name }) => [id, name]));
  const trusted = part.mistakes.flatMap(({ ids, answer }) =>
    ids.filter((id) => names.has(id) && within(Number(answer), recompute(question.steps, {}, [id]).get(part.step), part)),
  );
  const pairs = trusted.flatMap((first, index) => trusted.slice(index + 1).map((second) => [first, second]));
  const found = [...(hasNumbers ? trusted.map((id) => [id]) : []), ...pairs].find((ids) => within(value, result(ids), part));
  return found?.map((id) => names.get(id)).join("; and ") ?? null;
}
