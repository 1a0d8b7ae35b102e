// The crib tab: choosing and ordering what goes on the sheet.

const OWN_LINES = "own lines";
// Kept among the ticks, so that it follows a page that is posted again.
/** @param {string} key */
const exampleKey = (key) => `${key}|example`;

/** The order and the paper: this page's, or those of an earlier posting at its address. */
function cribSettings() {
  const earlier = Object.keys(saved.pages).filter((key) => postings()[key]?.address === posting().address).reverse();
  const found = [PAGE_KEY, ...earlier].map((key) => saved.pages[key]?.crib).find((crib) => crib?.format === 1);
  return found ?? { format: /** @type {1} */ (1), order: [], paper: null };
}

const cribPaper = () => cribSettings().paper ?? DATA.crib.paper;

/** Ticked or not. Entries that the student has not placed come last. */
function cribKeysInOrder() {
  const keys = DATA.crib.entries.map(({ key }) => key);
  return [...new Set([...cribSettings().order.filter((key) => keys.includes(key)), ...keys])];
}

/** The entries of weak topics. Those for the weakest questions come first. */
function weakCribKeys() {
  const weak = new Map([...standings()].filter(([id, { isWeak }]) => isWeak && id in DATA.questions));
  const topics = new Set([...weak.keys()].map(topicOf));
  /** @param {CribEntry} entry */
  const mastery = (entry) => Math.min(...entry.questions.map((id) => weak.get(id)?.mastery ?? 2));
  const entries = DATA.crib.entries.filter((entry) => entry.questions.some((id) => topics.has(topicOf(id))));
  return entries.sort((a, b) => mastery(a) - mastery(b)).map(({ key }) => key);
}

/** @param {() => void} changed */
function ownLinesField(changed) {
  const notes = element("textarea", { rows: 3 }, pageState().notes);
  let base = notes.value;
  /** Another tab may have changed the lines since this one showed them.
   * @param {PageState} page */
  const keepNotes = (page) => {
    const caret = keptLines(base, notes.value.slice(0, notes.selectionEnd), page.notes).join("\n").length;
    base = page.notes = mergeLines(base, notes.value, page.notes);
    if (notes.value === base) return;
    notes.value = base;
    notes.setSelectionRange(caret, caret);
  };
  let frame = 0;
  notes.addEventListener("input", () => {
    update(keepNotes);
    // Setting the pages is slow, so a burst of typing sets them once.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(changed);
  });
  return element("label", { class: "field" }, "Your own lines", notes);
}

/** @param {CribPacking} packing */
function cribRoomInWords({ columns, over, room }) {
  const limit = counted(DATA.crib.pages, "page");
  if (over.length) return `Too much for ${limit}: ${over.length} left off.`;
  if (!columns[0].length) return `Nothing on your sheet yet. You may bring ${limit}.`;
  if (room < 0.01) return "It fits, with no room left.";
  return `It fits, with ${room < 1 ? `${Math.floor(100 * room)}% of a page` : `${Math.floor(10 * room) / 10} of your ${limit}`} left.`;
}

