// Works through the page in Firefox, and prints what each screen says. RIGHT is the first answer.
(async () => {
  const say = (name, words) => dump(`student ${JSON.stringify([name, words])}\n`);
  const pause = () => new Promise((done) => setTimeout(done, 100));
  const find = (selector) => document.querySelector(selector);
  const press = async (...names) => {
    for (const name of names) {
      [...document.querySelectorAll("button")].findLast((one) => one.textContent === name).click();
      await pause();
    }
  };
  const type = (text) => {
    find(".field input").value = text;
    find(".field input").dispatchEvent(new Event("input", { bubbles: true }));
  };
  const isHosted = () =>
    new Promise((done) => Object.assign(new Image(), { onload: () => done(true), onerror: () => done(false), src: `icon.png?${Date.now()}` }));
  addEventListener("error", (event) => say("error", event.message));
  addEventListener("unhandledrejection", (event) => say("error", String(event.reason)));
  await pause();
  if (sessionStorage.isOffline) {
    await press("Progress");
    return say("offline", find("main").innerText);
  }
  await press("Start practising");
  type("77777");
  await press("Check", "Hint");
  say("wrong", find("form").innerText);
  type(RIGHT);
  await press("Check");
  say("right", find(".verdict").innerText);
  await press("Mock", "Start the mock exam");
  type(RIGHT);
  await press("Hand in", "Yes, mark it");
  say("mock", find("main").innerText);
  await press("Crib");
  say("crib", find("main").innerText);
  await navigator.serviceWorker.ready;
  say("kept", "");
  while (await isHosted()) await pause();
  sessionStorage.isOffline = true;
  location.reload();
})();
