// A field shows one language of a text that has several. Unless it was changed, all of them are sent back.

export default function keepTranslations(form) {
  const command = JSON.parse(form.dataset.command);
  const fields = Array.from(form.querySelectorAll("[data-translations]"), (field) => [field.name, field]);
  form.addEventListener("submit", () => {
    const kept = {};
    for (const [name, field] of fields) {
      const isUnchanged = field.value === field.defaultValue;
      field.name = isUnchanged ? "" : name;
      if (isUnchanged) kept[name] = JSON.parse(field.dataset.translations);
    }
    form.dataset.command = JSON.stringify({ ...command, ...kept });
  });
}
