// What has been typed into a form and not yet sent. Nothing throws it away without asking.

import { on, t } from "./page.js";

// Left out are forms that save or keep their own text, and the amounts on a counter that stays open.
const TYPED = `:is(dialog form, form.creation):not([data-autosend], [data-keeps-draft])
  :is(textarea, input:not([type]), input[type=number]:not([data-stay] *))`;

const fields = new Set();
on("input", TYPED, (field) => fields.add(field));
// Ahead of the form's own listeners, which may leave the page.
document.addEventListener(
  "sent",
  ({ target }) => {
    for (const field of fields) if (target.closest("form") === field.form) fields.delete(field);
  },
  { capture: true },
);

// A form that keeps a draft of its own says so with `data-unsent`.
export const unsentIn = (part) =>
  Boolean(part.querySelector("[data-unsent]")) ||
  [...fields].some((field) => part.contains(field) && field.value !== field.defaultValue);

export function mayDiscard(part) {
  if (unsentIn(part) && !confirm(t("discard_typed"))) return false;
  for (const field of fields) if (part.contains(field)) fields.delete(field);
  return true;
}

addEventListener("beforeunload", (event) => unsentIn(document) && event.preventDefault());
