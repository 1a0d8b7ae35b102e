// The controls for each kind of part. Each gives its answer as the text that a student would type.

/** @typedef {{node: HTMLElement, read: () => string}} Control */

/** @param {Part} part @param {string} typed @returns {Control} */
function control(part, typed) {
  if (part.kind === "number") return numberControl(part, typed);
  if (part.kind === "choice" || part.kind === "multi") return tickControl(part, typed);
  if (part.kind !== "text") return menuControl(part, typed);
  const area = element("textarea", { rows: 3 }, typed);
  return { node: element("label", { class: "field" }, "Your answer", area), read: () => area.value };
}

/** @param {Part} part @param {string} typed @returns {Control} */
function numberControl(part, typed) {
  const input = element("input", { type: "text", inputmode: "decimal", autocomplete: "off", value: typed });
  const label = element("label", { class: "field" }, `Your answer${part.unit && ` (${part.unit})`}`, input);
  /** A phone's number pad lacks these, or has a comma for its point.
   * @param {string} sign @param {string} name @param {() => void} edit */
  const key = (sign, name, edit = () => input.setRangeText(sign, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end")) => {
    const press = () => {
      edit();
      input.focus({ preventScroll: true });
      input.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const made = button(sign, press, { class: "key", "aria-label": name });
    // The field keeps the focus, so the keypad stays up.
    made.addEventListener("mousedown", (event) => event.preventDefault());
    return made;
  };
  const changeSign = () => {
    const isNegative = /^[-−]/.test(input.value);
    const caret = Math.max(0, (input.selectionEnd ?? 0) + (isNegative ? -1 : 1));
    input.setRangeText(isNegative ? "" : "−", 0, isNegative ? 1 : 0);
    input.setSelectionRange(caret, caret);
  };
  input.setSelectionRange(typed.length, typed.length);
  const keys = [key("±", "Change the sign", changeSign), key(".", "Decimal point"), key("/", "Divided by"), key("√", "Square root")];
  return { node: element("div", { class: "entry-row" }, label, ...keys), read: () => input.value };
}

/** @param {Part} part @param {string} typed @returns {Control} */
function tickControl(part, typed) {
  const isMulti = part.kind === "multi";
  const boxes = part.choices.map((_, index) => {
    const checked = typed !== "none" && typed.includes(LETTERS[index]);
    return element("input", { type: isMulti ? "checkbox" : "radio", name: part.label, value: LETTERS[index], checked });
  });
  const options = boxes.map((box, i) => element("label", { class: "option" }, box, lettered(part.tags[i], part.choices[i])));
  const legend = element("legend", {}, isMulti ? "Tick every one that applies" : "Choose one");
  // Ticking nothing is no answer, so "none" has a box of its own.
  const none = element("input", { type: "checkbox", checked: typed === "none" });
  none.addEventListener("input", () => boxes.forEach((box) => (box.checked = false)));
  for (const box of boxes) box.addEventListener("input", () => (none.checked = false));
  const read = () => (none.checked ? "none" : boxes.map((box) => (box.checked ? box.value : "")).join(""));
  return { node: element("fieldset", {}, legend, ...options, isMulti && element("label", { class: "option" }, none, "None of these")), read };
}

/** @param {Part} part @param {string} typed @returns {Control} */
function menuControl(part, typed) {
  const places = ["First", ...part.choices.slice(2).map(() => "Then"), "Last"];
  const rows = part.kind === "match" ? part.items : places;
  const menus = rows.map((_, row) => {
    const options = part.options.map((text, i) =>
      element("option", { value: LETTERS[i], selected: typed[row] === LETTERS[i] }, `${LETTERS[i]}. ${text}`),
    );
    return element("select", {}, element("option", { value: "?" }, "Choose…"), ...options);
  });
  const fields = menus.map((menu, row) => element("label", { class: "menu" }, lettered(`${row + 1}.`, rows[row]), menu));
  // A phone's menu cuts long choices short, so they are also listed in full.
  const isLong = part.options.some((text) => text.length > 28);
  const listed = isLong ? part.choices.map((choice, index) => lettered(part.tags[index], choice)) : [];
  const node = element("div", {}, element("div", { class: "listed" }, ...listed), ...fields);
  return { node, read: () => menus.map((menu) => menu.value).join("") };
}

/** @param {string} tag @param {string} html */
const lettered = (tag, html) => element("span", { class: "lettered" }, element("b", {}, tag), markup(html, "", "span"));
