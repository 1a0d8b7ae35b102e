// The schedule, applied to this page's topics, exam date and saved attempts.

const SITTING = 3_600_000;
let sittingBegan = 0;

const chosenTopics = () => pageState().topics ?? Object.keys(DATA.topics);
/** @param {string[]} topics */
const questionsIn = (topics) => Object.keys(DATA.questions).filter((id) => topics.includes(topicOf(id)));
const attemptsInOrder = () =>
  Object.values(saved.attempts).filter((attempt) => isOwn(attempt) && attempt.id in DATA.questions).sort((a, b) => a.time - b.time);
const startOfToday = () => new Date().setHours(0, 0, 0, 0);

/** The start of the exam's day; infinite if there is none to come. */
function examTime() {
  const time = new Date(`${pageState().exam}T00:00`).getTime();
  return time >= startOfToday() ? time : Infinity;
}

const standings = () => standingsAfter(attemptsInOrder(), examTime());

function nextQuestion() {
  const since = Math.max(sittingBegan, Date.now() - SITTING);
  const recent = attemptsInOrder().filter((attempt) => attempt.time >= since).map((attempt) => attempt.id).reverse();
  return firstToAsk(questionsIn(chosenTopics()), standings(), recent, Date.now(), todaysPlan().isTimeShort);
}

/** On a fresh visit, what was missed goes ahead of a question that was opened but not begun.
 * @param {PageState} page */
function beginSitting(page) {
  sittingBegan = Date.now();
  const isBegun = page.open?.turns.some((turn) => turn.tries || turn.hints || turn.typed || turn.done);
  const known = standings();
  const isWeak = (/** @type {string} */ id) => known.get(id)?.isWeak;
  if (page.open && !isBegun && !isWeak(page.open.id) && questionsIn(chosenTopics()).some(isWeak)) page.open = null;
}

/** The aim is worked from how things stood at midnight, so that it holds still through the day. */
function todaysPlan() {
  const [known, ids, midnight] = [standings(), questionsIn(chosenTopics()), startOfToday()];
  const days = Math.round((examTime() - midnight) / DAY);
  const exam = midnight + days * DAY;
  const needed = neededToday(ids, standingsAfter(attemptsInOrder().filter((a) => a.time < midnight), exam), midnight, exam);
  const { open } = pageState();
  const unfinished = open?.turns.some((turn) => !turn.done) ? saved.attempts[open.attempt] : null;
  return {
    done: attemptsInOrder().filter((a) => a.time >= midnight && a !== unfinished && Object.keys(a.scores).length).length,
    target: Math.min(ids.length, todaysCount(needed)),
    isTimeShort: needed > MOST_IN_A_DAY,
    days,
    unseen: ids.filter((id) => !known.has(id)).length,
    pressing: ids.filter((id) => isPressing(known.get(id))).length,
  };
}
