// Trying what the library's editor holds, before it is saved.

import { openDialog } from "../dialog.js";
import { setAt } from "../library/draft.js";

let tried;

export async function tryDraft(editor) {
  const checked = await editor.refresh();
  const [fault] = Object.entries(checked.errors ?? {});
  if (fault) {
    editor.host.classList.add("touched");
    await editor.refresh();
    return editor.pointAt(...fault);
  }
  if (checked.error) return;
  tried = { editor, fields: checked.fields };
  openDialog(`dialog/trial?subject=${editor.kind}/${encodeURIComponent(editor.key ?? "")}`);
}

/** `key` is what the scenes call the thing, which a new monster or table needs before it has its own. */
export function triedDraft(key) {
  const { editor, fields } = tried;
  const thing = {
    kind: editor.kind,
    key: ["monster", "table"].includes(editor.kind) ? key : editor.key,
    fields,
  };
  return {
    change: () => ({ type: "save_to_library", things: [thing] }),
    adopt: () => editor.save(),
    setHealth: (health) => editor.alter(() => setAt(editor.draft, "stats.max_hp", health)),
  };
}
