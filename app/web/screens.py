"""A screen for one seat: first as a whole page, then as frames that hold only what changed."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, partial
from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup
from pydantic_core import to_json

from app.engine.kernel.journal import Entry
from app.engine.kernel.refusal import Forbidden, Refusal
from app.engine.kernel.text import Text, localise
from app.engine.kernel.values import Json
from app.engine.views.history import undo_bar
from app.engine.views.rules import own_names
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import ON_BOARD, SECTIONS
from app.locales import with_names
from app.play.rulebook import rulebook
from app.web.attack_cards import BOUNDS, AttackCard, gathered, last_seq, may_continue
from app.web.edits import Edit, edits
from app.web.errors import Missing
from app.web.following import Following
from app.web.outlines import outline
from app.web.quick_jinja import safe
from app.web.rendering import Renderer
from app.web.rows import MORPHS, Rendered, changed_rows, with_rows
from app.web.visits import Visit

logger = logging.getLogger(__name__)

LOG_LINES = 60
NAMED = {**SECTIONS, "rulebook": rulebook, "own_names": own_names}
ATLAS = "atlas"
PRESENCE = "presence"
UNDO_BAR = "undo_bar"
# In place of a section whose subject is gone, or hidden from this seat. A panel that reads it is empty.
_REFUSED = object()


@cache
def _reads(template: str) -> set[str]:
    """Any template may name a stat."""
    needs = {*outline(template).needs, "own_names"}
    return {name for name in needs if name in NAMED or name in (PRESENCE, UNDO_BAR)}


class Scene:
    """What templates are rendered from: the sections that a seat may see, and little else."""

    def __init__(self, renderer: Renderer, visit: Visit, view: SeatView, screen: str = "") -> None:
        self.renderer = renderer
        self.visit = visit
        self.view = view
        self.screen = screen
        self.system = view.world.system.key

    def template(self, folder: str, name: str) -> str:
        """Those in a `gm` folder are the GM's alone. Spectators have their own in a `watch` folder."""
        if self.visit.seat.role == "spectator" and f"{folder}/watch/{name}.html" in self.renderer.names:
            return f"{folder}/watch/{name}.html"
        if f"{folder}/gm/{name}.html" in self.renderer.names:
            if not self.visit.seat.is_gm:
                raise Forbidden("gm_only")
            return f"{folder}/gm/{name}.html"
        if "/" in name or f"{folder}/{name}.html" not in self.renderer.names:
            raise Missing("not_found")
        return f"{folder}/{name}.html"

    def value(self, name: str) -> Any:
        if name == UNDO_BAR:
            return self.view.kept((name, self.screen), lambda: undo_bar(self.view, self.screen))
        if name != PRESENCE:
            return NAMED[name](self.view)
        return (
            Counter() if self.visit.seat.role == "spectator" else self.visit.room.broadcast.presence.by_seat()
        )

    def values(self, template: str) -> Json:
        return {name: self.value(name) for name in _reads(template)}

    def render(self, template: str, /, **more: Any) -> Markup:
        html = self._render(template, {**self.values(template), "seq": self.view.world.seq, **more})
        # A spectator's own token is in the address of their page's socket.
        return Markup(self.visit.redact_links(str(html), but=self.visit.token if "socket" in more else ""))

    def _render(self, template: str, values: Json) -> Markup:
        language = self.visit.language
        fixed = {
            "subject": self.view.subject,
            "borrowed": self.visit.borrowed,
            "system": self.renderer.macros(language, self.system, "parts"),
            "prompts": self.renderer.macros(language, self.system, "decisions"),
        }
        with with_names(values["own_names"]):
            return self.renderer.render(template, language, **{**fixed, **values})

    def panel(self, template: str, values: Json) -> Rendered:
        """Seats that give a panel the same values share one rendering."""
        visit, needs, cache = self.visit, outline(template).needs, self.view.world.cache
        inputs = (values, "subject" in needs and self.view.subject, "borrowed" in needs and visit.borrowed)
        render = partial(with_rows, cache, values["own_names"], partial(self._render, template, values))
        return cache.recall((template, visit.language), inputs, render)

    def earlier(self, events: Sequence[Json]) -> list[Json]:
        """What came just before a new entry's events, if they may belong to an attack there."""
        if not may_continue(events):
            return []
        return self.visit.room.events_before(events[0]["seq"], self.visit.seat, LOG_LINES, BOUNDS)

    def new_lines(self, events: Sequence[Json]) -> str:
        """Of an entry that every seat is being told of now."""
        seq, told = events[0]["seq"], [*self.earlier(events), *events]
        return self.view.world.cache.recall(
            ("new lines", self.visit.language),
            (told, self._names),
            lambda: "".join(self._line(it) for it in gathered(told) if last_seq(it) == seq),
        )

    def lines(self, lines: Iterable[Json | AttackCard]) -> list[Markup]:
        return [safe(self.visit.redact_links(line)) for line in map(self._line, lines) if line]

    @cached_property
    def _names(self) -> dict[str, Text]:
        return own_names(self.view)

    def _line(self, line: Json | AttackCard) -> str:
        event = line.events[0] if isinstance(line, AttackCard) else line
        try:
            with with_names(self._names):
                html = self._contents(line)
        except Exception:
            # The event is stored for good, and must not shut everyone out of the table.
            logger.exception("The log line for a %r event could not be rendered", event["type"])
            return ""
        marks = "".join(f" {mark}" for mark in ("undone", "private") if event.get(mark))
        card = f' data-card="{line.id}"' if isinstance(line, AttackCard) else ""
        return f'<li class="line{marks}" data-seq="{last_seq(line):d}"{card}>{html}</li>' if html else ""

    def _contents(self, line: Json | AttackCard) -> Markup:
        language = self.visit.language
        if isinstance(line, AttackCard):
            card = self.renderer.macros(language, self.system, "events")["attack_card"]
            return card(line.events, [self._contents(event) for event in line.events]).strip()
        render = partial(self.renderer.log_line, language, self.system, line)
        # An attack is shown again with each answer to it.
        return self.view.world.cache.recall((line["type"], language), (line, self._names), render)


