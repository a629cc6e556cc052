// The form for a new map: blank, generated, or from a picture or another tool's file.

import { send } from "../../command.js";
import { markErrors, readForm } from "../../forms.js";
import { previewMap } from "../../map-import.js";
import { leaveFor, post, toast } from "../../page.js";
import { byCount } from "./fitting.js";
import { uploadMapPicture } from "./upload.js";

const create = (fields) => send({ type: "create_map", ...fields }, { quiet: true });

const SOURCES = {
  blank: create,
  generated: (fields) => post("generated-maps", fields),
  async picture({ name, grid, width, height }, form) {
    const picture = await uploadMapPicture(form.elements.file.files[0], form.querySelector("progress"));
    if (picture.error) return { error: { fields: { file: picture.error.message } } };
    return create({ name, ...byCount(picture, grid, width, height) });
  },
};

export default function mountNewMap(form) {
  const { elements } = form;
  const bar = form.querySelector("progress");
  const pictures = elements.file.accept;
  const showSource = () => {
    for (const part of form.querySelectorAll("[data-source]")) {
      part.hidden = !part.dataset.source.split(" ").includes(elements.source.value);
      part.disabled = part.hidden;
    }
    elements.file.accept = elements.source.value === "file" ? "" : pictures;
    // A picture's own shape gives the rows, unless they are typed.
    elements.height.required = elements.source.value !== "picture";
    elements.height.value = elements.height.required ? elements.height.value || 24 : "";
  };
  elements.seed.value = Math.floor(Math.random() * 1e6);
  showSource();
  form.addEventListener("change", ({ target }) => target.name === "source" && showSource());
  // The preview of a map's file takes this form's place in the dialog.
  elements.file.addEventListener("change", async ({ target }) => {
    if (elements.source.value !== "file") return;
    const [file] = target.files;
    target.value = "";
    const refusal = file && (await previewMap(file));
    markErrors(form, refusal ? { file: refusal } : {});
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { source, ...fields } = readForm(form);
    elements.create.disabled = true;
    bar.hidden = false;
    bar.removeAttribute("value");
    const { error, events } = await SOURCES[source](fields, form);
    if (!error) {
      form.dispatchEvent(new Event("sent", { bubbles: true }));
      return leaveFor(`maps?subject=${events[0].map}#${source === "picture" ? source : ""}`);
    }
    elements.create.disabled = false;
    bar.hidden = true;
    if (!markErrors(form, error.fields)) toast(error.message);
  });
  elements.create.disabled = false;
}
