"""A screen for one seat: first as a whole page, then as frames that hold only what changed."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup
from pydantic_core import to_json

from app.engine.kernel.journal import Entry
from app.engine.kernel.refusal import Forbidden, Refusal
from app.engine.kernel.text import localise
from app.engine.kernel.values import Json
from app.engine.views.history import undo_bar
from app.engine.views.rules import own_names
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import SECTIONS, board_of
from app.locales import with_names
from app.play.rulebook import rulebook
from app.web.attack_cards import AttackCard, gathered, last_seq, may_continue
from app.web.edits import Edit, edits
from app.web.errors import Missing
from app.web.outlines import outline
from app.web.rendering import Renderer
from app.web.visits import Visit

logger = logging.getLogger(__name__)

LOG_LINES = 60
NAMED = {**SECTIONS, "rulebook": rulebook, "own_names": own_names}
PRESENCE = "presence"
UNDO_BAR = "undo_bar"
# In place of a section whose subject is gone, or hidden from this seat. A panel that reads it is empty.
_REFUSED = object()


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
        return {name: self.value(name) for name in self.reads(template)}

    def reads(self, template: str) -> set[str]:
        """Any template may name a stat."""
        needs = {*outline(template).needs, "own_names"}
        return {name for name in needs if name in NAMED or name in (PRESENCE, UNDO_BAR)}

    def render(self, template: str, /, **more: Any) -> Markup:
        html = self._render(template, {**self.values(template), "seq": self.view.world.seq, **more})
        # A spectator's own token is in the address of their page's socket.
        return Markup(self.visit.redact_links(str(html), but=self.visit.token if "socket" in more else ""))

    def _render(self, template: str, values: Json) -> Markup:
        language = self.visit.language
        fixed = {
            "subject": self.view.subject,
            "borrowed": self.visit.borrowed,
            "row": self._row,
            "system": self.renderer.macros(language, self.system, "parts"),
            "prompts": self.renderer.macros(language, self.system, "decisions"),
        }
        with with_names(values["own_names"]):
            return self.renderer.render(template, language, **{**fixed, **values})

    def _row(self, macro: Callable[..., Markup], key: str, *arguments: object) -> Markup:
        """A row of a list, by its entity's key. One wound renders one row, which the seats share."""
        return self.view.world.cache.recall((macro, key), arguments, lambda: macro(*arguments))

    def panel(self, template: str, values: Json) -> Markup:
        """Seats that give a panel the same values share one rendering."""
        visit, needs = self.visit, outline(template).needs
        inputs = (values, "subject" in needs and self.view.subject, "borrowed" in needs and visit.borrowed)
        slot = (template, visit.language)
        html = self.view.world.cache.recall(slot, inputs, lambda: self._render(template, values).strip())
        return Markup(visit.redact_links(str(html)))

    def earlier(self, events: Sequence[Json]) -> list[Json]:
        """What came just before a new entry's events, if they may belong to an attack there."""
        recent = self.visit.room.recent_events(self.visit.seat, LOG_LINES) if may_continue(events) else []
        return [event for event in recent if event["seq"] < events[0]["seq"]]

    def new_lines(self, events: Sequence[Json]) -> list[Markup]:
        """Of an entry that every seat is being told of now."""
        cache, language, names = self.view.world.cache, self.visit.language, own_names(self.view)
        new = (it for it in gathered([*self.earlier(events), *events]) if last_seq(it) == events[0]["seq"])
        return self._shown(
            cache.recall(
                ("attack" if isinstance(it, AttackCard) else it["type"], language),
                (it, names),
                partial(self._line, it),
            )
            for it in new
        )

    def lines(self, lines: Iterable[Json | AttackCard]) -> list[Markup]:
        return self._shown(map(self._line, lines))

    def _shown(self, lines: Iterable[str]) -> list[Markup]:
        return [Markup(self.visit.redact_links(line)) for line in lines if line]

    def _line(self, line: Json | AttackCard) -> str:
        event = line.events[0] if isinstance(line, AttackCard) else line
        try:
            with with_names(own_names(self.view)):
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
        if not isinstance(line, AttackCard):
            return self.renderer.log_line(language, self.system, line)
        parts = [self.renderer.log_line(language, self.system, event) for event in line.events]
        return self.renderer.macros(language, self.system, "events")["attack_card"](
            line.events, parts
        ).strip()


def _panel(template: str, html: Markup, swap: str = "") -> Markup:
    name = template.removeprefix("panels/").removesuffix(".html").replace("/", "-")
    return Markup(f'<div id="panel-{name}" class="panel"{swap}>{html}</div>')


