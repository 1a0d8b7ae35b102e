// What the attempts say of each question, and so what to ask next. study/schedule.py is its twin.

const DAY = 86_400_000;
const WEAK = 0.6;
const READY = 0.8;
const USUAL_COUNT = 10;
const MOST_IN_A_DAY = 20;
const LATEST_WEIGHT = 0.6;
const STRETCH = 2.5;
// So that a missed question comes back soon, but not at once.
const QUESTIONS_BETWEEN = 3;

/** @param {string} id */
const topicOf = (id) => id.split(".")[0];
/** @param {number[]} values */
const average = (values) => values.reduce((sum, value) => sum + value, 0) / values.length || 0;

/** @param {Attempt[]} attempts The oldest first. @param {number} exam Infinite if there is none. */
function standingsAfter(attempts, exam) {
  /** @type {Map<string, Standing>} */
  const found = new Map();
  for (const { id, time, scores, parts } of attempts) {
    const before = found.get(id);
    const marks = Object.values(scores);
    if (!marks.length) continue;
    while (marks.length < (parts ?? 0)) marks.push(0); // Those that were skipped.
    const score = average(marks);
    const mastery = Math.round(1e6 * (before ? LATEST_WEIGHT * score + (1 - LATEST_WEIGHT) * before.mastery : score)) / 1e6;
    const kept = before?.wait ?? DAY;
    const wait = score < 1 ? DAY : before && time < before.last + kept ? kept : STRETCH * kept;
    const due = time + Math.min(wait, Math.max(DAY / 2, (exam - time) / 2));
    found.set(id, { mastery, wait, due, isWeak: marks.includes(0) || mastery < WEAK, last: time, attempts: 1 + (before?.attempts ?? 0) });
  }
  return found;
}

/** @param {Standing | undefined} standing */
const isPressing = (standing, now = Date.now()) => !!standing && (standing.isWeak || standing.due <= now);

/** Enough to clear what is due, and to meet every question with time to see it again.
 * @param {string[]} ids @param {Map<string, Standing>} known @param {number} now @param {number} exam */
function neededToday(ids, known, now, exam) {
  if (exam === Infinity) return 0;
  const days = Math.max(1, Math.floor((Math.floor((exam - now) / DAY) * 2) / 3));
  const unseen = ids.filter((id) => !known.has(id)).length;
  return ids.filter((id) => isPressing(known.get(id), now)).length + Math.ceil(unseen / days);
}

/** What is needed, as far as a person can do it in a day.
 * @param {number} needed */
const todaysCount = (needed) => Math.min(MOST_IN_A_DAY, Math.max(USUAL_COUNT, needed));

/** Of a topic with these questions, in words.
 * @param {string[]} ids @param {Map<string, Standing>} known */
function readiness(ids, known) {
  const seen = ids.flatMap((id) => known.get(id) ?? []);
  if (!seen.length) return "not started";
  if (seen.some((standing) => standing.isWeak)) return "needs work";
  return seen.length === ids.length && average(seen.map((standing) => standing.mastery)) > READY - 1e-9 ? "ready" : "on the way";
}

/** Weak questions, then due, then unseen, then the rest. The topic left longest in this sitting has its turn.
 * @param {string[]} ids @param {Map<string, Standing>} known @param {string[]} recent The latest first. @param {number} now
 * @param {boolean} isTimeShort Then the weak come first, and then the least practised. */
function firstToAsk(ids, known, recent, now, isTimeShort) {
  /** @param {number} place */
  const orNever = (place) => (place < 0 ? 1e6 : place);
  /** @param {string} id */
  const rank = (id) => {
    const standing = known.get(id);
    const since = orNever(recent.indexOf(id));
    const tier = standing?.isWeak ? -1 : isPressing(standing, now) ? 0 : standing ? 2 : since < 1e6 ? 1.5 : 1;
    const topicSince = orNever(recent.findIndex((other) => topicOf(other) === topicOf(id)));
    const triage = isTimeShort ? [Number(tier >= 0), standing?.attempts ?? Number(since < 1e6)] : [];
    return [Math.max(0, QUESTIONS_BETWEEN - since), ...triage, tier, -topicSince, standing?.isWeak ? standing.mastery : 1, standing?.due ?? -since];
  };
  const ranked = ids.map((id) => ({ id, keys: rank(id) }));
  ranked.sort((a, b) => a.keys.map((key, index) => key - b.keys[index]).find(Boolean) ?? 0);
  return ranked[0].id;
}
