// Reads a typed answer, as marking/typed.py does. One table tests both.

const LONGEST = 120;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** Every way to read it: none if it is unreadable, and two if it is ambiguous.
 * @param {string} typed @param {Part} part @returns {Reading[]} */
function readNumber(typed, part) {
  if (typed.length > LONGEST) return [];
  let text = typed.replace(/[−–—]/g, "-").replace(/[×·]/g, "*").replace(/÷/g, "/");
  text = text.toLowerCase().replace(/\s+/g, " ").trim();
  for (const unit of [part.unit.toLowerCase(), part.unit.toLowerCase().replace(/s$/, "")]) {
    if (unit && text.endsWith(unit)) text = text.slice(0, -unit.length).trim();
  }
  text = text.replace(/^[^\d=≈]*[=≈]|[$€£¥]/g, "").trim();
  const numeral = text.match(/^([-+]?) ?([\d.,][\d.,' ]*?)(?:e([-+]?\d{1,2}))? ?(%?)$/);
  if (!numeral) return readArithmetic(text);
  const [, sign, body, exponent, percent] = numeral;
  const power = Number(exponent ?? 0) - (percent ? 2 : 0);
  const readings = [
    /^(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d*))?$/,
    /^(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d*))?$/,
  ].flatMap((form) => {
    const [, whole = "", decimals = ""] = body.match(form) ?? [];
    const value = Number(`${sign}0${whole.replace(/\D/g, "")}.${decimals}0e${power}`) + 0;
    return whole || decimals ? [{ value, places: decimals.length - power }] : [];
  });
  // A lone point is always a decimal mark, and a count's comma always marks thousands.
  return body.includes(",") && part.decimals !== null ? readings : readings.slice(0, 1);
}

/** @param {string} typed @returns {Reading[]} */
function readArithmetic(typed) {
  const text = typed
    .replace(/\*\*/g, "^")
    .replace(/²/g, "^2")
    .replace(/³/g, "^3")
    .replace(/([\d)]) ?x ?(?=[\d(])/g, "$1*")
    .replace(/√ ?(\d+\.?\d*|\.\d+)/g, "sqrt($1)")
    .replace(/√/g, "sqrt")
    .replace(/([\d)]) ?(?=sqrt|\()/g, "$1*");
  const tokens = text.match(/\d+\.?\d*|\.\d+|sqrt|exp|ln|\S/g) ?? [];
  let next = 0;
  /** @param {string[]} wanted */
  const take = (...wanted) => (wanted.includes(tokens[next]) ? tokens[next++] : "");
  /** @param {() => number} operand @param {string[]} operators @returns {() => number} */
  const chain = (operand, operators) => () => {
    let value = operand();
    for (let operator; (operator = take(...operators)); ) value = ELEMENTWISE[operator](value, operand());
    return value;
  };
  /** @returns {number} */
  const signed = () => {
    const sign = take("-", "+");
    if (sign) return sign === "-" ? -signed() : signed();
    const base = atom();
    return take("^") ? base ** signed() : base;
  };
  const sum = chain(chain(signed, ["*", "/"]), ["+", "-"]);
  /** @returns {number} */
  const atom = () => {
    const name = take("sqrt", "exp", "ln");
    if (!take("(")) return name ? NaN : Number(tokens[next++]);
    const inner = sum();
    return take(")") ? (name ? ELEMENTWISE[name](inner, 0) : inner) : NaN;
  };
  const value = sum();
  return next === tokens.length && Math.abs(value) < 1e100 ? [{ value: denoised(value) + 0, places: null }] : [];
}

/** The choices meant by "b", "a, c" or "1-C 2-A"; null if that is unclear.
 * @param {string} typed @param {Part} part @returns {Answer | null} */
function readLetters(typed, part) {
  let text = typed.trim().toUpperCase();
  if (part.kind === "multi" && text === "NONE") return [];
  if (text.length > LONGEST) return null;
  const pairs = [...text.matchAll(/(\d+)\W*([A-Z])/g)].sort((a, b) => Number(a[1]) - Number(b[1]));
  if (part.kind === "match" && pairs.length) {
    const isWhole = pairs.every((pair, index) => Number(pair[1]) === index + 1);
    if (!isWhole || text.match(/[A-Z]/g)?.length !== pairs.length) return null;
    text = pairs.map((pair) => pair[2]).join("");
  }
  const letters = text.replace(/\b(AND|THEN)\b|[\s,;.()[\]&/>→–-]/g, "");
  // Where the choices are points named P, Q and R, their own names will do.
  const areNames = part.choices.every((choice) => choice.length === 1 && choice > LETTERS[part.choices.length - 1]);
  const picks = [...letters].map((letter) =>
    Math.max(LETTERS.slice(0, part.choices.length).indexOf(letter), areNames ? part.choices.indexOf(letter) : -1),
  );
  if (!picks.length || picks.includes(-1)) return null;
  if (part.kind === "choice") return picks.length === 1 ? picks[0] : null;
  if (part.kind === "match") return picks.length === part.items.length ? picks : null;
  if (new Set(picks).size < picks.length) return null;
  if (part.kind === "order") return picks.length === part.choices.length ? picks : null;
  return picks.sort((a, b) => a - b);
}
