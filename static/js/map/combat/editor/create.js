// A new battle map: blank, or from a picture or a map's file. It ends in the map's editor.

import { send } from "../../../command.js";
import { markErrors, readForm } from "../../../forms.js";
import { previewMap } from "../../../map-import.js";
import { element, leaveFor, once, post } from "../../../page.js";
import { awaitTiles } from "../../editor/upload.js";

const BLANK = { width: 24, height: 16 };

export default function mountForm(form) {
  const { file, name, width, height, ground } = form.elements;
  const [progress, notes, button] = ["progress", "[role=status]", ".primary"].map((it) =>
    form.querySelector(it),
  );

  const refuse = (message) => notes.replaceChildren(element("p", "notice bad", message));

  /** A file that is no picture brings its own grid, so it is previewed and made in a dialog. */
  async function preview(chosen) {
    file.value = "";
    file.dispatchEvent(new Event("change", { bubbles: true }));
    notes.replaceChildren();
    progress.removeAttribute("value");
    progress.hidden = false;
    const refusal = await previewMap(chosen, name.value);
    progress.hidden = true;
    if (refusal) refuse(refusal);
  }

  file.addEventListener("change", () => {
    const chosen = file.files[0];
    // Windows gives a phone's HEIC no type.
    const isPicture = chosen?.type.startsWith("image/") || /\.(hei[cf]|avif)$/i.test(chosen?.name);
    if (chosen && !isPicture) return preview(chosen);
    name.value ||= chosen?.name.replace(/\.\w+$/, "").slice(0, 80) ?? "";
    // Map makers put the grid into the file's name.
    const named = chosen?.name.match(/(?<!\d)(\d{1,3})\s?[x×х]\s?(\d{1,3})(?!\d)/i);
    if (named) [, width.value, height.value] = named;
    for (const side of [width, height]) side.placeholder = chosen ? "" : BLANK[side.name];
    width.required = Boolean(chosen);
    ground.disabled = Boolean(chosen);
  });

  async function create(fields) {
    if (!file.files[0]) {
      const reply = await send({ type: "create_battle_map", ...BLANK, ...fields }, { quiet: true });
      return reply.ok ? reply.events[0] : reply;
    }
    progress.removeAttribute("value");
    progress.hidden = false;
    const address = `battle-maps?${new URLSearchParams(fields)}`;
    const made = await once(address, () => post(address, file.files[0]));
    return made.picture ? { ...made, ...(await awaitTiles(made.picture, progress)) } : made;
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    notes.replaceChildren();
    const made = await create(readForm(form));
    progress.hidden = true;
    button.disabled = false;
    if (markErrors(form, made.error?.fields)) return;
    if (made.error) return refuse(made.error.message);
    leaveFor(`battle_map?subject=${encodeURIComponent(made.battle_map)}`);
  });
}
