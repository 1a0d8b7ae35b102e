// Sets a crib sheet on pages. Every break is made here, so that it prints as it is shown.

const CRIB_PAPERS = { letter: { name: "Letter", width: 612, height: 792 }, a4: { name: "A4", width: 595, height: 841 } };
// In points. The slack is for a printer that wraps a line where the screen did not.
const [CRIB_MARGIN, CRIB_GUTTER, CRIB_SLACK] = [20, 9, 10];
const CRIB_ACROSS = 3;
const PIXELS_A_POINT = 4 / 3;

/** In points. @param {CribData["paper"]} paper */
function cribColumn(paper) {
  const { width, height } = CRIB_PAPERS[paper];
  return { width: (width - 2 * CRIB_MARGIN + CRIB_GUTTER) / CRIB_ACROSS - CRIB_GUTTER, height: height - 2 * CRIB_MARGIN - CRIB_SLACK };
}

/** @param {{key: string, title: string, body: Element[]}[]} sources @param {CribData["paper"]} paper @returns {CribItem[]} */
function measureCrib(sources, paper) {
  const column = cribColumn(paper);
  /** @param {Element[]} children @returns {CribBlock} */
  const block = (...children) => ({ node: element("div", { class: "crib-block" }, ...children), height: 0, isExample: children[0].matches(".example") });
  const items = sources.map(({ key, title, body }) => {
    // The title stays with the formulas, and they with what their symbols mean.
    const head = body[1]?.matches(".where") ? 2 : 1;
    return {
      key,
      title,
      blocks: [block(element("h4", {}, title), ...body.slice(0, head)), ...body.slice(head).map((child) => block(child))],
      continued: block(element("p", { class: "crib-continued" }, `${title}, continued`)),
    };
  });
  const blocks = items.flatMap((item) => [...item.blocks, item.continued]);
  const ruler = element("div", { class: "crib-type crib-ruler", style: `width:${column.width}pt` }, ...blocks.map(({ node }) => node));
  document.body.append(ruler);
  const edge = ruler.getBoundingClientRect().right + 0.5;
  /** @param {Element} node */
  const juts = (node) => node.getBoundingClientRect().right > edge;
  // A calculation that is too wide turns at an equals sign.
  for (const node of [...ruler.querySelectorAll(".whole:has(.whole)")].filter(juts)) node.setAttribute("style", "white-space:normal");
  // Anything else is set a little smaller. A formula that is wider still turns at a sign.
  const wide = [...ruler.querySelectorAll(".whole:not(:has(.whole)), table, pre")].filter(juts);
  for (const percent of [94, 88, 82]) wide.filter(juts).forEach((node) => node.setAttribute("style", `font-size:${percent}%`));
  for (const node of wide.filter((node) => node.matches(".whole") && juts(node))) node.setAttribute("style", "white-space:normal");
  /** @param {CribBlock} block */
  const isTooBig = ({ node }) => node.scrollWidth > node.clientWidth + 1 || node.offsetHeight > 0.9 * column.height * PIXELS_A_POINT;
  for (let percent = 90, big = blocks; percent >= 50; percent -= 10) {
    big = big.filter(isTooBig);
    for (const { node } of big) node.style.fontSize = `${percent}%`;
  }
  for (const each of blocks) each.height = each.node.getBoundingClientRect().height;
  ruler.remove();
  return items;
}

/** Fill the pages allowed, in order. An item that would pass their end is left off whole.
 * @param {CribItem[]} items @param {CribData["paper"]} paper @param {number} pages @returns {CribPacking} */
function packCrib(items, paper, pages) {
  const depth = cribColumn(paper).height * PIXELS_A_POINT;
  /** @param {CribBlock[]} column */
  const used = (column) => column.reduce((sum, { height }) => sum + height, 0);
  /** @type {CribBlock[][]} */
  let columns = [[]];
  const over = [];
  for (const item of items) {
    const tried = columns.map((column) => [...column]);
    for (const [index, block] of item.blocks.entries()) {
      if (used(tried[tried.length - 1]) + block.height > depth) tried.push(index ? [item.continued] : []);
      tried[tried.length - 1].push(block);
    }
    if (tried.length > pages * CRIB_ACROSS || tried.some((column) => used(column) > depth)) over.push(item);
    else columns = tried;
  }
  return { columns, over, room: pages - (columns.length - 1 + used(columns[columns.length - 1]) / depth) / CRIB_ACROSS };
}

/** @param {CribBlock[][]} columns @param {CribData["paper"]} paper */
function cribPages(columns, paper) {
  const { width, height } = CRIB_PAPERS[paper];
  const count = columns[0].length ? Math.ceil(columns.length / CRIB_ACROSS) : 0;
  const sizes = `--width:${width}pt; --height:${height}pt; --margin:${CRIB_MARGIN}pt; --gutter:${CRIB_GUTTER}pt; --column:${cribColumn(paper).width}pt`;
  const pages = Array.from({ length: count }, (_, index) => {
    const own = columns.slice(index * CRIB_ACROSS, (index + 1) * CRIB_ACROSS);
    const page = element("div", { class: "crib-page crib-type" }, ...own.map((blocks) => element("div", {}, ...blocks.map(({ node }) => node.cloneNode(true)))));
    return element("div", { class: "crib-leaf", style: sizes, role: "group", "aria-label": `Page ${index + 1} of ${count}` }, page);
  });
  return [element("style", {}, `@page { size: ${paper}; margin: ${CRIB_MARGIN}pt; }`), ...pages];
}
