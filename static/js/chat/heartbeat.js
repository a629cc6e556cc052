// Noticing a dead line. After a locked screen or a change of network a socket can look open for minutes.

const QUIET_MS = 10_000;
const ANSWER_MS = 5000;
const DROPPED = 1006;

let connection = null;
let quiet;
let deadline = null;

function heard() {
  clearTimeout(deadline);
  deadline = null;
  clearTimeout(quiet);
  quiet = setTimeout(probe, QUIET_MS);
}

/** A real close waits for the other end, which is not there. Told this way, htmx opens a new socket. */
function giveUp(socket) {
  heard();
  const isStillOurs = connection.socket === socket && socket.readyState <= WebSocket.OPEN;
  if (isStillOurs) socket.dispatchEvent(new CloseEvent("close", { code: DROPPED }));
}

function probe() {
  const socket = connection?.socket;
  if (!socket || deadline) return;
  if (socket.readyState === WebSocket.OPEN) socket.send("ping");
  // On a slow line the first frame, which holds everything, takes a while, and the answer comes behind it.
  const isLoading = socket.readyState === WebSocket.OPEN && document.body.dataset.connection !== "open";
  deadline = setTimeout(giveUp, isLoading ? 6 * ANSWER_MS : ANSWER_MS, socket);
}

document.addEventListener("htmx:ws:before:connection", ({ detail }) => {
  connection = detail.connection;
  heard();
});
document.addEventListener("htmx:ws:before:message:incoming", heard);
document.addEventListener("visibilitychange", () => document.hidden || probe());
addEventListener("online", probe);
