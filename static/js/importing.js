// The Import screen: send a file or pasted text to be read, show how it was, and save what the GM keeps.

import { send } from "./command.js";
import { previewPack } from "./library/packs.js";
import { offerMap } from "./map-import.js";
import { fillOptions } from "./options.js";
import { awaited, element, on, post, t } from "./page.js";

function chosen(checkbox) {
  const item = checkbox.closest(".import-item");
  const thing = JSON.parse(checkbox.value);
  const name = item.querySelector("[name=name]")?.value.trim();
  const region = item.querySelector("[name=region]")?.value;
  if (name) thing.fields.name = name;
  return { thing, region: region && { ...JSON.parse(region), table: thing.key } };
}

/** A control that changes what the others mean has those guessed afresh. */
function corrected(corrections, control) {
  const [name, at, part, column] = control.dataset.correct.split(".");
  const value = { checkbox: control.checked, radio: Number(control.value) }[control.type] ?? control.value;
  if (name !== "grids") return { ...corrections, [name]: value, grids: {} };
  const grid = corrections.grids?.[at] ?? {};
  const kept = { kind: {}, across: { kind: grid.kind } }[part] ?? grid;
  const change = column ? { roles: { ...grid.roles, [column]: value } } : { [part]: value };
  return { ...corrections, grids: { ...corrections.grids, [at]: { ...kept, ...change } } };
}

export default function start(screen) {
  const [result, status, preview] = ["result", "status", "preview"].map((id) =>
    screen.querySelector(`#import-${id}`),
  );
  const typed = new Map();
  let [latest, file, corrections] = [0, null, {}];
  // The last reading that was not refused.
  let shown;

  function tell(tone, ...content) {
    status.className = tone;
    status.replaceChildren(...content);
    result.focus({ preventScroll: true });
    result.scrollIntoView({ block: "start" });
  }

  async function ask() {
    const asked = ++latest;
    const query = new URLSearchParams({ name: file.name ?? "", corrections: JSON.stringify(corrections) });
    const reply = await post(`imports/preview?${query}`, file);
    return asked === latest && reply;
  }

  async function read(chosenFile) {
    [file, corrections] = [chosenFile, {}];
    latest++;
    typed.clear();
    preview.ariaBusy = "false";
    preview.replaceChildren();
    tell("soft", t("import_reading"));
    if (/\.toml$/i.test(file.name ?? "")) return tell("bad", (await previewPack({ file })) ?? "");
    const reply = await ask();
    if (!reply) return;
    shown = { corrections, html: reply.html ?? "" };
    preview.innerHTML = shown.html;
    offerMap(preview, file);
    tell(reply.error ? "bad" : "", reply.error?.message ?? "");
  }

  /** A refused correction is taken back, so that the controls never say other than what would be saved. */
  async function correct(control) {
    corrections = corrected(corrections, control);
    preview.ariaBusy = "true";
    status.replaceChildren();
    const reply = await awaited(ask());
    if (!reply) return;
    preview.ariaBusy = "false";
    if (reply.error) corrections = shown.corrections;
    else shown = { corrections, html: reply.html };
    redraw(control);
    if (reply.error) tell("bad", reply.error.message);
  }

  /** It keeps what is unfolded, ticked and typed, and the focus. */
  function redraw(changed) {
    const byId = (id) => document.getElementById(id) ?? {};
    const folds = [...preview.querySelectorAll("details[id]")].map(({ id, open }) => [id, open]);
    const scrolls = [...preview.querySelectorAll(".import-cells")].map(({ scrollLeft }) => scrollLeft);
    const focused = document.activeElement;
    preview.innerHTML = shown.html;
    for (const [id, open] of folds) byId(id).open = open;
    for (const id of typed.keys()) fillOptions(byId(id));
    for (const [id, state] of typed) if (!byId(id).disabled) Object.assign(byId(id), state);
    for (const [at, cells] of preview.querySelectorAll(".import-cells").entries())
      cells.scrollLeft = scrolls[at];
    if (focused.type === "text" && focused !== changed) byId(focused.id).value = focused.value;
    byId(focused.id).focus?.({ preventScroll: true });
  }

  async function save(form) {
    const kept = [...form.querySelectorAll("[name=keep]:checked")].map(chosen);
    if (!kept.length) return tell("bad", t("import_none_chosen"));
    const things = kept.map(({ thing }) => thing);
    const regions = kept.map(({ region }) => region).filter(Boolean);
    const reply = await send(
      { type: "import_to_library", things, regions },
      { quiet: true, path: "imports/save" },
    );
    if (!reply.ok) return tell("bad", reply.error.message);
    const link = element("a", "", t("import_open_library"));
    link.href = `library?subject=${encodeURIComponent(`${things[0].kind}/${things[0].key}`)}`;
    preview.replaceChildren();
    tell("good", t("import_saved", { n: things.length }), " ", link);
  }

  on("submit", "#import-source", (form, event) => {
    event.preventDefault();
    read(new Blob([form.querySelector("textarea").value]));
  });
  on("change", "#import-source [type=file]", (input) => {
    if (input.files.length) read(input.files[0]);
    // So that the same file, once mended, can be chosen again.
    input.value = "";
  });
  on("dragover", ".importing", (_, event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
  on("drop", ".importing", (_, event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    read(event.dataTransfer.files[0]);
  });
  on("change", "#import-all", (all) => {
    for (const checkbox of [all, ...preview.querySelectorAll("[name=keep]:enabled")]) {
      checkbox.checked = all.checked;
      typed.set(checkbox.id, { checked: all.checked });
    }
  });
  on("change", "[name=keep]", () => {
    const all = document.getElementById("import-all");
    if (!all) return;
    all.checked = !preview.querySelector("[name=keep]:enabled:not(:checked)");
    typed.set(all.id, { checked: all.checked });
  });
  on("change", "[data-correct]", correct);
  on("input", ".import-item [id]", ({ id, type, checked, value }) =>
    typed.set(id, type === "checkbox" ? { checked } : { value }),
  );
  // Enter in the die's field would save the tables as they were before it was changed.
  on("keydown", "input[data-correct]", (field, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    correct(field);
  });
  on("submit", "#import-choice", async (form, event) => {
    event.preventDefault();
    if (preview.ariaBusy === "true") return tell("soft", t("import_changed"));
    form.inert = true;
    await save(form);
    form.inert = false;
  });
  screen.dataset.ready = "";
}
