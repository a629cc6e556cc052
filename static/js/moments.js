// Dates in the reader's language and time zone, which the server does not know.

export default function start(host) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  for (const time of host.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
}
