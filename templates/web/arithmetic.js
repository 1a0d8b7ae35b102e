// Evaluates the record's expression trees. An undefined result is NaN or infinite.

/** @param {number} n @returns {number} */
const factorial = (n) => (n === 0 ? 1 : Number.isInteger(n) && n > 0 && n < 171 ? n * factorial(n - 1) : NaN);

/** @param {number} n @param {number} k @returns {number} */
const choose = (n, k) => (k === 0 ? 1 : Number.isInteger(k) && k > 0 && k < 1000 ? (choose(n - 1, k - 1) * n) / k : NaN);

/** Without binary noise, so that a floor or a tie falls as it does in exact arithmetic.
 * @param {number} x */
const denoised = (x) => Number(x.toPrecision(15));

/** @param {number} a @param {number} b */
const add = (a, b) => (Math.abs(a + b) < 4e-15 * Math.abs(a) ? 0 : a + b);

/** By Simpson's rule, from 0 to `end`. @param {(x: number) => number} f @param {number} end */
function integral(f, end) {
  const strips = 2000;
  let total = f(0) + f(end);
  for (let i = 1; i < strips; i++) total += f((i * end) / strips) * (i % 2 ? 4 : 2);
  return (total * end) / strips / 3;
}

/** @param {number} z */
const normalArea = (z) => 0.5 + integral((x) => Math.exp((-x * x) / 2), Math.max(-9, Math.min(9, z))) / Math.sqrt(2 * Math.PI);

/** With t = √df tan θ, the density becomes a power of cos θ. @param {number} t @param {number} df */
function studentArea(t, df) {
  const upTo = (/** @type {number} */ angle) => integral((x) => Math.cos(x) ** (df - 1), angle);
  return 0.5 + upTo(Math.atan(t / Math.sqrt(df))) / upTo(Math.PI / 2) / 2;
}

/** By bisection. @param {(x: number) => number} rising @param {number} target */
function inverse(rising, target) {
  let [low, high] = [-1e4, 1e4];
  while (high - low > 1e-10) rising((low + high) / 2) < target ? (low = (low + high) / 2) : (high = (low + high) / 2);
  return target > 0 && target < 1 ? low : NaN;
}

/** @type {Record<string, (a: number, b: number) => number>} */
const ELEMENTWISE = {
  "+": add,
  "-": (a, b) => add(a, -b),
  "*": (a, b) => a * b,
  "/": (a, b) => (b ? a / b : NaN),
  "^": Math.pow,
  neg: (a) => -a,
  abs: Math.abs,
  sign: Math.sign,
  sqrt: Math.sqrt,
  root: (a, b) => (a < 0 && Math.abs(b % 2) === 1 ? -((-a) ** (1 / b)) : a ** (1 / b)),
  exp: Math.exp,
  ln: Math.log,
  log2: Math.log2,
  log10: Math.log10,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  pnorm: normalArea,
  qnorm: (p) => inverse(normalArea, p),
  pt: studentArea,
  qt: (p, df) => inverse((t) => studentArea(t, df), p),
  round: rounded,
  floor: (a) => Math.floor(denoised(a)),
  ceil: (a) => Math.ceil(denoised(a)),
  factorial,
  choose,
};

/** @type {Record<string, (terms: number[]) => number>} */
const REDUCTIONS = {
  sum: (terms) => terms.reduce(add, 0),
  prod: (terms) => terms.reduce((a, b) => a * b, 1),
  mean: (terms) => terms.reduce(add, 0) / terms.length,
  median: (terms) => REDUCTIONS.mean([0, 1].map((k) => [...terms].sort((a, b) => a - b)[(terms.length - k) >> 1])),
  var: (terms) => REDUCTIONS.sum(terms.map((term) => (term - REDUCTIONS.mean(terms)) ** 2)) / (terms.length - 1),
  sd: (terms) => Math.sqrt(REDUCTIONS.var(terms)),
  count: (terms) => terms.length,
  min: (terms) => Math.min(...terms),
  max: (terms) => Math.max(...terms),
};

/** Half away from zero. @param {number} x @param {number} places */
function rounded(x, places) {
  const units = Math.floor(denoised(Math.abs(x) * 10 ** places) + 0.5);
  return denoised((Math.sign(x) * units) / 10 ** places) + 0;
}

/** The places that give so many significant figures. @param {number} x @param {number} figures */
const placesFor = (x, figures) => figures - 1 - (x ? Math.floor(Math.log10(Math.abs(x)) + 1e-13) : 0);

/** @param {number[]} values @returns {Span} */
const spanOf = (values) => ({ low: Math.min(...values), high: Math.max(...values) });

