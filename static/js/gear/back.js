// Returns to the dialog named by `data-back` once a command from this one has gone through.

import { openDialog } from "../dialog.js";

export default function returnWhenSent(host) {
  host.addEventListener("sent", () => openDialog(host.dataset.back));
}
