// Searching the library's list, which keeps its search and its place from one opened thing to the next.

import { folded } from "../page.js";

export default function shelves(host) {
  const search = host.querySelector("[type=search]");
  const memory = `library ${location.pathname}`;

  function filter() {
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    const spines = [...host.querySelectorAll("[data-name]")];
    for (const spine of spines) {
      const name = folded(spine.dataset.name);
      spine.hidden = words.length ? !words.every((word) => name.includes(word)) : !("here" in spine.dataset);
    }
    host.querySelector("[data-nothing]").hidden = spines.some((spine) => !spine.hidden);
  }

  search.addEventListener("input", filter);
  // The frame's panels are swapped in just after this event.
  document.addEventListener("swapped", () => setTimeout(filter));
  host.addEventListener("click", (event) => {
    if (event.target.closest(".spines a")) sessionStorage.setItem(memory, search.value);
  });
  search.value ||= sessionStorage.getItem(memory) ?? "";
  sessionStorage.removeItem(memory);
  filter();
  host.querySelector("[aria-current=page]")?.scrollIntoView({ block: "center" });
}
