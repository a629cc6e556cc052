"""A screen for one seat: first as a whole page, then as frames that hold only what changed."""

import logging
from collections import defaultdict
from functools import lru_cache, partial
from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup
from pydantic_core import to_json

from app.engine.kernel.journal import Entry
from app.engine.kernel.lazy import cached_property
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import localise
from app.engine.kernel.values import Json
from app.engine.views.sections import ON_BOARD
from app.web.attack_cards import gathered
from app.web.edits import Edit, edits
from app.web.following import Following
from app.web.outlines import outline
from app.web.quick_jinja import safe
from app.web.rendering import Renderer
from app.web.rows import MORPHS, Rendered, changed_rows
from app.web.scenes import LOG_LINES, PRESENCE, Scene, sections_of
from app.web.visits import Visit

logger = logging.getLogger(__name__)

ATLAS = "atlas"
# In place of a section whose subject is gone, or hidden from this seat. A panel that reads it is empty.
_REFUSED = object()


def _panel(template: str, html: str, swap: str = "") -> str:
    name = template.removeprefix("panels/").removesuffix(".html").replace("/", "-")
    return f'<div id="panel-{name}" class="panel"{swap}>{html}</div>'


def _for_the_log(html: str, swap: str) -> str:
    return f'<hx-partial hx-target="#log" hx-swap="{swap}">{html}</hx-partial>'


def _reload_unless(version: str) -> str:
    """A page left open through an upgrade has the old styles and scripts. This needs the help of neither."""
    outdated = f"html:not([data-static$='/{version}']) #toasts"
    return f'<hx-partial hx-target="{outdated}"><meta http-equiv="refresh" content="0"></hx-partial>'


class Plan(NamedTuple):
    """What a screen's template is made of."""

    has_log: bool
    # The sections on its board, those that each of its panels reads, and the panels that read each.
    board: frozenset[str]
    reads: dict[str, set[str]]
    readers: dict[str, set[str]]


@lru_cache(maxsize=64)
def _plan(renderer: Renderer, template: str) -> Plan:
    needs, readers = outline(template).needs, defaultdict(set)
    reads = {panel: sections_of(panel) for panel in renderer.panels_of(template)}
    for panel, names in reads.items():
        for name in names:
            readers[name].add(panel)
    board = frozenset((ATLAS, *ON_BOARD) if "board" in needs else ())
    return Plan("log" in needs, board, reads, dict(readers))


def _board(sections: Json) -> Json:
    """The atlas is many parts of the board, so that a step redraws only its own."""
    return {**sections.get(ATLAS, {}), **{name: it for name, it in sections.items() if name != ATLAS}}


