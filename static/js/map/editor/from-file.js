// A new world map from another tool's file. Its preview takes the form's place in the dialog.

import { previewMap } from "../../map-import.js";

export default function mountFromFile(host) {
  const [input, alert] = ["input", "[role=alert]"].map((it) => host.querySelector(it));
  input.addEventListener("change", async () => {
    const [file] = input.files;
    // So that the same file, once mended, can be chosen again.
    input.value = "";
    const refusal = file && (await previewMap(file));
    Object.assign(alert, { textContent: refusal ?? "", hidden: !refusal });
  });
}
