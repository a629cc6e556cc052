// The GM's card for a player's idea. What belongs to a check is there only once a stat is chosen.

export default function card(form) {
  const { check, against } = form.elements;
  const way = () => form.querySelector("[data-way-of-check]:checked")?.value;
  let isOwnChoice = false;

  function show({ target } = {}) {
    isOwnChoice ||= Boolean(against) && target === against;
    if (against && !isOwnChoice) against.value = check.value;
    for (const part of form.querySelectorAll("[data-with-check]")) part.disabled = !check?.value;
    if (against) against.closest("fieldset").disabled = way() !== "opposed";
    form.elements.secret.value = String(way() === "secret");
    const send = form.querySelector(".button.primary");
    send.textContent = check?.value ? send.dataset.roll : send.dataset.allow;
  }

  form.addEventListener("change", show);
  show();
}
