"""Frames for those who only watch. They are small, and each event brings the line that shows it."""

from collections.abc import Sequence

from app.engine.kernel.values import Json
from app.web.attack_cards import AttackCard, gathered, last_seq
from app.web.scenes import Scene
from app.web.screens import Screen

# The line already holds these, and no script reads them.
IN_THE_LINE = ("terms", "rolls", "text")


def with_lines(scene: Scene, events: Sequence[Json], earlier: Sequence[Json]) -> list[Json]:
    """Where the log shows several events as one, `in_log` holds that on the last and is empty on the rest."""
    in_log: dict[int, str] = {}
    for line in gathered([*earlier, *events]):
        parts = line.events if isinstance(line, AttackCard) else line.get("shared_by")
        if parts and last_seq(line) == events[0]["seq"]:
            in_log |= {id(event): "" for event in parts} | {id(parts[-1]): "".join(scene.lines([line]))}
    return [
        {
            **{name: value for name, value in event.items() if name not in IN_THE_LINE},
            "line": "".join(scene.lines([event])),
            **({"in_log": in_log[id(event)]} if id(event) in in_log else {}),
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
