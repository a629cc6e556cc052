// Uploading a portrait. The picture goes up at once, and its key is saved with the rest of the form.

import { post, t, toast } from "../page.js";

/** Resolves to the picture's key, or to nothing once the person has been told why not. */
export async function uploadPicture(chooser, use = "portrait") {
  if (!chooser.files.length) return null;
  const reply = await post(`pictures?use=${use}`, chooser.files[0]).catch(() => ({
    error: { message: t("not_sent") },
  }));
  if (!reply.error) return reply.picture;
  chooser.value = "";
  toast(reply.error.message);
  return null;
}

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
