/** @file The Copy button beside a link or a result. */

// The styles hide the button until this script has run.
document.documentElement.classList.add("can-copy");

addEventListener("click", async ({ target }) => {
  const isCopyButton = target instanceof HTMLElement && target.matches("[data-copy]");
  const field = document.getElementById("to-copy");
  const hasField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (!isCopyButton || !hasField) return;

  field.select();
  // A plain-http site has no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  target.textContent = target.dataset.copy ?? "";
});
