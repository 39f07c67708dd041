/** @file The Print button. It is hidden until this has run, since it would do nothing. */

const button = document.getElementById("print");
if (button) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}
