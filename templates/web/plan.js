// The schedule, applied to this page's topics, exam date and saved attempts.

const USUAL_COUNT = 10;
const SITTING = DAY / 24;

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

const standings = () => standingsAfter(attemptsInOrder(), examTime());

function nextQuestion() {
  const recent = attemptsInOrder().filter((attempt) => attempt.time > Date.now() - SITTING).map((attempt) => attempt.id).reverse();
  return firstToAsk(questionsIn(chosenTopics()), standings(), recent, Date.now());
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
