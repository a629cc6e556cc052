"""The world as it would be if some commands were saved."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from pydantic import Field

from app.engine.kernel.reducer import decide
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.seats import GM
from app.engine.kernel.values import Json
from app.engine.kernel.world import Draft, World
from app.engine.model.character import Character, require_able_travellers, travellers
from app.engine.rules.campaign.settings import SetRule
from app.engine.rules.characters.stats import stat
from app.engine.rules.library.commands import SaveToLibrary

MOST_CHANGES = 20
MOST_THINGS = 20

Changes = Annotated[tuple[Json, ...], Field(max_length=MOST_CHANGES)]


def changed(world: World, changes: Sequence[Json]) -> World:
    """It keeps the world's `seq`, from which fields and keys are drawn."""
    require_able_travellers(world)
    copy = world.copy()
    for place, change in enumerate(changes):
        if change.get("type") not in (SetRule.type, SaveToLibrary.type):
            raise Invalid("cannot_be_tried", field=f"changes.{place}.type")
        command = world.system.registry.command(change)
        if isinstance(command, SaveToLibrary) and len(command.things) > MOST_THINGS:
            raise Invalid("too_much_to_try", field=f"changes.{place}.things", most=MOST_THINGS)
        try:
            # With no journal here, there is nothing to merge an old `expect` with.
            copy.apply(decide(copy, GM, command.but(expect=None, overwrite=None), Random(0)).changes)
        except Refusal as refusal:
            refusal.field = ".".join(filter(None, (f"changes.{place}", refusal.field)))
            raise
    _keep_shares_of_health(world, copy)
    return copy


def _keep_shares_of_health(before: World, after: World) -> None:
    """Saving a higher maximum heals nobody, which would make such a rule look as if it did nothing."""
    draft = Draft(after)
    for was in travellers(before):
        hero = after.get(Character, was.key)
        share = round(was.hp * stat(after, hero, "max_hp") / stat(before, was, "max_hp"))
        draft.put(hero.but(hp=max(1, share), hp_cut=was.hp_cut))
    after.apply(draft.changes())
