// "Find my slip": where a student's working went astray, as in study/slips.py. Generated cases test both.

/** The share of a value that rounding may take from it, unless two decimal places are kept. */
const ROUGHEST = 0.02;

/** The typed value, if it is one of the results once that is rounded as it was.
 * @param {Reading[]} found @param {Span[]} results */
function fittingValue(found, results, roughest = ROUGHEST) {
  return found.find(({ value, places }) => {
    const half = places === null ? Math.abs(value) / 2000 : 0.5 * 10 ** -places;
    const spare = Math.min(half, Math.max(0.005, roughest * Math.abs(value))) * 1.00001 + 1e-12;
    return results.some(({ low, high }) => low - spare <= value && value <= high + spare);
  })?.value;
}

/** @param {Variant} variant @param {Part} part @param {Record<string, string>} typed The student's values, by step.
 * @param {Record<string, Answer>} given @returns {Slip} */
function findSlip({ parts, steps }, part, typed, given) {
  /** @type {Record<string, Span>} */
  const own = {};
  for (const p of parts.filter((p) => part.follows.includes(p.label) && p.label in given && !fits(given[p.label], p))) {
    const number = numberIn(p, given[p.label]);
    if (number !== null) own[p.step] = spanOf([number]);
  }
  const rounding = Object.fromEntries(parts.map((p) => [p.step, p.decimals === null ? [] : [p.decimals]]));
  const mistakes = new Map(steps.flatMap((step) => step.mistakes ?? []).map(({ id, name }) => [id, name]));
  // They may have gone on from their own earlier answers, or from the right ones.
  /** @type {Record<string, Span>[]} */
  const routes = Object.keys(own).length ? [own, {}] : [{}];
  /** @param {string} name @param {string[]} made */
  const results = (name, made) => routes.flatMap((route) => [rounding, null].flatMap((way) => recompute(steps, route, made, way).get(name) ?? []));
  /** @type {Slip} */
  let slip = { outcome: "empty", step: "", mistake: null };
  for (const { name: step } of part.checkpoints) {
    if (!typed[step]?.trim()) continue;
    const found = readNumber(typed[step], { ...part, unit: "", decimals: 2 });
    if (!found.length) return { outcome: "unreadable", step, mistake: null };
    const right = results(step, []);
    const value = fittingValue(found, right);
    if (value === undefined) {
      const [, mistake = null] = [...mistakes].find(([id]) => fittingValue(found, results(step, [id])) !== undefined) ?? [];
      return { outcome: !mistake && fittingValue(found, right, 1) !== undefined ? "rounded" : "astray", step, mistake };
    }
    // They may go on from the value as typed, or from more digits of it.
    for (const route of routes) {
      const full = recompute(steps, route).get(step);
      route[step] = spanOf(full && fittingValue(found, [full]) !== undefined ? [value, full.low, full.high] : [value]);
    }
    slip = { outcome: "sound", step, mistake: null };
  }
  return slip;
}

/** @param {Variant} variant @param {Part} part @param {Slip} slip @returns {(Node | string)[]} */
function slipWords(variant, part, { outcome, step, mistake }) {
  const label = element("b", {}, markup(part.checkpoints.find(({ name }) => name === step)?.label ?? "", "", "span"));
  const name = mistake && (mistake in variant.slipNames ? markup(variant.slipNames[mistake], "", "span") : mistake);
  return {
    empty: ["Type at least one of your values."],
    unreadable: ["Type a number for ", label, ", or leave it empty."],
    rounded: ["You rounded ", label, " too far. Keep more digits until the end."],
    astray: ["The first value that went astray is ", label, ".", ...(name ? [" The likely mistake: ", name, "."] : [" Check the working that leads to it."])],
    sound: ["Those values are sound. Look at what you did after ", label, ", and at any step that you left empty."],
  }[outcome];
}

/** For after a wrong answer that matches no known mistake. Null if the part has no steps on the way.
 * @param {Variant} variant @param {Part} part @param {Record<string, Answer>} given The student's answers, by label.
 * @returns {HTMLElement | null} */
function slipFinder(variant, part, given) {
  if (!part.checkpoints.length) return null;
  const boxes = part.checkpoints.map(({ name }) => element("input", { type: "text", autocomplete: "off", autocapitalize: "off", enterkeyhint: "go", "data-step": name }));
  const said = element("p", { class: "found", "aria-live": "polite" });
  const look = () => {
    const slip = findSlip(variant, part, Object.fromEntries(boxes.map((box) => [box.dataset.step, box.value])), given);
    for (const box of boxes) box.setAttribute("aria-invalid", String(slip.outcome !== "sound" && box.dataset.step === slip.step));
    said.replaceChildren(...slipWords(variant, part, slip));
    said.scrollIntoView({ block: "nearest" });
  };
  const finder = element(
    "details",
    { class: "slip" },
    element("summary", {}, "Find my slip"),
    element("p", {}, "Type the values that you got on the way. Leave out any that you do not have."),
    ...part.checkpoints.map(({ label }, index) => element("label", {}, markup(label, "", "span"), boxes[index])),
    button("Check my steps", look),
    said,
  );
  // It stands within the answer's form, which must not take these boxes for its own.
  finder.addEventListener("input", (event) => event.stopPropagation());
  finder.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    look();
  });
  return finder;
}
