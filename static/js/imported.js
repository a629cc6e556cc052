// An imported or restored campaign has new links, and nobody can come back until the GM hands them out.

import { openDialog } from "./dialog.js";
import { t, toast } from "./page.js";

export default async function imported() {
  const news = { "#imported": t("archive_imported"), "#restored": t("archive_restored") }[location.hash];
  if (!news) return;
  history.replaceState(null, "", location.pathname);
  await openDialog("links/all");
  toast(news);
}
