// Dates in the reader's language and time zone, which the server does not know.

export default function start(host) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const show = () => {
    for (const time of host.querySelectorAll("time"))
      time.textContent = format.format(new Date(time.dateTime));
  };
  show();
  // A list that follows the table gets the server's text back with each change.
  document.addEventListener("swapped", show);
}