class Screen:
    """A `Feed` for browsers. Page and frames come from the same panels, so they cannot drift apart."""

    def __init__(self, renderer: Renderer, visit: Visit, name: str, subject: str) -> None:
        self.renderer, self.visit, self.name, self.subject = renderer, visit, name, subject
        self.is_hurried = name == "table"
        scene = self._scene()
        self.template = scene.template("screens", name)
        self._needs = outline(self.template).needs
        self._reads = {panel: scene.reads(panel) for panel in renderer.panels_of(self.template)}
        self._readers: dict[str, set[str]] = defaultdict(set)
        for panel, names in self._reads.items():
            for read in names:
                self._readers[read].add(panel)
        self._values: Json = {}
        self._stale = set(self._reads)
        self._html: dict[str, Markup] = {}
        self._refresh_panels(scene)
        self._board = self._board_of(scene)

    def page(self, base: str, layout: str | None = None) -> str:
        """With a `layout`, that template shows this screen's state and follows its frames."""
        scene = self._scene()

        def place(name: str) -> Markup:
            return Markup().join(_panel(file, self._html[file]) for file in self.renderer.panel_files(name))

        state = {"seq": scene.view.world.seq, "board": localise(self._board, self.visit.language)}
        if self.visit.seat.role != "spectator":
            state["scoped"] = [
                name for name, it in scene.view.world.system.registry.commands.items() if it.scope
            ]
        log = self._log(scene) if "log" in self._needs else ""
        query = urlencode({"screen": self.name, "subject": self.subject, "lang": self.visit.language})
        frame = {"state": state, "screen": self.name, "socket": f"{base}socket?{query}"}
        return scene.render(layout or self.template, panel=place, panels=place, log=log, board=True, **frame)

    def everything(self) -> str:
        return self._everything

    @cached_property
    def _everything(self) -> str:
        scene = self._scene()
        whole = localise(self._board, self.visit.language)
        # By the version, a page that nobody attends to learns that the server was upgraded.
        start = {"reset": True, "version": self.renderer.version}
        return self._frame(scene, list(self._html), self._whole_log(scene), board=whole, **start)

    def change(self, entry: Entry) -> str | None:
        scene, events = self._scene(), entry.told_to(self.visit.seat)
        panels, changes = self._refresh_panels(scene), self._refresh_board(scene)
        vars(self).pop("_everything", None)
        if not (panels or changes or events):
            return None
        log = Markup()
        if "log" in self._needs and events:
            added = Markup('<hx-partial hx-target="#log" hx-swap="beforeend">{}</hx-partial>')
            log = (
                self._whole_log(scene)
                if entry.reverts
                else added.format(Markup().join(scene.new_lines(events)))
            )
        return self._frame(scene, panels, log, edits=changes, events=localise(events, self.visit.language))

    def signal(self, signal: Json) -> str | None:
        if signal["type"] != "presence":
            return to_json({"signal": signal}).decode()
        panels = self._refresh_panels(self._scene())
        if not panels and not self.visit.seat.is_gm:
            return None
        vars(self).pop("_everything", None)
        return to_json({"signal": signal, "content": self._swaps(panels)}).decode()

    def _scene(self) -> Scene:
        return Scene(self.renderer, self.visit, self.visit.view(self.subject), self.name)

    def _refresh_values(self, scene: Scene) -> None:
        """Each is compared once, however many panels read it."""
        for name, readers in self._readers.items():
            try:
                value = scene.value(name)
            except Refusal:
                value = _REFUSED
            if (old := self._values.get(name)) is not value:
                self._values[name] = value
                if old != value:
                    self._stale |= readers

    def _refresh_panels(self, scene: Scene) -> list[str]:
        self._refresh_values(scene)
        changed = []
        for template in self._reads:
            if template not in self._stale:
                continue
            self._stale.remove(template)
            values = {name: self._values.get(name) for name in self._reads[template]}
            is_refused = any(value is _REFUSED for value in values.values())
            html = Markup() if is_refused else scene.panel(template, values)
            if html != self._html.get(template):
                self._html[template] = html
                changed.append(template)
        return changed

    def _refresh_board(self, scene: Scene) -> list[Edit]:
        before, self._board = self._board, self._board_of(scene)
        return edits(before, self._board, self.visit.language)

    def _board_of(self, scene: Scene) -> Json:
        return board_of(scene.view) if "board" in self._needs else {}

    def _log(self, scene: Scene) -> Markup:
        # Some events have no line, so more are read than will be shown.
        events = self.visit.room.recent_events(self.visit.seat, 3 * LOG_LINES)
        return Markup().join(scene.lines(gathered(events))[-LOG_LINES:])

    def _whole_log(self, scene: Scene) -> Markup:
        if "log" not in self._needs:
            return Markup()
        return Markup('<hx-partial hx-target="#log" hx-swap="innerHTML">{}</hx-partial>').format(
            self._log(scene)
        )

    def _swaps(self, panels: list[str]) -> str:
        return "".join(_panel(name, self._html[name], ' hx-swap-oob="outerMorph"') for name in panels)

    def _frame(self, scene: Scene, panels: list[str], log: str, **more: Any) -> str:
        content = self._swaps(panels) + str(log)
        frame = {"seq": scene.view.world.seq, **more}
        return self.visit.redact_links(to_json({**frame, "content": content} if content else frame).decode())
