// Follows each running job, and loads the screen again when one ends.

async function follow(panel) {
  const [step, bar] = [panel.querySelector("[data-step]"), panel.querySelector("progress")];
  try {
    for (;;) {
      const said = await (await fetch(panel.dataset.job)).json();
      if (said.ended) return location.reload();
      if (!said.total) continue;
      step.textContent = `${said.doing}: ${said.done} of ${said.total}`;
      Object.assign(bar, { max: said.total, value: said.done });
    }
  } catch {
    step.textContent = "quizsmith does not answer. Is it still running?";
  }
}

document.querySelectorAll("[data-job]").forEach(follow);
