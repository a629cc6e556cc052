"""What a day's rest would do, and the tables that the GM can roll on."""

from contextlib import suppress

from pydantic import ValidationError

from app.engine.characters.character import Character, travellers
from app.engine.refusal import Refusal
from app.engine.travel.food import mouths, rations
from app.engine.travel.foretelling import Foretelling
from app.engine.travel.party import Party, TravelRules
from app.engine.travel.rest import Rest
from app.engine.travel.tables import Table
from app.engine.values import Json
from app.engine.views import Look, section


@section(gm_only=True)
def camp(look: Look) -> Json:
    """The subject is the dialog's form as JSON, once the GM has changed who goes unfed."""
    world, party = look.world, look.world.get(Party)
    rest = Rest()
    with suppress(ValidationError):
        rest = Rest.model_validate_json(look.subject)
    unfed = party.unfed if rest.unfed is None else rest.unfed
    ration = world.get(TravelRules).food_per_cell
    after, reason = None, None
    try:
        after = Foretelling(world, rest)
    except Refusal as refusal:
        reason = refusal.told()
    campers = [
        {
            **look["characters"][hero.key],
            "unfed": hero.key in unfed,
            "hp_after": (after or world).get(Character, hero.key).hp,
        }
        for hero in travellers(world)
    ]
    return {
        "campers": campers,
        "ration": ration,
        "rations": rations(world, len(campers)),
        "is_short": rations(world, wanted := len(mouths(world, unfed))) < wanted,
        "will_ask": bool(after and after.stops),
        "why_not": reason,
    }


@section(gm_only=True)
def all_tables(look: Look) -> list[Json]:
    return [table.model_dump(include={"key", "name"}) for table in look.world.all(Table)]
