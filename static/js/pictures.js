// Uploading the picture in a file chooser: a portrait, or a handout for a note or a place.

import { post, toast } from "./page.js";

/** Resolves to the picture's key, or to nothing once the person has been told why not. */
export async function uploadPicture(chooser, use = "portrait") {
  if (!chooser.files.length) return null;
  const reply = await post(`pictures?use=${use}`, chooser.files[0]);
  if (!reply.error) return reply.picture;
  chooser.value = "";
  toast(reply.error.message);
  return null;
}
