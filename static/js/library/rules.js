// The GM's fields on the rules page. A field follows the campaign, unless it holds something not yet accepted.

import { send } from "../command.js";
import { showReading } from "../formulas/reading.js";
import { caughtUp } from "../live.js";
import { element, t } from "../page.js";
import { previewPack } from "./packs.js";

// By rule: what was typed and is not saved, and why it was refused, if it was.
const pending = new Map();
const lastRead = new Map();

function show(host) {
  for (const note of host.querySelectorAll(".field-error")) note.remove();
  for (const field of host.querySelectorAll("[data-rule]")) {
    const { typed = field.dataset.value, message } = pending.get(field.dataset.rule) ?? {};
    if (field.value !== typed) field.value = typed;
    if (field.dataset.reading && lastRead.get(field.id) !== typed) showReading(field);
    lastRead.set(field.id, typed);
    field.ariaInvalid = String(Boolean(message));
    // A formula's own note has said what is wrong with it.
    if (message && !field.dataset.reading)
      field.parentElement.append(Object.assign(element("p", "field-error", message), { role: "alert" }));
  }
}

async function refusalOf(field) {
  if ("formula" in field.dataset) {
    const reply = await send(
      { type: "set_rule", name: field.dataset.rule, value: field.value },
      { quiet: true },
    );
    if (reply.ok) await caughtUp(reply.seq);
    return reply.error?.message;
  }
  const parts = field.value.split(/[\s,;]+/).filter(Boolean);
  const many = field.matches(".many");
  if (!parts.every((part) => /^-?\d{1,10}$/.test(part)) || (!many && parts.length !== 1)) {
    return t(many ? "rule_needs_numbers" : "rule_needs_number");
  }
  const value = many ? parts.map(Number) : Number(parts[0]);
  const reply = await send({ type: "set_rule", name: field.dataset.rule, value }, { quiet: true });
  if (reply.ok) field.dataset.value = parts.map(Number).join(", ");
  return reply.error?.message;
}

export default function rules(host) {
  const offerPack = async (pack) => {
    const refusal = await previewPack(pack);
    const note = Object.assign(host.querySelector("[data-pack-refusal]"), { textContent: refusal ?? "" });
    if (refusal) note.scrollIntoView({ block: "nearest" });
  };
  host.addEventListener("click", ({ target }) => {
    const ready = target.closest("[data-ready-pack]")?.dataset.readyPack;
    if (ready) offerPack({ ready });
  });
  host.addEventListener("input", ({ target }) => pending.set(target.dataset.rule, { typed: target.value }));
  host.addEventListener("change", async ({ target }) => {
    if (target.files?.length) {
      offerPack({ file: target.files[0] });
      // So that the same file, once mended, can be chosen again.
      target.value = "";
    }
    if (!target.dataset.rule) return;
    const [name, typed] = [target.dataset.rule, target.value];
    const message = await refusalOf(target);
    if (pending.get(name)?.typed !== typed) return;
    if (message) pending.set(name, { typed, message });
    else pending.delete(name);
    show(host);
  });
  host.addEventListener("sent", ({ target }) => {
    pending.delete(JSON.parse(target.dataset.command).name);
    show(host);
  });
  // The frame's panels are swapped in just after this event.
  document.addEventListener("swapped", () => setTimeout(show, 0, host));
  show(host);
}
