// Uploading a portrait. The picture goes up at once, and its key is saved with the rest of the form.

import { uploadPicture } from "../pictures.js";

export default function portrait(form) {
  const chooser = form.querySelector("[type=file]");
  const save = form.querySelector(".button.primary");

  chooser.addEventListener("change", async () => {
    save.disabled = true;
    const key = await uploadPicture(chooser);
    save.disabled = false;
    if (!key) return;
    form.elements.portrait.value = key;
    for (const emblem of form.elements.icon) emblem.checked = false;
    const picture = Object.assign(new Image(), { src: `pictures/${key}`, alt: "" });
    form.querySelector(".upload .avatar").replaceChildren(picture);
  });

  form.addEventListener("change", ({ target }) => {
    if (target.name !== "icon") return;
    form.elements.portrait.value = chooser.value = "";
    form.querySelector(".upload .avatar").replaceChildren(target.nextElementSibling.cloneNode(true));
  });
}
