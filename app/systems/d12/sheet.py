"""C2, C5–C7: attributes, skills and what follows from them."""

from collections.abc import Sequence
from typing import Literal, cast

from typing_extensions import TypedDict

from app.engine.dice.tree import Lookup
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Translated
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Extra
from app.engine.kernel.world import State, World
from app.engine.model.character import Character
from app.engine.model.stat import Limits, Stat
from app.engine.model.system import Budget, CheckOdds, CheckResult, Price, Word
from app.engine.rules.characters.sheets import UsualSheets
from app.engine.views.seat_view import SeatView
from app.systems.d12.checks import passes, skill_check
from app.systems.d12.crafts.views import benches
from app.systems.d12.events import Checked
from app.systems.d12.madness import madness
from app.systems.d12.points import D12Fighter, follow_max_ap
from app.systems.d12.rules import D12Rules


def _points(state: State, character: Character, stats: Lookup) -> int:
    fighter = state.find(D12Fighter, character.key)
    return fighter.ap if fighter else stats("max_ap")


OWN_WORDS = {
    "ap": Word(Translated({"en": "Action points", "ru": "Очки действия"}), _points),
    "madness": Word(Translated({"en": "Madness", "ru": "Безумие"}), lambda state, it, _: madness(state, it)),
}


class D12SheetView(TypedDict):
    madness: int
    madness_limit: int


class D12Sheets(UsualSheets):
    words = OWN_WORDS

    def limits(self, state: State, group: Literal["attribute", "skill"]) -> Limits:
        rules = state.get(D12Rules)
        if group == "skill":
            return Limits(0, rules.skill_max, 0)
        return Limits(1, rules.attribute_max, rules.attribute_default)

    def adjusted(self, state: State, character: Character, name: str, value: int) -> int:
        if name == "armour":
            # K6: each smithed piece that is worn stops one more.
            return value + sum(item.quality for item in character.worn.values())
        # The GM may give the stat a lowest below 0, but a fighter's points cannot be.
        return max(0, value) if name == "max_ap" else value

    def check(
        self, game: Transaction, character: Character, skill: str, rule: str, harder: int = 0
    ) -> CheckResult:
        check = skill_check(game, character, skill).harder("difficulty", harder)
        rolled = Checked(**check.roll(game, character), rule=rule or "C1")
        return CheckResult(passes(game, rolled), rolled.face - rolled.needs)

    def odds(self, state: State, character: Character, skill: str, harder: int = 0) -> CheckOdds:
        return cast(CheckOdds, skill_check(state, character, skill).harder("difficulty", harder).shown())

    def keep_within_limits(self, game: Transaction, character: Character) -> None:
        follow_max_ap(game, character)

    def potion_limit(self, state: State) -> int | None:
        return state.get(D12Rules).potion_limit

    def budgets(self, state: State) -> Sequence[Budget]:
        rules = state.get(D12Rules)
        return (
            Budget("attribute", rules.attribute_points, rules.attribute_max),
            Budget("skill", rules.skill_points, min(rules.skill_max_at_creation, rules.skill_max), kept=True),
        )

    def price(self, state: State, character: Character, stat: Stat) -> Price | None:
        """C6: the GM's further points are skill points."""
        return Price(1) if stat.group == "skill" else None

    def talent_cost(self, state: State) -> int:
        return 1

    def benches(self, world: World, seat: Seat, crafter: Character, chosen: Sequence[str]) -> Extra:
        return benches(SeatView(world, seat), crafter, chosen)

    def sheet_view(self, state: State, seat: Seat, character: Character) -> D12SheetView:
        return {
            "madness": madness(state, character),
            "madness_limit": state.get(D12Rules).madness_limit,
        }
