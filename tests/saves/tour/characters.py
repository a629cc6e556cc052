"""Making heroes, teaching them, checks, and falling and rising."""

from tests.saves.tour.stage import HERO
from tests.support.pictures import picture


def play(table):
    table.portrait = table.assets.add_picture(picture(), 24)
    table.do("edit_profile", by=table.player, character=HERO, portrait=table.portrait, notes="Любит яблоки.")
    novice = table.make("character", "create_hero", name="Новичок", kit=min(table.world.by_key("kit")))
    _learning(table, novice)
    _checks(table, novice)
    _falling(table, novice)
    table.do("remove_character", character=novice)


def _learning(table, novice):
    table.do("award_points", characters=[novice], points=10)
    table.do("advance", character=novice, name="traveller")
    table.write("talent", "stubborn", bonuses={"traveller": 1})
    for known in (True, False):
        table.do("teach_talent", character=novice, talent="stubborn", known=known)
        table.do("teach_ability", character=novice, ability="undertow", known=known)


def _checks(table, novice):
    table.do("roll_check", by=table.player, character=HERO, skill="traveller")
    with table.unlucky():
        table.do("ask_check", characters=[HERO, novice], skill="traveller", harder=1, reason="Брод")
        table.agree()
    table.do("set_standing", character=novice, kind="check", option="roll")


def _falling(table, novice):
    table.do("set_rule", name="at_zero", value="down")
    for hp in (0, 1):
        table.do("set_stat", character=novice, name="hp", value=hp)
    table.do("set_rule", name="at_zero", value="dead")
    table.do("finish_off", character=novice)
    table.do("pass_on_gear", character=novice, to="pip")
    table.do("set_stat", character=novice, name="hp", value=1)
