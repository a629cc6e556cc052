// A sheet has no room for the log, so each new line of it shows for a while.

const SHOWN_MS = 8000;
const MOST_SHOWN = 4;

export default function latest(box) {
  const log = box.querySelector("#log");
  let newest = Number(log.lastElementChild?.dataset.seq ?? 0);

  box.addEventListener("click", () => {
    for (const line of log.children) line.classList.remove("fresh");
  });

  new MutationObserver(() => {
    const added = [...log.children].filter((line) => Number(line.dataset.seq) > newest);
    for (const line of added) {
      newest = Number(line.dataset.seq);
      line.classList.add("fresh");
      setTimeout(() => line.classList.remove("fresh"), SHOWN_MS);
    }
    while (log.children.length > MOST_SHOWN) log.firstElementChild.remove();
  }).observe(log, { childList: true });
}
