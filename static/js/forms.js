// A form as the fields of a command, and a refusal marked on the form's own fields.
//
// `a.b` nests, and a part that is a number makes a list. `a..` has the key `.`, and
// `a[]` gathers a list. A number field gives a number, a checkbox without a value a boolean, and `data-json`
// whatever its value spells. An empty field is left out, unless `data-empty` says what it stands for, as JSON.

import { element, t } from "./page.js";

function readField(field) {
  if (field.type === "checkbox" && !field.hasAttribute("value")) return field.checked;
  if (["checkbox", "radio"].includes(field.type) && !field.checked) return undefined;
  if (field.value === "") return "empty" in field.dataset ? JSON.parse(field.dataset.empty) : undefined;
  if ("json" in field.dataset) return JSON.parse(field.value);
  return ["number", "range"].includes(field.type) ? Number(field.value) : field.value;
}

function place(fields, name, value) {
  const path = name.replace(/\[\]$/, "").split(/\.(?!$)/);
  const last = path.pop();
  let holder = fields;
  path.forEach((part, depth) => {
    if (!Object.hasOwn(holder, part)) holder[part] = /^\d+$/.test(path[depth + 1] ?? last) ? [] : {};
    holder = holder[part];
  });
  if (!name.endsWith("[]")) holder[last] = value;
  else holder[last] = [...(holder[last] ?? []), ...(value === undefined ? [] : [value])];
}

export function readForm(form, submitter, fields = {}) {
  for (const field of form.elements) {
    if (!field.name || field.matches(":disabled") || field.type === "file") continue;
    if (field.type === "submit" && field !== submitter) continue;
    const value = readField(field);
    if (value !== undefined || field.name.endsWith("[]")) place(fields, field.name, value);
  }
  return fields;
}

// The server knows nothing of a refusal, so a push would wipe it off the page before it was read.
const refusals = new Map();

/** A morph may turn a form into another. */
const purposeOf = ({ id, dataset }) =>
  JSON.stringify({ id, ...JSON.parse(dataset.command ?? "{}"), expect: null });

function keepShowing(host, show) {
  refusals.set(host, { purpose: purposeOf(host), show });
}

document.addEventListener("swapped", () => {
  for (const [host, { purpose, show }] of refusals) {
    if (host.isConnected && purposeOf(host) === purpose) show();
    else refusals.delete(host);
  }
});

/** Marks each refused field and keeps what was typed. Returns whether there was a field to mark. */
export function markErrors(form, errors = {}) {
  keepShowing(form, () => form.querySelector(".field-error") || mark(form, errors));
  const [first] = mark(form, errors);
  first?.focus();
  return Boolean(first);
}

function mark(form, errors) {
  for (const note of form.querySelectorAll(".field-error")) note.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  const marked = [];
  for (const [path, message] of Object.entries(errors)) {
    const field = [...form.elements].find(({ name, type }) => {
      const own = name?.replace(/\[\]$/, "");
      return (
        own && type !== "hidden" && (own === path || path.startsWith(`${own}.`) || own.startsWith(`${path}.`))
      );
    });
    if (!field || marked.includes(field)) continue;
    field.setAttribute("aria-invalid", "true");
    const note = element("p", "field-error", message);
    note.setAttribute("role", "alert");
    (field.closest("label:not(.field)") ?? field).after(note);
    marked.push(field);
  }
  return marked;
}

/** Shows the other side of an edit that collided, at the top of `host`, and leaves what was typed alone. */
export function showCollision(host, error) {
  host.querySelector(".collision")?.remove();
  refusals.delete(host);
  if (error?.code !== "edit_collides") return;
  const parts = Object.entries(error.fields).map(([path, theirs]) => {
    const [name, place] = path.split(".");
    const label = host.querySelector(`[name="${CSS.escape(name)}"]`)?.labels?.[0]?.firstChild?.textContent;
    // Which line of a text, or which row of a list.
    const where = [label?.trim(), /^\d+$/.test(place) && t("nth_line", { n: Number(place) + 1 })].filter(
      Boolean,
    );
    return element("li", "", element("b", "", where.map((part) => `${part}. `).join("")), theirs);
  });
  const box = element("div", "collision", element("p", "", error.message), element("ul", "", ...parts));
  box.setAttribute("role", "alert");
  host.prepend(box);
  const shown = box.cloneNode(true);
  keepShowing(host, () => host.querySelector(".collision") || host.prepend(shown.cloneNode(true)));
  box.scrollIntoView({ block: "nearest" });
}
