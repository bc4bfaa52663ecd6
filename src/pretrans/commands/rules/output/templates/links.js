// Pointing at a span, or tabbing to it, lights up all that shares its data-link.
function light(event) {
  for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
  const link = event.target.closest?.("[data-link]")?.dataset.link;
  if (link === undefined) return;
  for (const element of document.querySelectorAll(`[data-link="${link}"]`)) {
    element.classList.add("lit");
  }
}
document.addEventListener("mouseover", light);
document.addEventListener("focusin", light);
