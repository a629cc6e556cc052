// Each person's own volumes and mute, which this browser remembers, and the dialog that sets them.

import { recall, remember } from "../memory.js";

export const volumes = { music: 70, ambience: 70, muted: false, ...recall("volumes") };

export function setVolumes(changes) {
  remember("volumes", Object.assign(volumes, changes));
  document.dispatchEvent(new Event("volumes"));
}

export default function volume(form) {
  const { music, ambience, muted } = form.elements;
  [music.value, ambience.value, muted.checked] = [volumes.music, volumes.ambience, volumes.muted];
  form.addEventListener("input", () =>
    setVolumes({ music: music.valueAsNumber, ambience: ambience.valueAsNumber, muted: muted.checked }),
  );
}
