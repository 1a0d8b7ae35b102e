// Starts the page, and moves between its tabs.

/** @type {Record<string, () => HTMLElement[] | Promise<HTMLElement[]>>} */
const VIEWS = { practise: practiseView, plan: planView, progress: progressView, crib: cribView };
const TABS = [...document.querySelectorAll("nav button")];

/** @param {string} wanted */
async function show(wanted, takesFocus = true) {
  load();
  const name = wanted === "practise" && !questionsIn(chosenTopics()).length ? "plan" : wanted;
  const sections = await VIEWS[name]();
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.replaceChildren(...sections);
  warnIfUnsaved();
  if (takesFocus) ignoreSecondTap();
  for (const tab of TABS) tab.setAttribute("aria-current", String(tab.getAttribute("data-view") === name));
  fitWide(main);
  scrollTo(0, 0);
  if (takesFocus) main.querySelector("h2")?.focus({ preventScroll: true });
}

// An older browser keeps the page's opening message.
if ("DecompressionStream" in globalThis) {
  update(shareWithOtherPostings);
  addEventListener("input", takeTaps);
  document.querySelector("nav")?.removeAttribute("hidden");
  for (const tab of TABS) tab.addEventListener("click", () => show(tab.getAttribute("data-view") ?? "plan"));
  show(pageState().topics || pageState().open ? "practise" : "plan", false);
}
