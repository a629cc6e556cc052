"""What a day's rest would do, and the tables that the GM can roll on."""

from app.engine.characters.character import stat, travellers
from app.engine.travel.food import hunger_damage
from app.engine.travel.party import Party, TravelRules
from app.engine.travel.rest import rest_healing
from app.engine.travel.tables import Table
from app.engine.values import Json
from app.engine.views import Look, section


@section(gm_only=True)
def camp(look: Look) -> Json:
    world = look.world
    party, ration = world.get(Party), world.get(TravelRules).food_per_cell
    campers = [
        {
            **look["characters"][hero.key],
            "fed": party.food >= ration and hero.key not in party.unfed,
            "heals": min(rest_healing(world, hero), stat(world, hero, "max_hp") - hero.hp),
            "hunger": hunger_damage(world, hero),
        }
        for hero in travellers(world)
    ]
    return {"campers": campers, "ration": ration}


@section(gm_only=True)
def all_tables(look: Look) -> list[Json]:
    return [table.model_dump(include={"key", "name"}) for table in look.world.all(Table)]
