// The owner pastes a tunnel's address, and the dialog's links are made from it.

import { refreshDialog } from "./dialog.js";
import { markErrors } from "./forms.js";
import { postTo, root, toast } from "./page.js";

export default function publicAddress(form) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { error } = await postTo(`${root}/public-address`, { address: form.elements.address.value });
    if (!markErrors(form, error?.fields) && error) toast(error.message);
    if (error) return;
    form.dispatchEvent(new Event("sent", { bubbles: true }));
    refreshDialog();
  });
}
