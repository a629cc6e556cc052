// Sending a map's picture, and waiting while the server cuts it into tiles.

import { base, fetchJson, readReply } from "../../page.js";

const POLL_MS = 300;
// Of the progress bar, the part that stands for sending.
const SENDING = 0.4;

/** Resolves to `{picture, width, height}` once its tiles are ready, or to `{error}`. */
export async function uploadMapPicture(file, bar) {
  Object.assign(bar, { hidden: false, value: 0 });
  // `fetch` does not tell how much has been sent.
  const request = new XMLHttpRequest();
  request.open("POST", `${base}/map-pictures`);
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = (bar.max * SENDING * loaded) / total;
  });
  await new Promise((resolve) => {
    request.addEventListener("loadend", resolve);
    request.send(file);
  });
  const about = readReply(request.status, request.responseText);
  const tiled = about.error ? about : await awaitTiles(about.picture, bar);
  bar.hidden = true;
  return tiled.error ? tiled : about;
}

/** Resolves to `{}`, or to `{error}`. */
export async function awaitTiles(picture, bar) {
  for (;;) {
    const state = await fetchJson(`${base}/map-pictures/${picture}`);
    if (state.error) return state;
    bar.value = bar.max * (SENDING + (1 - SENDING) * state.done);
    if (state.ready) return {};
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
