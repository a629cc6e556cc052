// The GM's effect: only the fields that its kind needs are shown and sent.

export default function affect(form) {
  function show() {
    const kind = form.elements["effect.kind"].value;
    for (const part of form.querySelectorAll("[data-for]"))
      part.disabled = !part.dataset.for.split(" ").includes(kind);
  }
  form.addEventListener("change", show);
  show();
}
