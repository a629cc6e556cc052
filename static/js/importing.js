// The Import screen: send a file or pasted text to be read, show how it was, and save what the GM keeps.

import { send } from "./command.js";
import { previewPack } from "./library/packs.js";
import { offerMap } from "./map-import.js";
import { element, on, post, t } from "./page.js";

function chosen(checkbox) {
  const item = checkbox.closest(".import-item");
  const thing = JSON.parse(checkbox.value);
  const name = item.querySelector("[name=name]")?.value.trim();
  const region = item.querySelector("[name=region]")?.value;
  if (name) thing.fields.name = name;
  return { thing, region: region && { ...JSON.parse(region), table: thing.key } };
}

export default function start(screen) {
  const [result, status, preview] = ["result", "status", "preview"].map((id) =>
    screen.querySelector(`#import-${id}`),
  );
  let latest = 0;

  function tell(tone, ...content) {
    status.className = tone;
    status.replaceChildren(...content);
    result.focus({ preventScroll: true });
    result.scrollIntoView({ block: "start" });
  }

  async function read(file) {
    const asked = ++latest;
    preview.replaceChildren();
    tell("soft", t("import_reading"));
    if (/\.toml$/i.test(file.name ?? "")) {
      const refusal = await previewPack({ file });
      return tell("bad", refusal ?? "");
    }
    const address = `imports/preview?name=${encodeURIComponent(file.name ?? "")}`;
    const reply = await post(address, file).catch(() => ({ error: { message: t("import_not_sent") } }));
    if (asked !== latest) return;
    if (reply.error) return tell("bad", reply.error.message);
    preview.innerHTML = reply.html;
    offerMap(preview, file);
    tell("");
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
    for (const checkbox of preview.querySelectorAll("[name=keep]:enabled")) checkbox.checked = all.checked;
  });
  on("submit", "#import-choice", async (form, event) => {
    event.preventDefault();
    form.inert = true;
    await save(form);
    form.inert = false;
  });
  screen.dataset.ready = "";
}
