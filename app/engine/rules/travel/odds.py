"""T13–T16: what each face of the encounter die means for this party."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from app.engine.kernel.dice_source import Dice, Roll
from app.engine.kernel.world import State
from app.engine.model.character import travellers
from app.engine.model.events.travel import OddsFields
from app.engine.model.party import TravelRules
from app.engine.model.system import sheets_of
from app.engine.model.world_map import EncounterKind

SIDES = 12
FACES = range(1, SIDES + 1)
Result = Literal["quiet"] | EncounterKind
RESULTS: tuple[Result, ...] = ("deadly", "ordinary", "quiet", "special")


@dataclass(frozen=True)
class Odds:
    rules: TravelRules
    luck: int
    players: int

    @property
    def rating(self) -> int:
        return 10 * self.luck // (self.rules.rating_divisor_tenths * self.players) if self.players else 0

    @property
    def bonus(self) -> int:
        return self.luck // (self.rules.bonus_divisor * self.players) if self.players else 0

    @property
    def two_dice(self) -> bool:
        return self.rules.encounter_dice == "two"

    def reaches_rating(self, face: int) -> bool:
        return face >= SIDES - self.rating

    def result(self, face: int) -> Result:
        """T16, in this order. With two dice this is the second one, which has no quiet faces."""
        if face >= self.rules.special_from - self.bonus:
            return "special"
        if face <= self.rules.deadly_to - self.bonus:
            return "deadly"
        return "quiet" if self.reaches_rating(face) and not self.two_dice else "ordinary"

    def roll(self, dice: Dice) -> tuple[Result, list[Roll]]:
        rolls = [dice.roll(SIDES)]
        if self.two_dice:
            if not self.reaches_rating(rolls[0].face):
                return "quiet", rolls
            rolls.append(dice.roll(SIDES))
        return self.result(rolls[-1].face), rolls

    def chances(self) -> dict[Result, Fraction]:
        met = Fraction(sum(map(self.reaches_rating, FACES)), SIDES) if self.two_dice else Fraction(1)
        faces = [self.result(face) for face in FACES]
        chances = {result: met * Fraction(faces.count(result), SIDES) for result in RESULTS}
        chances["quiet"] += 1 - met
        return chances

    def told(self) -> OddsFields:
        return {
            "luck": self.luck,
            "players": self.players,
            "rating": self.rating,
            "bonus": self.bonus,
            "faces": [self.result(face) for face in FACES],
            "first_die_needs": SIDES - self.rating if self.two_dice else None,
        }


def party_odds(state: State) -> Odds:
    """T14: companions eat, but bring no Luck and do not count."""
    players = [traveller for traveller in travellers(state) if not traveller.companion]
    return Odds(
        state.get(TravelRules), sum(sheets_of(state).luck(state, hero) for hero in players), len(players)
    )
