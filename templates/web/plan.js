// What the attempts say of each question, and so what to ask next.

const DAY = 86_400_000;
const WEAK = 0.6;
const USUAL_COUNT = 10;
// So that a missed question comes back soon, but not at once.
const QUESTIONS_BETWEEN = 3;

/** @param {string} id */
const topicOf = (id) => id.split(".")[0];
/** @param {number[]} values */
const average = (values) => REDUCTIONS.mean(values) || 0;
const chosenTopics = () => pageState().topics ?? Object.keys(DATA.topics);
/** @param {string[]} topics */
const questionsIn = (topics) => Object.keys(DATA.questions).filter((id) => topics.includes(topicOf(id)));
const attemptsInOrder = () => Object.values(saved.attempts).sort((a, b) => a.time - b.time);
const startOfToday = () => new Date().setHours(0, 0, 0, 0);

/** The start of the exam's day; infinite if there is none to come. */
function examTime() {
  const time = new Date(`${pageState().exam}T00:00`).getTime();
  return time >= startOfToday() ? time : Infinity;
}

/** Each clean attempt stretches the gap to the next, which never passes halfway to the exam. */
function standings() {
  /** @type {Map<string, Standing & {gap: number}>} */
  const found = new Map();
  const exam = examTime();
  for (const { id, time, scores } of attemptsInOrder()) {
    const before = found.get(id);
    const marks = Object.values(scores);
    if (!marks.length) continue;
    const mastery = before ? 0.6 * average(marks) + 0.4 * before.mastery : average(marks);
    const gap = average(marks) === 1 ? 2.5 * (before?.gap ?? DAY) : DAY;
    const due = time + Math.min(gap, Math.max(DAY / 2, (exam - time) / 2));
    const isWeak = marks.includes(0) || mastery < WEAK;
    found.set(id, { mastery, gap, due, isWeak, last: time, times: (before?.times ?? 0) + 1 });
  }
  return found;
}

/** @param {Standing | undefined} standing */
const isPressing = (standing) => !!standing && (standing.isWeak || standing.due <= Date.now());

/** Weak and due questions, then unseen ones, then the rest; and the topic left longest. */
function nextQuestion() {
  const known = standings();
  const recent = attemptsInOrder().map((attempt) => attempt.id).reverse();
  /** @param {number} place */
  const orNever = (place) => (place < 0 ? 1e6 : place);
  /** @param {string} id */
  const rank = (id) => {
    const standing = known.get(id);
    const since = orNever(recent.indexOf(id));
    const tier = isPressing(standing) ? 0 : standing ? 2 : since < 1e6 ? 1.5 : 1;
    const topicSince = orNever(recent.findIndex((other) => topicOf(other) === topicOf(id)));
    return [Math.max(0, QUESTIONS_BETWEEN - since), tier, -topicSince, standing?.due ?? -since];
  };
  const ranked = questionsIn(chosenTopics()).map((id) => ({ id, keys: rank(id) }));
  ranked.sort((a, b) => a.keys.map((key, index) => key - b.keys[index]).find(Boolean) ?? 0);
  return ranked[0].id;
}

/** Enough today to clear what is due, and to meet every question in time to see it again. */
function todaysPlan() {
  const known = standings();
  const ids = questionsIn(chosenTopics());
  const today = attemptsInOrder().filter((a) => a.time >= startOfToday() && Object.keys(a.scores).length);
  const days = Math.round((examTime() - startOfToday()) / DAY);
  const unseen = ids.filter((id) => !known.has(id)).length;
  const pressing = ids.filter((id) => isPressing(known.get(id))).length;
  const before = new Set(attemptsInOrder().filter((a) => a.time < startOfToday()).map((a) => a.id));
  const isToday = (/** @type {string} */ id) => isPressing(known.get(id)) || today.some((a) => a.id === id);
  const share = ids.filter((id) => !before.has(id)).length / Math.max(1, Math.floor((days * 2) / 3));
  const needed = Math.ceil(share) + ids.filter((id) => before.has(id) && isToday(id)).length;
  return { done: today.length, target: Math.max(Math.min(USUAL_COUNT, ids.length), needed), days, unseen, pressing };
}
