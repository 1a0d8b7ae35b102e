// What the page says of an answer.

const UNREAD = {
  number: "Type a number, such as 2.5, −0.3, 1/3 or √58.",
  choice: "Choose one first.",
  multi: "Tick at least one, or “None of these”.",
  order: "Use each choice once.",
  match: "Choose one for each.",
  text: "",
};

/** @param {Part} part @param {string} mistake */
function mistakeNode(part, mistake) {
  const names = mistake.split("; and ").map((name) => (name in part.names ? markup(part.names[name], "", "span") : name));
  return element("span", {}, ...names.flatMap((name, index) => (index ? ["; and ", name] : [name])));
}

/** For each row of a `multi`, `order` or `match`, whether this answer has it wrong.
 * @param {Part} part @param {Answer | null} answer */
function wrongRows(part, answer) {
  const key = part.answer;
  if (!Array.isArray(answer) || !Array.isArray(key)) return [];
  if (part.kind === "multi") return part.choices.map((_, row) => answer.includes(row) !== key.includes(row));
  return key.map((pick, row) => answer[row] !== pick);
}

/** Under each wrong row of a control: what it should have been, and why.
 * @param {Element} node @param {Part} part @param {Answer | null} answer */
function correctRows(node, part, answer) {
  const key = /** @type {number[]} */ (part.answer);
  const rows = node.querySelectorAll(".option, .menu");
  wrongRows(part, answer).forEach((isWrong, row) => {
    if (!isWrong) return;
    const right =
      part.kind === "multi" ? (key.includes(row) ? "This one applies." : "This one does not apply.") : `It should be ${LETTERS[key[row]]}: ${part.options[key[row]].replace(/\.$/, "")}.`;
    rows[row].classList.add("missed");
    rows[row].after(element("p", { class: "correction" }, element("b", {}, `✗ ${right} `), markup(part.reasons[row] ?? "", "", "span")));
  });
}

/** @param {Part} part @param {Turn} turn @param {string} advice What to do after a wrong answer. */
function feedbackOn(part, turn, advice) {
  const { verdict, done } = turn;
  /** @param {string} look @param {(Node | string)[]} words */
  const box = (look, ...words) => [element("p", { class: `verdict ${look}` }, ...words)];
  if (done && turn.revealed && part.kind !== "text") return box("unsure", "Answer shown. This question will come round again.");
  if (done && (!turn.tries || !isSettled(verdict))) return box("unsure", "Skipped.");
  if (!verdict) return [];
  /** @type {typeof box} */
  const say = (look, ...words) => box(look, ...words, verdict.note ? ` ${verdict.note}` : "");
  switch (verdict.outcome) {
    case "right":
      return say("right", element("b", {}, "✓ Right."));
    case "follow-through":
      return say("right", element("b", {}, "✓ Right method."), " That follows from your earlier answer.");
    case "close":
      return say("unsure", "Close, but rounded too far. Give more digits.");
    case "doubtful":
      return box("unsure", verdict.note ?? "This page cannot tell whether that is right.");
    case "ambiguous":
      return say("unsure", "That comma can be read in two ways. Which do you mean?");
    case "unreadable":
      return say("unsure", UNREAD[part.kind]);
  }
  if (part.kind === "text") return box("unsure", "Not all there yet. This question will come round again.");
  const rows = wrongRows(part, turn.answer);
  const count = rows.filter(Boolean).length;
  const howMany = count ? ` ${count} of the ${rows.length} ${count === 1 ? "is" : "are"} wrong.` : "";
  const why = verdict.mistake ? [" The likely mistake: ", mistakeNode(part, verdict.mistake), "."] : [];
  const next = verdict.isRepeat ? " Try again: the same answer twice costs no try." : advice && ` ${advice}`;
  return say("wrong", element("b", {}, "✗ Not right."), howMany, ...why, next);
}
