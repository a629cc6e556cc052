"""Frames for those who only watch. They are small, and each event brings the line that shows it."""

from collections.abc import Sequence

from app.engine.kernel.values import Json
from app.web.attack_cards import AttackCard, gathered, last_seq
from app.web.scenes import Scene
from app.web.screens import Screen

# The line already holds these, and no script reads them.
IN_THE_LINE = ("terms", "rolls", "text")


def with_lines(scene: Scene, events: Sequence[Json], earlier: Sequence[Json]) -> list[Json]:
    """The log shows an attack as one card: `in_log` holds it on the last event, and is empty on the rest."""
    cards: dict[int, str] = {}
    for card in (it for it in gathered([*earlier, *events]) if isinstance(it, AttackCard)):
        if last_seq(card) == events[0]["seq"]:
            cards |= {id(event): "" for event in card.events} | {
                id(card.events[-1]): "".join(scene.lines([card]))
            }
    return [
        {
            **{name: value for name, value in event.items() if name not in IN_THE_LINE},
            "line": "".join(scene.lines([event])),
            **({"in_log": cards[id(event)]} if id(event) in cards else {}),
        }
        for event in events
    ]


class WatchScreen(Screen):
    """The spectators' table. Every watch page and stream panel of one language shares it."""

    def _tell(self, scene: Scene, events: list[Json], *, is_anew: bool) -> tuple[str, list[Json]]:
        return (
            (self._whole_log(scene), [])
            if is_anew
            else ("", with_lines(scene, events, scene.earlier(events)))
        )
