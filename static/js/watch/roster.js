// Who is there and how they fare: the turn order in a fight, and otherwise the party.

import { board, onFrame } from "../live.js";
import { classes, html, lookOfSide } from "../map/elements.js";
import { base, icon, t } from "../page.js";

function avatar({ side, colour, alive, down, hidden, portrait, icon: picture }) {
  const style = {
    avatar: true,
    [lookOfSide({ side, colour })]: true,
    fallen: !alive || down,
    unseen: hidden,
  };
  const face = portrait ? html("img", { src: `${base}/pictures/${portrait}`, alt: "" }) : icon(picture);
  return html("span", { class: classes(style) }, face);
}

function newRow(key) {
  const bar = html("progress", { "aria-hidden": "true" });
  return html("li", { "data-key": key }, html("span"), html("b"), bar, html("small"));
}

function fill(row, character, isActing) {
  const { key, name, hp, max_hp: most, quarters, looks, alive, absent, conditions } = character;
  const [face, label, bar, health] = row.children;
  const picture = avatar(character);
  if (!face.isEqualNode(picture)) face.replaceWith(picture);
  const badges = conditions.map((condition) =>
    html("i", { role: "img", title: condition.name, "aria-label": condition.name }, icon(condition.icon)),
  );
  const named = html("b", {}, html("span", {}, name), ...badges);
  if (!label.isEqualNode(named)) label.replaceWith(named);
  [bar.max, bar.value] = hp === undefined ? [4, quarters] : [most, hp];
  bar.classList.toggle("low", quarters <= 2);
  health.textContent = hp === undefined ? t(`watch_looks.${looks}`) : `${hp} / ${most}`;
  if (hp !== undefined) health.dataset.testid = `hp-${key}`;
  row.classList.toggle("away", !alive || absent);
  row.ariaCurrent = isActing ? "true" : null;
}

export default function roster(box) {
  const { shows } = box.dataset;
  const list = box.querySelector("ol");

  function listed(fight) {
    const heroes = Object.keys(board.characters).filter((key) => board.characters[key].side === "party");
    return [...new Set([...(fight?.order ?? []), ...(shows === "order" ? [] : heroes)])];
  }

  function draw() {
    const fight = shows === "party" ? null : board.fight;
    box.classList.toggle("in-fight", Boolean(fight));
    box.hidden = shows === "order" && !fight;
    box.querySelector("h2").textContent = fight ? t("watch_round", fight) : t("watch_party");
    box.querySelector(".company-where").textContent = fight ? "" : t("watch_where", board.party);
    box.querySelector(".food b").textContent = board.party.food;
    const weather = box.querySelector(".weather");
    weather.hidden = Boolean(fight) || !board.party.weather;
    weather.lastChild.textContent = board.party.weather;
    // Rows are kept, so that a health bar slides.
    const rows = new Map([...list.children].map((row) => [row.dataset.key, row]));
    const wanted = listed(fight).map((key) => rows.get(key) ?? newRow(key));
    for (const row of wanted)
      fill(row, board.characters[row.dataset.key], row.dataset.key === board.fight?.turn);
    if (wanted.length !== rows.size || wanted.some((row, place) => row !== list.children[place])) {
      list.replaceChildren(...wanted);
    }
    const acting = list.querySelector("[aria-current]");
    if (acting) list.scrollTop = acting.offsetTop - (list.clientHeight - acting.offsetHeight) / 2;
  }

  onFrame(({ changed }) => ["characters", "fight", "party"].some((part) => changed.has(part)) && draw());
}
