// When the table waits for this seat: the tab's title says so, a chime sounds, and a screen reader hears it.

import { board, onFrame } from "../live.js";
import { t } from "../page.js";
import { chime } from "./chime.js";
import { offerFocus } from "./focus.js";
import { sentenceOf, speak } from "./voice.js";

const title = document.title;
let last = null;

/** The GM may act for anyone, but is called only for those whom nobody else plays. */
const isOurs = (key) => !board.seat.is_gm || !board.characters[key]?.player;

function call() {
  if (!board.seat || board.seat.role === "spectator") return null;
  const decision = board.decisions?.find(({ character }) => isOurs(character));
  if (decision) return { id: decision.id, words: t("talk_your_answer"), isQuestion: true };
  const { actions, fight } = board;
  if (!actions || actions.paused || !isOurs(actions.actor)) return null;
  return { id: `${fight.started}/${fight.round}/${actions.actor}`, words: t("talk_your_turn") };
}

onFrame(({ events }) => {
  const now = call();
  document.title = now ? `● ${now.words} · ${title}` : title;
  document.body.toggleAttribute("data-called", Boolean(now));
  // A turn that goes on after someone's answer is the same turn.
  if (!now || (now.id === last && !events.some(({ type }) => type === "turn"))) return;
  last = now.id;
  const prompt = now.isQuestion && document.getElementById(`decision-${now.id}`);
  speak(prompt ? `${now.words}. ${sentenceOf(prompt)}` : now.words);
  chime();
  if (prompt) offerFocus(prompt);
});
