// Evaluates the record's expression trees. An undefined result is NaN or infinite.

/** @param {number} n @returns {number} */
const factorial = (n) => (n === 0 ? 1 : Number.isInteger(n) && n > 0 && n < 171 ? n * factorial(n - 1) : NaN);

/** @param {number} n @param {number} k @returns {number} */
const choose = (n, k) => (k === 0 ? 1 : Number.isInteger(k) && k > 0 && k < 1000 ? (choose(n - 1, k - 1) * n) / k : NaN);

/** Without binary noise, so that a floor or a tie falls as it does in exact arithmetic.
 * @param {number} x */
const denoised = (x) => Number(x.toPrecision(14));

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
  root: (a, b) => a ** (1 / b),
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

/** @param {Tree} tree @param {Record<string, number | number[]>} inputs @returns {number | number[]} */
function evaluate(tree, inputs) {
  if (typeof tree === "number") return tree;
  if (typeof tree === "string") return inputs[tree];
  const [operation, ...branches] = tree;
  if (operation === "number") return Number(branches[0]);
  const operands = branches.map((branch) => evaluate(branch, inputs));
  if (operation in REDUCTIONS) return REDUCTIONS[operation](operands.flat());
  /** @param {number} row */
  const at = (row) => {
    const [a, b] = operands.map((operand) => (Array.isArray(operand) ? operand[row] : operand));
    return ELEMENTWISE[operation](a, b);
  };
  const list = operands.find(Array.isArray);
  return list ? list.map((_, row) => at(row)) : at(0);
}

/** Half away from zero. @param {number} x @param {number} places */
function rounded(x, places) {
  const units = Math.floor(denoised(Math.abs(x) * 10 ** places) + 0.5);
  return denoised((Math.sign(x) * units) / 10 ** places);
}

/** The steps that `given` or `mistakes` change, by name.
 * @param {Step[]} steps @param {Record<string, number>} given @param {string[]} mistakes */
function recompute(steps, given, mistakes) {
  const changed = new Map(Object.entries(given));
  const stored = new Map(steps.map((step) => [step.name, step.value]));
  /** @param {Operand} operand */
  const number = (operand) => (typeof operand === "number" ? operand : (changed.get(operand) ?? stored.get(operand) ?? NaN));
  for (const { name, expression, inputs = {}, mistakes: possible = [] } of steps) {
    const made = possible.find((mistake) => mistakes.includes(mistake.name));
    const isTouched = Object.values(inputs).flat().some((o) => typeof o === "string" && changed.has(o));
    if (expression === undefined || name in given || !(made || isTouched)) continue;
    const values = Object.entries(inputs).map(([key, o]) => [key, Array.isArray(o) ? o.map(number) : number(o)]);
    changed.set(name, Number(evaluate(made ? made.expression : expression, Object.fromEntries(values))));
  }
  return changed;
}
