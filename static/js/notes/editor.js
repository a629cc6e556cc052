// Writing a note: pictures go up at once, and text that was not saved is there when the editor opens again.

import { recall, remember } from "../chat/memory.js";
import { leaveFor, post, t, toast } from "../page.js";

export default function editor(form) {
  const { title, text } = form.elements;
  const chooser = form.querySelector("[type=file]");
  const save = form.querySelector(".button.primary");
  const name = `draft/${JSON.parse(form.dataset.command).note ?? "new"}`;
  const saved = [title.defaultValue, text.defaultValue];
  const keepDraft = () => remember(name, { saved, typed: [title.value, text.value] });

  // A draft of a note that has been saved since, from another device, would undo that.
  const draft = recall(name);
  if (draft && String(draft.saved) === String(saved) && String(draft.typed) !== String(saved)) {
    [title.value, text.value] = draft.typed;
    toast(t("chat_draft_restored"));
  }

  form.addEventListener("input", keepDraft);
  form.addEventListener("sent", ({ detail: { events } }) => {
    remember(name, null);
    leaveFor(`journal?subject=${events[0].note}`);
  });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (!file) return;
    save.disabled = true;
    const reply = await post("pictures?use=handout", file).catch(() => ({
      error: { message: t("chat_unreachable") },
    }));
    save.disabled = false;
    chooser.value = "";
    if (reply.error) return toast(reply.error.message);
    // Not the file's name, which may give away what the picture is meant to hide.
    text.setRangeText(`\n![](pictures/${reply.picture})\n`, text.selectionEnd, text.selectionEnd, "end");
    keepDraft();
  });
}
