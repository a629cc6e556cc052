// A long list that many selects share is sent once, in a <template>. A select takes it when it is reached for.

import { on } from "./page.js";

export function fillOptions(select) {
  const list = select.dataset?.options && document.getElementById(select.dataset.options);
  if (!list) return;
  const { value } = select;
  delete select.dataset.options;
  select.querySelector("[data-offered]")?.remove();
  select.append(list.content.cloneNode(true));
  select.value = value;
}

for (const type of ["pointerdown", "focusin"]) on(type, "select[data-options]", fillOptions);
