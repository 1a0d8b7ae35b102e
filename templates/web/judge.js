// Judges one answer, as marking/judge.py does. One table tests both.

/** @param {Answer} answer @param {Expected} expected */
function fits(answer, expected) {
  const [low, high] = expected.accept ?? [NaN, NaN];
  return String(answer) === String(expected.answer) || (low <= Number(answer) && Number(answer) <= high);
}

/** @param {{name: string}} mistake */
const namesOf = (mistake) => mistake.name.split("; or ");

/** `given` holds the student's own answers to earlier parts, by label.
 * @param {Variant} question @param {Part} part @param {string} typed
 * @param {Record<string, Answer>} given @returns {Verdict} */
function judge(question, part, typed, given) {
  const readings = part.kind === "number" ? readNumber(typed, part) : [];
  if (readings.length > 1) return { outcome: "ambiguous", mistake: null, readings: readings.map((r) => r.value) };
  const reading = readings.at(0);
  const answer = part.kind === "number" ? (reading?.value ?? null) : readLetters(typed, part);
  if (answer === null) return { outcome: "unreadable", mistake: null };
  if (fits(answer, part)) return { outcome: "right", mistake: null, answer };

  const earlier = question.parts.slice(0, question.parts.indexOf(part));
  const astray = earlier.filter((p) => p.label in given && !fits(given[p.label], p));
  const named = part.mistakes.find((mistake) => fits(answer, mistake));
  const own = ownValues(part, astray, given);
  const isOwn = Object.keys(own).length > 0;
  /** @param {number} value @param {Record<string, number>} values @param {string[]} mistakes */
  const gives = (value, values, mistakes) => {
    const result = recompute(question.steps, values, mistakes).get(part.step);
    if (!result || !Number.isFinite(result)) return false;
    const places = part.decimals ?? 2;
    const slack = 0.5 * 10 ** -places + 1e-12;
    const ends = [result, rounded(result, places)];
    return Math.min(...ends) - slack <= value && value <= Math.max(...ends) + slack;
  };
  // Across a decision or a count, only the stored mistakes follow through.
  const followsStored = astray.some((p) =>
    p.mistakes.some(
      (mistake) =>
        named?.follows &&
        fits(given[p.label], mistake) &&
        mistake.then.some((then) => then.part === part.label) &&
        namesOf(mistake).some((name) => namesOf(named).includes(name)),
    ),
  );
  if (followsStored || (reading && isOwn && gives(reading.value, own, []))) {
    return { outcome: "follow-through", mistake: null, answer };
  }
  if (named || !reading) return { outcome: "wrong", mistake: named?.name ?? null, answer };

  const right = question.steps.find((step) => step.name === part.step)?.value ?? NaN;
  const { places, value } = reading;
  if (places !== null && part.decimals !== null && places < part.decimals && rounded(right, places) === value) {
    return { outcome: "close", mistake: null, answer };
  }
  // Mistakes that the stored steps reproduce: singly on the student's values, then in pairs.
  const trusted = part.mistakes.flatMap((m) => namesOf(m).filter((name) => gives(Number(m.answer), {}, [name])));
  const pairs = trusted.flatMap((first, index) => trusted.slice(index + 1).map((second) => [first, second]));
  const suspects = [...(isOwn ? trusted.map((name) => [name]) : []), ...pairs];
  return { outcome: "wrong", mistake: suspects.find((s) => gives(value, own, s))?.join("; and ") ?? null, answer };
}

/** The wrong earlier numbers to go on from: none if the record cannot, or one is trivial.
 * @param {Part} part @param {Part[]} astray @param {Record<string, Answer>} given
 * @returns {Record<string, number>} */
function ownValues(part, astray, given) {
  const used = astray.filter((p) => part.follows.includes(p.label));
  if (astray.some((p) => part.cannot_follow.includes(p.label)) || used.some((p) => !given[p.label])) return {};
  return Object.fromEntries(used.map((p) => [p.step, Number(given[p.label])]));
}
