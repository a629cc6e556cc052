// Uploading sounds, or pictures to show, one after another. Each is named after its file.

import { send } from "../command.js";
import { refreshDialog } from "../dialog.js";
import { post, t, toast } from "../page.js";

const LONGEST_NAME = 80;

const nameOf = (file) =>
  [
    ...(file.name
      .replace(/\.\w+$/, "")
      .replaceAll("_", " ")
      .trim() || file.name),
  ]
    .slice(0, LONGEST_NAME)
    .join("");

const SENDERS = {
  sounds: (file, { channel }) => post(`sounds?${new URLSearchParams({ name: nameOf(file), channel })}`, file),
  async pictures(file) {
    const { error, picture } = await post("pictures?use=handout", file);
    return error ? { error } : send({ type: "add_slide", name: nameOf(file), picture }, { quiet: true });
  },
};

export default function upload(label) {
  label.addEventListener("change", async ({ target: chooser }) => {
    const [files, refusals] = [[...chooser.files], []];
    const settings = { ...label.dataset };
    chooser.value = "";
    for (const file of files) {
      toast(t("uploading_file", { name: file.name }));
      const { error } = await SENDERS[settings.sends](file, settings);
      if (error) refusals.push(`${file.name}: ${error.message}`);
      refreshDialog();
    }
    if (files.length) toast(refusals.join(" ") || t("files_added", { n: files.length }));
  });
}