def _panel(template: str, html: str, swap: str = "") -> str:
    name = template.removeprefix("panels/").removesuffix(".html").replace("/", "-")
    return f'<div id="panel-{name}" class="panel"{swap}>{html}</div>'


def _for_the_log(html: str, swap: str) -> str:
    return f'<hx-partial hx-target="#log" hx-swap="{swap}">{html}</hx-partial>'


class Plan(NamedTuple):
    """What a screen's template is made of."""

    has_log: bool
    # The sections on its board, those that each of its panels reads, and the panels that read each.
    board: frozenset[str]
    reads: dict[str, set[str]]
    readers: dict[str, set[str]]


@cache
def _plan(renderer: Renderer, template: str) -> Plan:
    needs, readers = outline(template).needs, defaultdict(set)
    reads = {panel: _reads(panel) for panel in renderer.panels_of(template)}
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
        self.is_hurried = name == "table"
        scene = self._scene()
        self.template = scene.template("screens", name)
        self._plan = _plan(renderer, self.template)
        self._sections = Following({*self._plan.board, *self._plan.readers}, scene.view.world.seq)
        self._sections.refresh(partial(_value, scene))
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
        # By the version, a page that nobody attends to learns that the server was upgraded.
        start = {"board": self._whole_board(), "reset": True, "version": self.renderer.version}
        scene = self._scene()
        return self._frame(scene.view.world.seq, panels + self._whole_log(scene), start)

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
        self._sections.doubt(PRESENCE)
        before = self._sections.refresh(partial(_value, scene))
        stale = {panel for name in before for panel in plan.readers.get(name, ())}
        swaps = [self._swap(scene, panel) for panel in plan.reads if panel in stale]
        drawn = plan.board.intersection(before)
        old, new = (_board({name: each[name] for name in drawn}) for each in (before, values))
        return "".join(swaps), edits(old, new)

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


def _value(scene: Scene, name: str) -> Any:
    try:
        return scene.value(name)
    except Refusal:
        return _REFUSED
