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

/** `key` is what the scenes call the thing, which a new one needs before it has its own. */
export function triedDraft(key) {
  const { editor, fields } = tried;
  return {
    change: () => ({ type: "save_to_library", things: [{ kind: editor.kind, key, fields }] }),
    adopt: () => editor.save(),
    setHealth: (health) => editor.alter(() => setAt(editor.draft, "stats.max_hp", health)),
  };
}
