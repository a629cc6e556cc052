"""Keeping a running game whole when a card or a stat changes under it."""

from collections.abc import Sequence

from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import Entity, State
from app.engine.model.campaign import RuleSet, rule_sets
from app.engine.model.card import Card
from app.engine.model.character import everyone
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
from app.engine.rules.library.uses import holder_of
from app.engine.rules.visibility.characters import name_of


def users_of(state: State, key: str) -> list[Entity]:
    """Whatever in the library names this card."""
    fields = cards_named(state)
    things = (thing for kind in kinds(state) for thing in state.by_key(kind).values())
    return [
        it for it in things if any(name in fields and value == key for _, name, value in plain_values(it))
    ]


def refit(game: Transaction, before: Card) -> None:
    """What no longer fits goes into the pack. A change that would break something for good is refused."""
    card = game.get(Card, before.key)
    if changed := [
        name for name in ("type", "hands", "slot") if getattr(card, name) != getattr(before, name)
    ]:
        for user in users_of(game, card.key):
            if faults(game, user):
                raise Invalid("card_is_relied_on", field=changed[0], name=title_of(game, user))
    for character in everyone(game):
        items = (*character.hands, *character.worn.values(), *character.pack)
        if card.key not in (*character.abilities, *(item.card for item in items)):
            continue
        if (card.type == "ability") != (before.type == "ability"):
            raise Invalid("card_is_relied_on", field="type", name=name_of(game, character))
        game.put(refitted(game, character))
        follow_correction(game, character.key)


def require_not_summoned(state: State, deleted: Sequence[Monster]) -> None:
    """A table's row may name a monster that is gone, and is only warned of."""
    gone = {monster.key: monster.name for monster in deleted}
    for kind in kinds(state) if gone else ():
        for user in (it for it in state.by_key(kind).values() if not isinstance(it, Table)):
            for _, field, key in plain_values(user):
                if field == "monster" and key in gone:
                    raise Refusal("monster_is_summoned", name=gone[key], user=title_of(state, user))


def require_not_relied_on(game: Transaction, before: Stat) -> None:
    """Whatever is worked out from it, checks it or spends it must still be able to."""
    stat = game.get(Stat, before.key)
    for other in game.all(Stat) if stat.formula != before.formula else ():
        for fault in stat_faults(game, other):
            if fault.field == "formula":
                raise fault
    changed = [
        name for name in ("retired", "group", "rollable") if getattr(stat, name) != getattr(before, name)
    ]
    if not changed:
        return
    naming = (*kinds(game), Quest.entity, Trap.entity, Chest.entity)
    users: list[Entity] = [it for kind in naming for it in game.by_key(kind).values()]
    for user in (*rule_sets(game), *users):
        if user is not stat and _names_at_fault(game, user) - _names_at_fault(game.base, user):
            code = "stat_is_in_a_rule" if isinstance(user, RuleSet) else "stat_is_relied_on"
            raise Invalid(code, field=changed[0], stat=stat.name, name=title_of(game, holder_of(game, user)))


def _names_at_fault(state: State, user: Entity) -> set[str | None]:
    is_idle = isinstance(user, Stat) and user.retired
    return set() if is_idle else {fault.field for fault in bad_names(state, user)}
