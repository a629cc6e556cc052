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
export const triedDraft = (key) => ({
  change() {
    const { editor, fields } = tried;
    const isNamed = ["monster", "table"].includes(editor.kind);
    return {
      type: "save_to_library",
      things: [{ kind: editor.kind, key: isNamed ? key : editor.key, fields }],
    };
  },
  adopt: () => tried.editor.save(),
  setHealth: (health) => tried.editor.alter(() => setAt(tried.editor.draft, "stats.max_hp", health)),
});
