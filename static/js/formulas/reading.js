// What a formula comes to, or where it goes wrong, in the element that its field's `data-reading` names.

import { on, post } from "../page.js";

const TYPING_MS = 200;
const timers = new WeakMap();

export async function showReading(field) {
  const note = document.getElementById(field.dataset.reading);
  const formula = field.value;
  if (!note) return;
  if (!formula.trim()) return note.replaceChildren();
  const whose = document.getElementById("formula-sample") ?? field.form?.elements["characters[]"];
  const { html } = await post("formulas/reading", {
    formula,
    allowed: field.dataset.formula.split(" ").filter(Boolean),
    is_test: "isTest" in field.dataset,
    sample: whose?.value || null,
  });
  if (field.value === formula) note.innerHTML = html ?? "";
}

on("input", "[data-reading]", (field) => {
  clearTimeout(timers.get(field));
  timers.set(field, setTimeout(showReading, TYPING_MS, field));
});

on("change", "#formula-sample", () => document.querySelectorAll("[data-reading]").forEach(showReading));
