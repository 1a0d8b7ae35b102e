// Filters the list and shows a sample in place. The address always says what is on the screen.

const filters = document.querySelector("#filters");
let latest = 0;
let pause;

async function show(address, ids) {
  const turn = ++latest;
  const reply = await fetch(address).catch(() => null);
  if (!reply?.ok) return location.assign(address);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (turn !== latest) return;
  const focused = document.activeElement.id;
  for (const id of ids) {
    const [old, fresh] = [document, page].map((one) => one.getElementById(id));
    old.replaceChildren(...fresh.childNodes);
    old.hidden = fresh.hidden;
    old.scrollTop = 0;
  }
  history.replaceState(null, "", address);
  if (focused) document.getElementById(focused)?.focus();
}

function search() {
  const asked = [...new FormData(filters)].filter(([, value]) => value);
  show(`?${new URLSearchParams(asked)}`, ["count", "found", "shown"]);
}

filters.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(search, 150);
});

filters.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-shows]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await show(link.href, ["shown"]);
  if (!link.closest("#found")) return;
  document.querySelector("#found [aria-current]")?.removeAttribute("aria-current");
  link.ariaCurrent = "true";
  // From the keyboard, the sample is otherwise a whole list away.
  if (!event.detail) document.querySelector("#shown").focus();
});

document.querySelector("#shown").addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector("#found [aria-current]")?.focus();
});
