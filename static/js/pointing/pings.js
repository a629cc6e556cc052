// A ring on a cell that everyone sees for a moment. The tool makes one, and so does a right click.

import { speak } from "../chat/voice.js";
import { board, onSignal } from "../live.js";
import { callout } from "../map/callout.js";
import { html } from "../map/elements.js";
import { toPoint } from "../map/leaflet.js";
import { cellOfPin } from "../map/plane.js";
import { post, t, toast } from "../page.js";

const SHOWN_MS = 4000;

function isInView(pin, stage) {
  const [{ x, y }, view] = [pin, stage.element].map((part) => part.getBoundingClientRect());
  return stage.isShown && view.left <= x && x < view.right && view.top <= y && y < view.bottom;
}

export function pings(stage, name) {
  const layer = stage.plane.layer("map-pings");
  const bySeat = new Map();

  async function ping(cell) {
    const reply = await post("pings", { stage: name, cell });
    if (reply.error) toast(reply.error.message);
  }

  onSignal((signal) => {
    if (signal.type !== "ping" || signal.stage !== name || !stage.land) return;
    const who = signal.name ?? t("chat_gm");
    const pin = stage.plane.pin(
      signal.cell,
      html("span", { class: "ping-ring" }),
      // One's own name would only cover the next cell to be tapped.
      ...(signal.seat === board.seat.key ? [] : [callout("above", "pointing", who)]),
    );
    bySeat.get(signal.seat)?.remove();
    bySeat.set(signal.seat, layer.appendChild(pin));
    setTimeout(() => pin.remove(), SHOWN_MS);
    const news = t("point_pinged", { name: who, x: signal.cell[0], y: signal.cell[1] });
    if (isInView(pin, stage)) speak(news);
    // Only the GM may move other people's view.
    else if (signal.seat === "gm" && stage.isShown) stage.reveal([signal.cell]);
    else if (board.seat.role !== "spectator") toast(news);
  });
  stage.map.on("contextmenu", ({ latlng, originalEvent: { pointerType, target } }) => {
    if (board.seat.role === "spectator" || board.replay) return;
    // A fighter has its quick menu, and a finger that rests on the party is about to drag it.
    if (target.closest("[data-fighter]") || (pointerType === "touch" && target.closest(".map-pin"))) return;
    const cell = cellOfPin(target) ?? stage.land?.grid.cellAt(toPoint(latlng));
    if (cell && stage.land.holds(cell)) ping(cell);
  });

  return {
    name: "ping",
    hotkey: "KeyG",
    choose(cell) {
      ping(cell);
      return true;
    },
  };
}