class Screen:
    """A `Feed` for browsers. Page and frames come from the same panels, so they cannot drift apart."""

    def __init__(self, renderer: Renderer, visit: Visit, name: str, subject: str) -> None:
        self.renderer, self.visit, self.name, self.subject = renderer, visit, name, subject
        self.may_run_on_loop = name == "table"
        scene = self._scene()
        self.template = scene.template("screens", name)
        self._plan = _plan(renderer, self.template)
        self._sections = Following({*self._plan.board, *self._plan.readers}, scene.view.world.seq)
        self._sections.refresh(partial(self._value, scene))
        self._panels = {panel: self._render(scene, panel) for panel in self._plan.reads}

    def page(self, base: str, layout: str | None = None) -> str:
        """With a `layout`, that template shows this screen's state and follows its frames."""
        scene = self._scene()

        def place(name: str) -> Markup:
            files = self.renderer.panel_files(name)
            return safe(self.visit.redact_links("".join(_panel(it, self._panels[it].html) for it in files)))

        state = {"seq": scene.view.world.seq, "board": localise(self._whole_board(), self.visit.language)}
        if self.visit.seat.role != "spectator":
            state["scoped"] = [
                name for name, it in scene.view.world.system.registry.commands.items() if it.scope
            ]
        log = self._log(scene) if self._plan.has_log else ""
        query = urlencode({"screen": self.name, "subject": self.subject, "lang": self.visit.language})
        frame = {"state": state, "screen": self.name, "socket": f"{base}socket?{query}"}
        return scene.render(layout or self.template, panel=place, panels=place, log=log, board=True, **frame)

    def everything(self) -> str:
        return self._everything

    @cached_property
    def _everything(self) -> str:
        panels = "".join(_panel(name, it.html, MORPHS) for name, it in self._panels.items())
        # The spectators' pages swap their own frames, and learn of an upgrade by the version.
        start = {"board": self._whole_board(), "reset": True, "version": self.renderer.version}
        scene = self._scene()
        content = panels + self._whole_log(scene) + _reload_unless(self.renderer.version)
        return self._frame(scene.view.world.seq, content, start)

    def change(self, entry: Entry) -> str | None:
        scene, events = self._scene(), entry.told_to(self.visit.seat)
        self._sections.hear(entry)
        vars(self).pop("_everything", None)
        swaps, changes = self._refresh(scene)
        if not (swaps or changes or events):
            return None
        # An undo strikes out earlier lines, so the whole log comes anew.
        log, events = self._tell(scene, events, is_anew=bool(entry.reverts)) if events else ("", events)
        return self._frame(entry.seq, swaps + log, {"edits": changes, "events": events})

    def signal(self, signal: Json) -> str | None:
        if signal["type"] != "presence":
            return to_json({"signal": signal}).decode()
        swaps, _ = self._refresh(self._scene())
        if not swaps and not self.visit.seat.is_gm:
            return None
        vars(self).pop("_everything", None)
        return self.visit.as_json({"signal": signal, "content": swaps})

    def _tell(self, scene: Scene, events: list[Json], *, is_anew: bool) -> tuple[str, list[Json]]:
        """The swap for the log, and the events as scripts get them."""
        if is_anew or not self._plan.has_log:
            return self._whole_log(scene), events
        return _for_the_log(scene.new_lines(events), "beforeend"), events

    def _scene(self) -> Scene:
        return Scene(self.renderer, self.visit, self.visit.view(self.subject), self.name)

    def _refresh(self, scene: Scene) -> tuple[str, list[Edit]]:
        """The swaps for the panels and the edits to the board that bring the page up to date."""
        plan, values = self._plan, self._sections.values
        self._sections.mark_stale(PRESENCE)
        before = self._sections.refresh(partial(self._value, scene))
        stale = {panel for name in before for panel in plan.readers.get(name, ())}
        swaps = [self._swap(scene, panel) for panel in plan.reads if panel in stale]
        drawn = plan.board.intersection(before)
        old, new = (_board({name: each[name] for name in drawn}) for each in (before, values))
        return "".join(swaps), edits(old, new)

    def _value(self, scene: Scene, name: str) -> Any:
        try:
            return scene.value(name)
        except Refusal:
            if name in self._plan.board:
                raise
            return _REFUSED

    def _render(self, scene: Scene, panel: str) -> Rendered:
        values = {name: self._sections.values.get(name) for name in self._plan.reads[panel]}
        return Rendered("", []) if _REFUSED in values.values() else scene.panel(panel, values)

    def _swap(self, scene: Scene, panel: str) -> str:
        try:
            old, new = self._panels[panel], self._render(scene, panel)
        except Exception:
            # The rest of the frame is not sent twice.
            logger.exception("The panel %r could not be rendered", panel)
            return ""
        self._panels[panel] = new
        return "" if old.html == new.html else changed_rows(old, new) or _panel(panel, new.html, MORPHS)

    def _whole_board(self) -> Json:
        return _board({name: self._sections.values.get(name) for name in sorted(self._plan.board)})

    def _log(self, scene: Scene) -> Markup:
        # Some events have no line, so more are read than will be shown.
        events = self.visit.room.recent_events(self.visit.seat, 3 * LOG_LINES)
        return Markup().join(scene.lines(gathered(events))[-LOG_LINES:])

    def _whole_log(self, scene: Scene) -> str:
        return _for_the_log(self._log(scene), "innerHTML") if self._plan.has_log else ""

    def _frame(self, seq: int, content: str, more: Json) -> str:
        return self.visit.as_json({"seq": seq, **more, **({"content": content} if content else {})})
