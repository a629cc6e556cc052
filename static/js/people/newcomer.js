// Saving a place also adds the person whose name has been typed under it.

export default function newcomer(form) {
  document.getElementById("place-form").addEventListener("submit", () => {
    if (form.elements.name.value.trim()) form.requestSubmit();
  });
}
