// Starts the page, and moves between its tabs.

/** @type {Record<string, () => HTMLElement[] | Promise<HTMLElement[]>>} */
const VIEWS = { practise: practiseView, plan: planView, mock: mockView, progress: progressView, crib: cribView };
document.querySelector("[data-view=progress]")?.before(element("button", { type: "button", "data-view": "mock" }, "Mock"));
const TABS = [...document.querySelectorAll("nav button")];
let latestShowing = 0;

/** Each change of tab is a step in the browser's history, so that Back stays within the page.
 * @param {string} wanted */
async function show(wanted, takesFocus = true) {
  load();
  const name = wanted === "practise" && !questionsIn(chosenTopics()).length ? "plan" : wanted;
  if (history.state?.view !== name) history[history.state?.view && history.state.view !== wanted ? "pushState" : "replaceState"]({ view: name }, "");
  const showing = ++latestShowing;
  const sections = await VIEWS[name]();
  if (showing !== latestShowing) return;
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.replaceChildren(...sections);
  warnIfUnsaved();
  if (takesFocus) ignoreSecondTap();
  for (const tab of TABS) tab.setAttribute("aria-current", String(tab.getAttribute("data-view") === name));
  fitWide(main);
  scrollTo(0, 0);
  if (takesFocus) main.querySelector("h2")?.focus({ preventScroll: true });
}

function startPage() {
  update(shareWithOtherPostings);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.type !== "reload") update(beginSitting);
  addEventListener("popstate", () => show(history.state?.view ?? "plan"));
  addEventListener("input", takeTaps);
  document.querySelector("nav")?.removeAttribute("hidden");
  for (const tab of TABS) tab.addEventListener("click", () => show(tab.getAttribute("data-view") ?? "plan"));
  const usual = posting().mock?.handedIn === null ? "mock" : pageState().topics || pageState().open ? "practise" : "plan";
  show(history.state?.view in VIEWS ? history.state.view : usual, false);
}

startPage();
