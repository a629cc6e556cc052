// Laying a picture under a battle map's grid. The editor reloads when it sees the new one.

import { send } from "../../../command.js";
import { toast } from "../../../page.js";
import { uploadMapPicture } from "../../editor/upload.js";

export default function mountPicture(host) {
  const { key, columns, rows } = JSON.parse(host.dataset.map);
  const input = host.querySelector("input");
  input.addEventListener("change", async () => {
    const [file] = input.files;
    input.value = "";
    if (!file) return;
    const picture = await uploadMapPicture(file, host.querySelector("progress"));
    if (picture.error) return toast(picture.error.message);
    const scale = [picture.width / columns, picture.height / rows];
    send({ type: "edit_battle_map", battle_map: key, backdrop: { ...picture, scale } });
  });
}
