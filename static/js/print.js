/** @file The Print button. It is hidden until this has run, since it would do nothing. */

const button = document.getElementById("print");
if (button) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

// What is folded away on the screen belongs on the paper.
addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("details[data-printed]")) folded.setAttribute("open", "");
});
