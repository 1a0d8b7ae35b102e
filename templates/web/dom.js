// Small tools for building the page.

/** Children are text or nodes; only `markup` takes HTML, and only the page's own.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number | boolean>} attributes
 * @param {(Node | string | false)[]} children */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  made.append(...children.filter((child) => child !== false));
  return made;
}

/** @param {string} html @param {string} className @param {"div" | "span"} tag */
function markup(html, className = "", tag = "div") {
  const made = element(tag, { class: className });
  made.innerHTML = html;
  return made;
}

/** @param {string} label @param {() => void} action @param {Record<string, string | boolean>} attributes */
function button(label, action, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

const DOUBLE_TAP_MS = 500;
let tapTimer = 0;
const takeTaps = () => document.body.classList.remove("settling");

/** The second tap of a double tap would press whichever button has come under the finger. */
function ignoreSecondTap() {
  document.body.classList.add("settling");
  clearTimeout(tapTimer);
  tapTimer = setTimeout(takeTaps, DOUBLE_TAP_MS);
}

/** @param {Node | string} label @param {boolean} checked @param {(checked: boolean) => void} action */
function tickBox(label, checked, action) {
  const box = element("input", { type: "checkbox", checked });
  box.addEventListener("change", () => action(box.checked));
  return element("label", { class: "option" }, box, label);
}

/** @param {number} share @param {string} label */
function bar(share, label) {
  const percent = Math.round(100 * Math.min(1, share));
  const attributes = { class: "bar", role: "progressbar", "aria-label": label, "aria-valuenow": percent };
  return element("div", attributes, element("div", { style: `width:${percent}%` }));
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Scrolls as little as brings this stretch of the window clear of a phone's keypad. If it is too tall, its end wins.
 * @param {number} top @param {number} bottom */
function bringIntoView(top, bottom) {
  const start = visualViewport?.offsetTop ?? 0;
  const end = start + (visualViewport?.height ?? innerHeight);
  scrollBy(0, Math.ceil(Math.max(bottom - end, Math.min(0, top - start - 8))));
}

/** What is too wide is set smaller. If it must still scroll, it says so and takes the keyboard.
 * @param {Element} root */
function fitWide(root) {
  frameFigures(root);
  for (const box of root.querySelectorAll(".wide, .solution > p:not(.figures), .hint p, .display")) {
    const isCut = () => box.scrollWidth > box.clientWidth + 1;
    for (const size of box.matches(".figure > *") ? [] : [0.9, 0.82, 0.75]) if (isCut()) box.setAttribute("style", `font-size:${size}em`);
    if (isCut() && !box.hasAttribute("tabindex")) {
      box.setAttribute("tabindex", "0");
      box.before(element("small", { class: "cue" }, "Scroll sideways for more →"));
    }
  }
}
