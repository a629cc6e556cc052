// Guided creation. The page only gathers the choices: the server says what they come to.

import { readForm } from "../forms.js";
import { fetchHtml, leaveFor } from "../page.js";

export default function creation(form) {
  const totals = form.querySelector("[data-totals]");
  let latest = 0;

  async function refresh() {
    const { stats, talents, kit } = readForm(form);
    const ticket = ++latest;
    const query = new URLSearchParams({ subject: JSON.stringify({ stats, talents, kit }) });
    const html = await fetchHtml(`dialog/new_hero_totals?${query}`);
    if (!html || ticket !== latest) return;
    totals.innerHTML = html;
    form.querySelector(".totals button").dataset.confirm = totals.querySelector(".budgets").dataset.forfeit;
  }

  form.addEventListener("input", ({ target }) => {
    for (const [name, value] of Object.entries(JSON.parse(target.dataset.stats ?? "{}"))) {
      form.elements[`stats.${name}`].value = value;
    }
    if (target.dataset.talents) {
      const suggested = target.dataset.talents.split(" ");
      for (const box of form.querySelectorAll("[name='talents[]']"))
        box.checked = suggested.includes(box.value);
    }
    if (/^(stats\.|talents|kit)/.test(target.name)) refresh();
  });

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step]");
    if (!button) return;
    button.parentElement.querySelector("input").stepUp(Number(button.dataset.step));
    refresh();
  });

  form.addEventListener("sent", ({ detail: { events } }) => {
    leaveFor(`characters?${new URLSearchParams({ subject: events[0].character.key })}`);
  });

  // A browser may have put earlier choices back into the form.
  refresh();
}
