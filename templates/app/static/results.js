// Files dropped on a panel, their size, and a gradebook that follows its chosen column.

for (const input of document.querySelectorAll(".intake input[type=file]")) {
  const { form } = input;
  const most = Number(input.dataset.mostMb);
  const check = () => {
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    const tooMany = !input.multiple && input.files.length > 1 ? "Choose just one file." : "";
    input.setCustomValidity(size > most * 1e6 ? `That is over the limit of ${most} MB.` : tooMany);
  };
  const highlight = (isOver) => input.parentElement.classList.toggle("over", isOver);
  input.addEventListener("change", check);
  form.addEventListener("dragleave", () => highlight(false));
  form.addEventListener("dragover", (event) => {
    event.preventDefault();
    highlight(true);
  });
  form.addEventListener("drop", (event) => {
    event.preventDefault();
    highlight(false);
    input.files = event.dataTransfer.files;
    check();
    form.requestSubmit();
  });
}

document.querySelector("#column")?.addEventListener("change", () => {
  // The link is for the column that was chosen before.
  document.querySelector("#filled")?.closest("section").remove();
  document.querySelector(".rows")?.remove();
});
