// Figures: large enough to read, and larger on request.

const LABEL_PIXELS = 12;
const ENLARGED_PIXELS = 22;

/** The width at which its labels are this many pixels high.
 * @param {SVGSVGElement} drawing @param {number} pixels */
const widthForLabels = (drawing, pixels) =>
  Math.ceil((drawing.viewBox.baseVal.width * pixels) / Number(drawing.querySelector("g")?.getAttribute("font-size")));

/** One that cannot fit at a readable size scrolls.
 * @param {Element} root */
function frameFigures(root) {
  for (const drawing of root.querySelectorAll("p.figures > svg")) {
    if (!(drawing instanceof SVGSVGElement)) continue;
    const frame = element("span", { class: "figure" });
    const legend = drawing.nextElementSibling?.matches(".legend") ? drawing.nextElementSibling : null;
    drawing.replaceWith(frame);
    if (drawing.querySelector("text")) drawing.style.minWidth = `${widthForLabels(drawing, LABEL_PIXELS)}px`;
    drawing.addEventListener("click", () => enlarge(drawing, legend));
    frame.append(element("span", { class: "wide" }, drawing), legend ?? "", button("Enlarge the figure", () => enlarge(drawing, legend), { class: "quiet" }));
  }
}

/** @param {SVGSVGElement} drawing @param {Element | null} legend */
function enlarge(drawing, legend) {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  copy.setAttribute("style", `width:${widthForLabels(drawing, ENLARGED_PIXELS)}px`);
  const view = element("div", { tabindex: 0, role: "group", "aria-label": "Scroll to see all of the figure" }, copy);
  const dialog = element("dialog", { class: "enlarged", "aria-label": "Figure" }, button("Close", () => dialog.close()), view, legend?.cloneNode(true) ?? "");
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}
