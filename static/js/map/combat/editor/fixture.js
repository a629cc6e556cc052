// The dialog in which a door or a fixture is edited.

import { send } from "../../../command.js";
import { closeDialog } from "../../../dialog.js";
import { showCollision } from "../../../forms.js";
import { DraftForm } from "../../../library/form.js";
import { post, toast } from "../../../page.js";

class FixtureForm extends DraftForm {
  ask(typing) {
    return post("fixtures/draft", { kind: this.kind, draft: this.draft, typing });
  }

  /** A switch such as Locked brings other fields with it. */
  typed(control) {
    return control.type === "checkbox" ? this.picked(control) : super.typed(control);
  }

  changed() {
    super.changed();
    this.host.dataset.unsent = "";
  }

  async store({ fields }) {
    const { battleMap, kind, key, expect, overwrite } = this;
    const edit = kind === "door" ? { doors: [{ ...fields, door: key }] } : { place: [{ [kind]: fields }] };
    const command = { type: "edit_battle_map", battle_map: battleMap, expect, overwrite, ...edit };
    const reply = await send(command, { quiet: true });
    showCollision(this.host.querySelector("[data-collision]"), reply.error);
    this.overwrite = reply.error?.seq;
    if (reply.ok) closeDialog();
    else if (!this.overwrite) toast(reply.error.message);
  }
}

export default (host) => new FixtureForm(host).rebuild("text");
