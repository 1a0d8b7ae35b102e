// A roster that is dropped anywhere on the screen is read at once.

const zone = document.querySelector("[data-drop]");
const field = zone?.querySelector("[type=file]");

if (field) {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("dropping");
  });
  addEventListener("dragleave", () => zone.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    zone.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    field.files = event.dataTransfer.files;
    field.form.requestSubmit();
  });
}
