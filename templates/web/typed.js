// Reads a typed answer, as marking/typed.py does. Generated cases test both.

const LONGEST = 120;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const DATE = /^(\d{1,4}([-/])\d{1,2}\2\d{2,4}|\d{4}([-/])\d{1,2}\3\d)$/;
// These change the number before them, or take it back.
const NOT_UNITS = new RegExp(
  "\\b(hundred|thousand|[mb]illion|k|bn|pi|e|x|i|sqrt|root|exp|ln|squared|cubed|or|not|less|more" +
    "|negative|minus|over|half|third|quarter|fifth|tenth)s?\\b|^(st|nd|rd|th)s?$",
);

/** @param {string} typed */
function plainText(typed) {
  const text = typed.replace(/[⁻⁰¹²³⁴-⁹]+/g, "^($&)").normalize("NFKC");
  const spelt = [...text].map((letter) => "---*//···'"["−–—×÷⁄∙⋅•’".indexOf(letter)] ?? letter).join("");
  return spelt.toLowerCase().replace(/\s+/g, " ").trim();
}

/** Every way to read it: none if it is unreadable, and two if it is ambiguous.
 * @param {string} typed @param {Part} part @returns {Reading[]} */
function readNumber(typed, part) {
  if (typed.length > LONGEST) return [];
  let text = plainText(typed.replace(/\d(?=[¼-¾⅐-⅞])/g, "$& ")).replace(/ ?per ?cent$/, "%");
  const unit = plainText(part.unit).replace(/^per ?cent$/, "%");
  for (const ending of [unit, unit.replace(/s$/, "")]) {
    if (ending && text.endsWith(ending)) text = text.slice(0, -ending.length).trim();
  }
  text = text.replace(/^[^\d=≈]*[=≈]|[$€£¥]/g, "").trim();
  const [, number, words] = text.match(/^(.*[\d)]) ?([a-zµμ°][a-zµμ°/ ]*(?:\^\(\d\))?)\.?$/) ?? [];
  if (words && !NOT_UNITS.test(words)) return readings(number, part).map((reading) => ({ ...reading, words }));
  return readings(text, part);
}

/** @param {string} typed @param {Part} part @returns {Reading[]} */
function readings(typed, part) {
  // A raised point between digits is a decimal mark, except in 2·10^3 or 1.5·2.
  const text = typed.includes(".") || /·\d+·/.test(typed) ? typed : typed.replace(/(\d)·(?=\d)(?!10 ?\^)/g, "$1.");
  const numeral = text.match(/^([-+]?) ?([\d.,][\d.,' ]*?)(?:e([-+]?\d{1,2}))? ?(%?)$/);
  if (!numeral) return DATE.test(text) ? [] : readArithmetic(text);
  const [, sign, body, exponent, percent] = numeral;
  const power = Number(exponent ?? 0) - (percent ? 2 : 0);
  const found = [
    /^(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d*))?$/,
    /^(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d*))?$/,
  ].flatMap((form) => {
    const [, whole = "", decimals = ""] = body.match(form) ?? [];
    const value = Number(`${sign}0${whole.replace(/\D/g, "")}.${decimals}0e${power}`) + 0;
    return whole || decimals ? [{ value, places: decimals.length - power, isPercent: Boolean(percent) }] : [];
  });
  // A lone point is always a decimal mark, and a count's comma always marks thousands.
  return body.includes(",") && part.decimals !== null ? found : found.slice(0, 1);
}

/** @param {string} typed @returns {Reading[]} */
function readArithmetic(typed) {
  const text = typed
    .replace(/\*\*/g, "^")
    .replace(/·/g, "*")
    .replace(/^([-+]?) ?(\d+) (\d+ ?\/ ?\d+)$/, "$1($2+$3)")
    .replace(/^([-+]?\d+),(\d\d?)(?= ?[*x] ?10 ?\^)/, "$1.$2")
    .replace(/([\d)]) ?x ?(?=[\d(])/g, "$1*")
    .replace(/√ ?(\d+\.?\d*|\.\d+)/g, "sqrt($1)")
    .replace(/√/g, "sqrt")
    .replace(/([\d)]) ?(?=sqrt|\()/g, "$1*");
  const tokens = text.match(/\d+\.?\d*|\.\d+|sqrt|exp|ln|\S/g) ?? [];
  let next = 0;
  let isDefined = true;
  /** Once undefined, always so: NaN to the power 0 would be 1. @param {number} value */
  const checked = (value) => ((isDefined &&= Number.isFinite(value)), value);
  /** @param {string[]} wanted */
  const take = (...wanted) => (wanted.includes(tokens[next]) ? tokens[next++] : "");
  /** @param {() => number} operand @param {string[]} operators @returns {() => number} */
  const chain = (operand, operators) => () => {
    let value = operand();
    for (let operator; (operator = take(...operators)); ) value = checked(ELEMENTWISE[operator](value, operand()));
    return value;
  };
  /** @returns {number} */
  const signed = () => {
    const sign = take("-", "+");
    if (sign) return sign === "-" ? -signed() : signed();
    const base = checked(atom());
    return take("^") ? checked(ELEMENTWISE["^"](base, signed())) : base;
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
  const isRead = isDefined && next === tokens.length && Math.abs(value) < 1e100;
  return isRead ? [{ value: Number(value.toPrecision(14)) + 0, places: null }] : [];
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
