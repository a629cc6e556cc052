// The preview of a map's file, and its button, which makes the map and leads to its editor.

import { showInDialog } from "./dialog.js";
import { readForm } from "./forms.js";
import { uploadMapPicture } from "./map/editor/upload.js";
import { leaveFor, once, post } from "./page.js";

async function make(form, file) {
  const bar = form.querySelector("progress");
  const supplied = form.elements.picture?.files[0];
  const picture = supplied ? await uploadMapPicture(supplied, bar) : {};
  if (picture.error) return picture;
  bar.removeAttribute("value");
  bar.hidden = false;
  const made = await post(`imports/map?${new URLSearchParams({ ...readForm(form), ...picture })}`, file);
  bar.hidden = true;
  return made;
}

/** If `host` holds the preview of a map, let its button make the map of this file. */
export function offerMap(host, file, name = "") {
  const form = host.querySelector(".map-import");
  if (!form) return;
  const [button, alert] = [".primary", "[role=alert]"].map((it) => form.querySelector(it));
  form.elements.name.value =
    name || form.elements.name.value || (file.name ?? "").replace(/\.\w+$/, "").slice(0, 80);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = alert.hidden = true;
    const made = await once("imports/map", () => make(form, file));
    if (made.error) {
      alert.textContent = made.error.message;
      button.disabled = alert.hidden = false;
      return;
    }
    form.dispatchEvent(new Event("sent", { bubbles: true }));
    const [screen, key] = made.map ? ["maps", made.map] : ["battle_map", made.battle_map];
    leaveFor(`${screen}?subject=${encodeURIComponent(key)}`);
  });
}

/** In the dialog. Resolves to why the file is refused, if it is. */
export async function previewMap(file, name) {
  const reply = await post("imports/map/preview", file);
  if (reply.error) return reply.error.message;
  await showInDialog(reply.html);
  offerMap(document.getElementById("dialog"), file, name);
}
