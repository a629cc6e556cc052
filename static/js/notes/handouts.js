// Telling someone that a note has been shown to them, and marking the Journal's tab until they have read it.

import { chime } from "../chat/chime.js";
import { onFrame } from "../live.js";
import { recall, remember } from "../memory.js";
import { element, t, toast } from "../page.js";

function announce({ note, title }) {
  const link = element("a", "handout", t("chat_new_note", { title }));
  link.href = `journal?subject=${encodeURIComponent(note)}`;
  toast(link);
  chime();
}

export default function handouts(tab) {
  function mark() {
    const shown = tab.dataset.handouts.split(" ").filter(Boolean);
    const open = document.querySelector("[data-note][aria-current]")?.dataset.note;
    const read = shown.filter((key) => key === open || recall("read")?.includes(key));
    if (open) remember("read", read);
    const unread = shown.filter((key) => !read.includes(key));
    document.body.classList.toggle("unread-notes", unread.length > 0);
    for (const link of document.querySelectorAll("[data-note]")) {
      link.classList.toggle("unread", unread.includes(link.dataset.note));
    }
  }

  document
    .querySelector(".journal-list [aria-current]")
    ?.scrollIntoView({ block: "nearest", inline: "center" });
  onFrame(({ events }) => {
    mark();
    if (tab.dataset.seat === "watch") return;
    for (const event of events) {
      if (event.type === "note_shown" && event.author.seat !== tab.dataset.seat) announce(event);
    }
  });
}
