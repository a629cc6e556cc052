"""Keeping a running game whole when a card or a stat changes under it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from app.engine.kernel.lazy import cached_property
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import Entity, State
from app.engine.model.campaign import RuleSet, rule_sets
from app.engine.model.card import Card
from app.engine.model.character import Character, belongings, everyone
from app.engine.model.encounter_table import Table
from app.engine.model.fixtures import Chest, Trap
from app.engine.model.monster import Monster
from app.engine.model.quest import Quest
from app.engine.model.shapes import plain_values
from app.engine.model.stat import Stat
from app.engine.rules.characters.health import follow_correction
from app.engine.rules.characters.naming import bad_names, cards_named
from app.engine.rules.characters.wholeness import refitted
from app.engine.rules.library.faults import faults
from app.engine.rules.library.stat_faults import stat_faults
from app.engine.rules.library.things import kinds, title_of
from app.engine.rules.library.uses import shown_as
from app.engine.rules.visibility.characters import name_of


class Refitting:
    """For things that are all saved already, so the campaign is looked through once for any number."""

    def __init__(self, game: Transaction) -> None:
        self._game = game
        self._is_at_fault = cache(lambda kind, key: bool(faults(game, game.get(kind, key))))

    def follow(self, thing: Entity) -> None:
        """What no longer fits goes into the pack. A change that would break something for good is refused."""
        before = self._game.base.lookup(thing.entity, thing.key)
        if isinstance(before, Card):
            self._refit(before)
        elif isinstance(before, Stat):
            self._require_not_relied_on(before)

    def _refit(self, before: Card) -> None:
        game, card = self._game, self._game.get(Card, before.key)
        if changed := _changed(before, card, "type", "hands", "slot"):
            for user in self._users.get(card.key, ()):
                if self._is_at_fault(type(user), user.key):
                    raise Invalid("card_is_relied_on", field=changed, name=title_of(game, user))
        for key in self._owners.get(card.key, ()):
            character = game.get(Character, key)
            if (card.type == "ability") != (before.type == "ability"):
                raise Invalid("card_is_relied_on", field="type", name=name_of(game, character))
            game.put(refitted(game, character))
            follow_correction(game, key)

    def _require_not_relied_on(self, before: Stat) -> None:
        """Whatever is worked out from it, checks it or spends it must still be able to."""
        game, stat = self._game, self._game.get(Stat, before.key)
        for other in game.all(Stat) if stat.formula != before.formula else ():
            for fault in stat_faults(game, other):
                if fault.field == "formula":
                    raise fault
        changed = _changed(before, stat, "retired", "group", "rollable")
        if changed and (user := next((it for it in self._newly_at_fault if it is not stat), None)):
            code = "stat_is_in_a_rule" if isinstance(user, RuleSet) else "stat_is_relied_on"
            raise Invalid(code, field=changed, stat=stat.name, name=title_of(game, shown_as(game, user)))

    @cached_property
    def _users(self) -> dict[str, list[Entity]]:
        """By card, whatever in the library names it."""
        game, fields, found = self._game, cards_named(self._game), defaultdict(list)
        for thing in (it for kind in kinds(game) for it in game.by_key(kind).values()):
            for key in {value for _, name, value in plain_values(thing) if name in fields}:
                found[key].append(thing)
        return found

    @cached_property
    def _owners(self) -> dict[str, list[str]]:
        """By card, the characters who carry it or know it."""
        found = defaultdict(list)
        for character in everyone(self._game):
            for key in {*character.abilities, *(item.card for item in belongings(character))}:
                found[key].append(character.key)
        return found

    @cached_property
    def _newly_at_fault(self) -> list[Entity]:
        game = self._game
        naming = (*kinds(game), Quest.entity, Trap.entity, Chest.entity)
        users = (*rule_sets(game), *(it for kind in naming for it in game.by_key(kind).values()))
        return [
            it for it in users if (now := _names_at_fault(game, it)) and now - _names_at_fault(game.base, it)
        ]


def _changed(before: Entity, after: Entity, *fields: str) -> str | None:
    """The first of these that differs."""
    return next((name for name in fields if getattr(after, name) != getattr(before, name)), None)


def require_not_summoned(state: State, deleted: Sequence[Monster]) -> None:
    """A table's row may name a monster that is gone, and is only warned of."""
    gone = {monster.key: monster.name for monster in deleted}
    for kind in kinds(state) if gone else ():
        for user in (it for it in state.by_key(kind).values() if not isinstance(it, Table)):
            for _, field, key in plain_values(user):
                if field == "monster" and key in gone:
                    raise Refusal("monster_is_summoned", name=gone[key], user=title_of(state, user))


def _names_at_fault(state: State, user: Entity) -> set[str | None]:
    is_idle = isinstance(user, Stat) and user.retired
    return set() if is_idle else {fault.field for fault in bad_names(state, user)}