/** @param {Span} span @param {number[]} places @param {boolean} fourFigures */
function widened({ low, high }, places, fourFigures) {
  const usual = (/** @type {number} */ end) => (fourFigures ? [Math.max(0, placesFor(end, 4))] : []);
  return spanOf([low, high].flatMap((end) => [end, ...[...places, ...usual(end)].map((count) => rounded(end, count))]));
}

const NEVER_ROUNDED = ["number", "+", "-", "neg", "()", "abs", "sum", "min", "max"];
const RISING = ["sum", "mean", "median", "count", "min", "max"];
/** The places of a printed table: of what is looked up, and of what is read off.
 * @type {Record<string, number[][]>} */
const TABLES = { pnorm: [[2], [4]], pt: [[2], [3, 4]], qnorm: [[], [2, 3]], qt: [[], [2, 3]] };
const FEWEST_UNITS = 2;

/** @param {string} operation @param {Span[]} operands @param {boolean} rounds */
function applied(operation, [first, second = { low: 0, high: 0 }], rounds) {
  const [lookedUp, readOff] = (rounds && TABLES[operation]) || [[], []];
  const corners = (/** @type {Span} */ { low, high }) => [...new Set(low < 0 && 0 < high ? [low, high, 0] : [low, high])];
  const values = corners(widened(first, lookedUp, false)).flatMap((a) =>
    corners(second).map((b) => (Number.isNaN(a + b) ? NaN : denoised(ELEMENTWISE[operation](a, b)))),
  );
  if (readOff.length && operation === "qnorm") values.push(Math.floor(Math.min(...values) * 100) / 100, Math.ceil(Math.max(...values) * 100) / 100);
  const ends = spanOf(values.every(Number.isFinite) ? values : [NaN]);
  // A table with too few places for so small a tail is no way to the answer.
  const isFineEnough = (/** @type {number} */ places) => !lookedUp.length || Math.min(ends.low, 1 - ends.high) * 10 ** places >= FEWEST_UNITS;
  return widened(ends, readOff.filter(isFineEnough), false);
}

/** @param {string} operation @param {Span[]} terms */
function reduced(operation, terms) {
  const total = REDUCTIONS[operation];
  const lows = terms.map((term) => term.low);
  const rises = terms.map((term, i) => RISING.includes(operation) || total(lows.map((low, j) => (i === j ? term.high : low))) > total(lows));
  return spanOf([false, true].map((end) => denoised(total(terms.map((term, i) => (rises[i] === end ? term.high : term.low))))));
}

/** @param {Tree} tree @param {Record<string, Span | Span[]>} inputs @param {boolean} rounds
 * @returns {Span | Span[]} */
function reach(tree, inputs, rounds) {
  if (typeof tree === "string") return inputs[tree];
  if (typeof tree === "number") return spanOf([tree]);
  const [operation, ...branches] = tree;
  if (operation === "number") return spanOf([Number(branches[0])]);
  const operands = branches.map((branch) => {
    const piece = reach(branch, inputs, rounds);
    if (!rounds || !Array.isArray(branch) || NEVER_ROUNDED.includes(branch[0])) return piece;
    return Array.isArray(piece) ? piece.map((one) => widened(one, [], true)) : widened(piece, [], true);
  });
  if (operation in REDUCTIONS) return reduced(operation, operands.flat());
  /** @param {number} row */
  const at = (row) => applied(operation, operands.map((piece) => (Array.isArray(piece) ? piece[row] : piece)), rounds);
  const list = operands.find(Array.isArray);
  return list ? list.map((_, row) => at(row)) : at(0);
}

/** Each step's result under every mixture of the roundings allowed, as working/recompute.py gives it.
 * @param {Step[]} steps @param {Record<string, Span>} given @param {string[]} mistakes
 * @param {Record<string, number[]> | null} rounding */
function recompute(steps, given, mistakes = [], rounding = null) {
  const results = new Map(Object.entries(given));
  const noted = new Map(results);
  /** @param {Operand} source */
  const operand = (source) => (typeof source === "number" ? spanOf([source]) : (noted.get(source) ?? spanOf([NaN])));
  for (const { name, value, expression, inputs = {}, mistakes: possible = [] } of steps) {
    if (results.has(name)) continue;
    const tree = possible.find((mistake) => mistakes.includes(mistake.id))?.expression ?? expression ?? value;
    const values = Object.entries(inputs).map(([key, o]) => [key, Array.isArray(o) ? o.map(operand) : operand(o)]);
    const [result] = [reach(tree, Object.fromEntries(values), rounding !== null)].flat();
    if (!Number.isFinite(result.low + result.high)) continue;
    results.set(name, result);
    noted.set(name, rounding ? widened(result, rounding[name] ?? [], true) : result);
  }
  return results;
}
