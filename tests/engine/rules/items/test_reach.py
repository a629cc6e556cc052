from app.engine.model.battle_map import prepared_maps
from app.engine.model.fight import Fighter
from tests.support.table import Table


def test_a_potion_is_passed_to_a_neighbour_but_not_through_a_wall():
    table = Table()
    table.add("ada", pack=["healing_potion"], initiative=30)
    table.add("bo")
    table.add("orc", side="foes")
    table.do("create_battle_map", name="Cells", width=8, height=4)
    [cells] = [field.key for field in prepared_maps(table.world)]
    table.do("edit_battle_map", battle_map=cells, draw=[["wall", [1, 0, 1, 4]]])
    table.do("start_fight", foes=["orc"], battle_map=cells)

    def stand(**cells):
        table.put(*(table.world.get(Fighter, key).but(cell=cell) for key, cell in cells.items()))

    potion = {"actor": "ada", "card": "healing_potion", "target": "bo"}
    stand(ada=(0, 1), bo=(1, 1), orc=(7, 3))
    assert table.refuses("use_item", **potion) == "wall_between"
    stand(bo=(0, 2))
    table.do("use_item", **potion)
    assert table.view()["belongings"]["ada"]["pack"] == []
