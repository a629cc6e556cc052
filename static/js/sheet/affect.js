// An effect in a form: only the fields that its kind needs are shown and sent.

export default function affect(fields) {
  function show() {
    const kind = fields.querySelector(`[name="${fields.dataset.path}.kind"]:checked`).value;
    for (const part of fields.querySelectorAll("[data-for]"))
      part.disabled = !kind || !part.dataset.for.split(" ").includes(kind);
  }
  fields.addEventListener("change", show);
  show();
}
