"""Rendering templates and log lines for one seat."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any

from markupsafe import Markup

from app.engine.kernel.history import Redone, Undone
from app.engine.kernel.lazy import cached_property
from app.engine.kernel.refusal import Forbidden
from app.engine.kernel.text import Text
from app.engine.kernel.values import Json
from app.engine.views.history import undo_bar
from app.engine.views.rules import own_names
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import SECTIONS
from app.locales import with_names
from app.play.rulebook import rulebook
from app.web.attack_cards import BOUNDS, AttackCard, gathered, last_seq, may_continue
from app.web.errors import Missing
from app.web.outlines import outline
from app.web.quick_jinja import safe
from app.web.rendering import Renderer
from app.web.rows import Rendered, with_rows
from app.web.visits import Visit

logger = logging.getLogger(__name__)

LOG_LINES = 60
NAMED = {**SECTIONS, "rulebook": rulebook, "own_names": own_names}
HEADLINE = re.compile(r"<p\b[^>]*>(.*?)</p>", re.DOTALL)
PRESENCE = "presence"
UNDO_BAR = "undo_bar"


@cache
def sections_of(template: str) -> set[str]:
    """Those that it reads. `own_names` is always among them, since any template may name a stat."""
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
        return {name: self.value(name) for name in sections_of(template)}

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
        if line["type"] in (Undone.type, Redone.type) and "command" not in line:
            line = {**line, "about": self._first_headline(self.visit.room.told_of_reverted(line["seq"]))}
        render = partial(self.renderer.log_line, language, self.system, line)
        # An attack is shown again with each answer to it.
        return self.view.world.cache.recall((line["type"], language), (line, self._names), render)

    def _first_headline(self, events: Iterable[Json]) -> str:
        """The GM's command may be a secret, so players know a step by a line that they have read."""
        found = (HEADLINE.search(self._contents(event)) for event in events)
        return next((Markup(it[1]).striptags() for it in found if it), "")
