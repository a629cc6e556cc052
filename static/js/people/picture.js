// A place's picture. It goes up at once, and its key is saved with the rest of the form.

import { uploadPicture } from "../pictures.js";

export default function picture(box) {
  const [image, chooser, key] = ["img", "[type=file]", "[name=picture]"].map((part) =>
    box.querySelector(part),
  );
  const save = chooser.form.querySelector(".button.primary");

  chooser.addEventListener("change", async () => {
    save.disabled = true;
    key.value = (await uploadPicture(chooser, "handout")) ?? key.value;
    save.disabled = false;
    if (key.value) image.src = `pictures/${key.value}`;
  });
  box.querySelector(".icon-button").addEventListener("click", () => {
    key.value = chooser.value = "";
    image.removeAttribute("src");
  });
}