async function cribView() {
  // Heights measured in a stand-in font would be wrong.
  await document.fonts.load('8pt "Quizsmith Math"');
  const { entries, pages } = DATA.crib;
  const measureEntries = () => {
    const sources = entries.map(({ key, title, html }) => ({ key, title, body: [...markup(html).children] }));
    return new Map(measureCrib(sources, cribPaper()).map((item) => [item.key, item]));
  };
  let [measured, measuredOn] = [measureEntries(), cribPaper()];
  /** @param {string} key */
  const itemOf = (key) => /** @type {CribItem} */ (measured.get(key));
  /** @param {string} key */
  const hasExample = (key) => itemOf(key).blocks.some((block) => block.isExample) && pageState().ticked[exampleKey(key)] !== false;
  const ownItems = () => {
    // A very long line is cut between words, so that it can run on in the next column.
    const lines = linesOf(pageState().notes.trim()).flatMap((line) => line.match(/.{1,600}(?:\s|$)|.{600}/gu) ?? [" "]);
    const body = lines.map((line) => element("p", { class: "crib-own" }, line));
    return body.length ? measureCrib([{ key: OWN_LINES, title: "My notes", body }], cribPaper()) : [];
  };
  /** @param {PageState["ticked"]} ticked */
  const chosen = (ticked) => cribKeysInOrder().filter((key) => ticked[key]);
  /** @param {PageState["ticked"]} ticked */
  const pack = (ticked, own = ownItems()) => {
    const items = chosen(ticked).map((key) => ({ ...itemOf(key), blocks: itemOf(key).blocks.filter((block) => !block.isExample || ticked[exampleKey(key)] !== false) }));
    return packCrib([...own, ...items], cribPaper(), pages);
  };
  /** @param {PageState["ticked"]} ticks */
  const tick = (ticks) => (update((page) => Object.assign(page.ticked, ticks)), outcome.replaceChildren(), trimmed.replaceChildren(), refresh());
  /** @param {Partial<NonNullable<PageState["crib"]>>} change */
  const arrange = (change) => (update((page) => (page.crib = { ...cribSettings(), ...change })), refresh());

  /** @param {string} key @param {number} by */
  function move(key, by) {
    load();
    const [order, shown] = [cribKeysInOrder(), chosen(pageState().ticked)];
    const other = shown[shown.indexOf(key) + by];
    if (!other || !shown.includes(key)) return;
    const top = () => document.activeElement?.getBoundingClientRect().top ?? 0;
    const before = top();
    arrange({ order: order.map((each) => (each === key ? other : each === other ? key : each)) });
    // The button stays under the finger, for the next tap.
    scrollBy(0, top() - before);
    spoken.textContent = `${itemOf(key).title} is number ${shown.indexOf(other) + 1} of ${shown.length}.`;
  }

  function fitWeak() {
    load();
    const [weak, before, own] = [weakCribKeys(), { ...pageState().ticked }, ownItems()];
    if (!weak.length) return outcome.replaceChildren("No topic is weak so far, so nothing has changed. Practise first, or tick entries yourself.");
    const ticked = { ...before, ...Object.fromEntries(chosen(before).map((key) => [key, false])) };
    /** @param {PageState["ticked"]} more */
    const add = (more) => pack({ ...ticked, ...more }, own).over.every(({ key }) => key === OWN_LINES) && Object.assign(ticked, more);
    for (const key of new Set([...weak, ...chosen(before)])) {
      add({ [key]: true, [exampleKey(key)]: before[exampleKey(key)] !== false }) || add({ [key]: true, [exampleKey(key)]: false });
    }
    tick(ticked);
    const lost = chosen(before).filter((key) => !ticked[key]).length;
    const bare = chosen(ticked).filter((key) => !ticked[exampleKey(key)] && before[exampleKey(key)] !== false).length;
    const undone = Object.fromEntries(Object.keys(ticked).map((key) => [key, before[key] ?? !measured.has(key)]));
    outcome.replaceChildren(
      `Ticked ${weak.filter((key) => ticked[key]).length} of the ${weak.length} for your weak topics. `,
      lost ? `Unticked ${counted(lost, "other")} to make room. ` : "",
      bare ? `Left off ${counted(bare, "example")}. ` : "",
      button("Undo", () => (tick(undone), fit.focus())),
    );
  }

  /** Leaves off examples, the last first, until the sheet fits or has none. */
  function trimExamples() {
    load();
    const [{ ticked }, own] = [pageState(), ownItems()];
    /** @type {PageState["ticked"]} */
    const bare = {};
    for (const key of chosen(ticked).reverse()) {
      if (hasExample(key) && pack({ ...ticked, ...bare }, own).over.length) bare[exampleKey(key)] = false;
    }
    tick(bare);
    const undo = button("Undo", () => (tick(Object.fromEntries(Object.keys(bare).map((key) => [key, true]))), trim.focus()));
    trimmed.replaceChildren(`Left off ${counted(Object.keys(bare).length, "example")}. `, undo);
    undo.focus();
  }

  /** @param {string} key @param {boolean} isOver */
  function row(key, isOver) {
    const { title, blocks } = itemOf(key);
    const example = tickBox("Example", pageState().ticked[exampleKey(key)] !== false, (on) => tick({ [exampleKey(key)]: on }));
    example.firstElementChild?.setAttribute("aria-label", `Example for ${title}`);
    example.firstElementChild?.setAttribute("id", exampleKey(key));
    /** @param {string} arrow @param {string} way @param {number} by */
    const mover = (arrow, way, by) => {
      const made = button(arrow, () => (made.focus({ preventScroll: true }), move(key, by)), { "aria-label": `Move ${title} ${way}`, id: `${key}|${way}` });
      return made;
    };
    const name = element("span", {}, title, isOver && element("b", {}, "Does not fit"));
    return element("li", {}, name, blocks.some((block) => block.isExample) && example, mover("↑", "up", -1), mover("↓", "down", 1));
  }

  function refresh() {
    if (measuredOn !== cribPaper()) [measured, measuredOn] = [measureEntries(), cribPaper()];
    const { ticked } = pageState();
    const packing = pack(ticked);
    const over = new Set(packing.over.map(({ key }) => key));
    const focused = document.activeElement?.id;
    rows.replaceChildren(...chosen(ticked).map((key) => row(key, over.has(key))));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    ordering.hidden = !rows.childElementCount;
    for (const [key, box] of boxes) /** @type {HTMLInputElement} */ (box.firstElementChild).checked = !!ticked[key];
    for (const { own, count } of groups) count.textContent = ` ${own.filter(({ key }) => ticked[key]).length} of ${own.length}`;
    room.textContent = cribRoomInWords(packing);
    gauge.classList.toggle("crib-over", over.size > 0);
    meter.replaceChildren(bar(over.size ? 1 : 1 - packing.room / pages, "Room used"));
    missing.hidden = !over.size;
    missing.textContent = `These will not print: ${packing.over.map(({ title }) => title).join("; ")}. To make room, untick entries or shorten your own lines.`;
    if (chosen(ticked).some(hasExample)) missing.append(trim);
    paper.value = cribPaper();
    sheet.replaceChildren(...cribPages(packing.columns, cribPaper()));
    print.disabled = !packing.columns[0].length;
    print.textContent = over.size ? "Print what fits" : "Print";
    scale();
  }

  function scale() {
    const share = sheet.clientWidth / (CRIB_PAPERS[cribPaper()].width * PIXELS_A_POINT);
    // Enlarged, a whole column is still in view.
    const large = Math.min(1.6, sheet.clientWidth / ((cribColumn(cribPaper()).width + CRIB_MARGIN + CRIB_GUTTER) * PIXELS_A_POINT));
    sheet.style.setProperty("--scale", String((sheet.classList.contains("crib-large") ? large : share) || 1));
  }

  const boxes = new Map(entries.map(({ key, title }) => [key, tickBox(title, false, (on) => tick({ [key]: on }))]));
  const groups = [...new Set(entries.map(({ topic }) => topic))].map((topic) => {
    const [own, count] = [entries.filter((entry) => entry.topic === topic), element("small")];
    return { own, count, node: element("details", {}, element("summary", {}, topic, count), ...own.map(({ key }) => boxes.get(key) ?? false)) };
  });
  /** @param {boolean} on */
  const tickAll = (on) => tick(Object.fromEntries(entries.map(({ key }) => [key, on])));
  const fit = button("Fit my weak topics", fitWeak);
  const [room, outcome] = [element("span", { role: "status" }), element("p", { role: "status", class: "crib-outcome" })];
  const [trim, trimmed] = [button("Leave off examples to make room", trimExamples), element("p", { role: "status", class: "crib-outcome" })];
  const spoken = element("span", { role: "status", class: "crib-spoken" });
  const [meter, rows, missing] = [element("div"), element("ol"), element("p", { class: "crib-missing" })];
  const toPages = button("See pages", () => (preview.scrollIntoView(), preview.querySelector("h3")?.focus({ preventScroll: true })));
  const gauge = element("div", { class: "crib-gauge" }, element("div", {}, room, meter), toPages);
  const ordering = element("details", { class: "crib-order" }, element("summary", {}, "Order and examples"), rows, spoken);
  const paper = element("select", {}, ...Object.entries(CRIB_PAPERS).map(([value, { name }]) => element("option", { value }, name)));
  paper.addEventListener("change", () => arrange({ paper: paper.value === "a4" ? "a4" : "letter" }));
  const print = button("Print", () => window.print(), { class: "primary" });
  const enlarge = button("Enlarge", () => (enlarge.setAttribute("aria-pressed", String(sheet.classList.toggle("crib-large"))), scale()), { "aria-pressed": "false" });
  const sheet = element("div", { class: "crib-sheet", role: "region", "aria-label": "Pages", tabindex: 0 });
  const preview = element(
    "section",
    { class: "card crib-preview" },
    element("h3", { tabindex: -1 }, "Your sheet"),
    missing,
    trimmed,
    element("label", { class: "field" }, "Paper", paper),
    element("div", { class: "actions" }, print, enlarge),
    element("p", {}, element("small", {}, "Print at 100% on that paper, or choose Save as PDF.")),
    sheet,
  );
  new ResizeObserver(() => requestAnimationFrame(scale)).observe(preview);
  refresh();
  const choosing = element(
    "section",
    { class: "card crib-choosing" },
    element("h2", { tabindex: -1 }, "Crib sheet"),
    element("p", {}, `Tick what you want on your sheet. The limit is ${counted(pages, "page")}; a page is one side of the paper.`),
    gauge,
    element("div", { class: "actions" }, fit, button("All", () => tickAll(true)), button("None", () => tickAll(false))),
    outcome,
    ...groups.map(({ node }) => node),
    ownLinesField(refresh),
    ordering,
  );
  return [choosing, preview];
}
