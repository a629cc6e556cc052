// Writing a note: pictures go up at once, and text that was not saved is there when the editor opens again.

import { recall, remember } from "../memory.js";
import { leaveFor, t, toast } from "../page.js";
import { uploadPicture } from "../pictures.js";
import { offerLinks } from "./linking.js";

export default function editor(form) {
  const { title, text } = form.elements;
  const chooser = form.querySelector("[type=file]");
  const save = form.querySelector(".button.primary");
  const command = JSON.parse(form.dataset.command);
  const name = `draft/${command.note ?? "new"}`;
  const keepDraft = () => remember(name, { expect: command.expect, typed: [title.value, text.value] });

  // A draft keeps the seq that it began from, so that it is merged with any save made elsewhere since.
  const draft = recall(name);
  if (draft && String(draft.typed) !== String([title.defaultValue, text.defaultValue])) {
    [title.value, text.value] = draft.typed;
    command.expect = draft.expect ?? command.expect;
    form.dataset.command = JSON.stringify(command);
    toast(t("chat_draft_restored"));
  }

  // Where a link or a picture goes until the text is touched.
  if (document.activeElement !== text) text.selectionStart = text.value.length;
  offerLinks(form, text);
  form.addEventListener("input", keepDraft);
  form.addEventListener("sent", ({ detail: { events } }) => {
    remember(name, null);
    leaveFor(`journal?subject=${events[0].note}`);
  });
  chooser.addEventListener("change", async () => {
    save.disabled = true;
    const picture = await uploadPicture(chooser, "handout");
    save.disabled = false;
    chooser.value = "";
    if (!picture) return;
    // Not the file's name, which may give away what the picture is meant to hide.
    text.setRangeText(`\n![](pictures/${picture})\n`, text.selectionEnd, text.selectionEnd, "end");
    keepDraft();
  });
}
