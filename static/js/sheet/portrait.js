// Uploading a portrait. The picture goes up at once, and its key is saved with the rest of the form.

import { post, t, toast } from "../page.js";

export default function portrait(form) {
  const chooser = form.querySelector("[type=file]");
  const save = form.querySelector(".button.primary");

  chooser.addEventListener("change", async () => {
    if (!chooser.files.length) return;
    save.disabled = true;
    const reply = await post("pictures", chooser.files[0]).catch(() => ({
      error: { message: t("not_sent") },
    }));
    save.disabled = false;
    if (reply.error) {
      chooser.value = "";
      return toast(reply.error.message);
    }
    form.elements.portrait.value = reply.picture;
    for (const emblem of form.elements.icon) emblem.checked = false;
    const picture = Object.assign(new Image(), { src: `pictures/${reply.picture}`, alt: "" });
    form.querySelector(".upload .avatar").replaceChildren(picture);
  });

  form.addEventListener("change", ({ target }) => {
    if (target.name !== "icon") return;
    form.elements.portrait.value = chooser.value = "";
    form.querySelector(".upload .avatar").replaceChildren(target.nextElementSibling.cloneNode(true));
  });
}
