// The owner's page: send an exported campaign, and open it.

import { postTo, root, t } from "./page.js";

export default function start(card) {
  const [input, status] = [card.querySelector("input"), card.querySelector("[role=status]")];

  function tell(tone, text) {
    status.className = tone;
    status.textContent = text;
  }

  input.addEventListener("change", async () => {
    if (!input.files.length) return;
    tell("soft", t("archive_sending"));
    input.disabled = true;
    const reply = await postTo(`${root}/campaigns/import`, input.files[0]);
    input.disabled = false;
    // So that the same file can be chosen again.
    input.value = "";
    if (reply.error) return tell("bad", reply.error.message);
    tell("", "");
    location.href = `${root}/campaigns/${reply.id}#imported`;
  });
  input.disabled = false;
}
