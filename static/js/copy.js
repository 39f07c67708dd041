/** @file The Copy button beside a link or a result. */

document.documentElement.classList.add("can-copy");

addEventListener("click", async ({ target }) => {
  const field = document.getElementById("to-copy");
  if (!(target instanceof HTMLElement && target.matches("[data-copy]"))) return;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.select();
  // A plain-http site has no clipboard API.
  await (navigator.clipboard?.writeText(field.value) ?? document.execCommand("copy"));
  target.textContent = target.dataset.copy ?? "";
});
