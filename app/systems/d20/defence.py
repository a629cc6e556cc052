"""B8, B9, B11, B14: armour class, and the stance that a character defends in."""

import math
from typing import Literal, NamedTuple, cast, get_args

from typing_extensions import TypedDict

from app.engine.dice.parser import parse
from app.engine.dice.tree import Constant, Lookup, Reference, terms
from app.engine.kernel.command import Action
from app.engine.kernel.text import Translated
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import Character, has_open_numbers
from app.engine.model.stat import Stat, stats_of
from app.engine.model.system import Word
from app.engine.rules.characters.acting import PlayersAction
from app.engine.rules.characters.builds import by_build
from app.engine.rules.characters.stats import Numbers, stat
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d20.cards import FISTS, Arm, limb, shield, weapons
from app.systems.d20.checks import Terms, added
from app.systems.d20.events import AimSet, StanceSet
from app.systems.d20.pools import Aim, D20Fighter
from app.systems.d20.rules import D20Rules

Stance = Literal["dodge", "block", "deflect"]
STANCES: tuple[Stance, ...] = get_args(Stance)


def stance_of(character: Character) -> Stance:
    return cast(Stance, character.choices.get("stance", "dodge"))


def in_stance(character: Character, stance: Stance) -> Character:
    return character.but(choices={**character.choices, "stance": stance})


def _defence_skill(state: State, character: Character) -> str:
    if stance_of(character) == "dodge":
        return "dodge"
    held = shield(state, character) or next(iter(weapons(state, character)), None) or limb(state, FISTS)
    return held.card.skill


def _shield_bonus(state: State, character: Character, stats: Lookup) -> int:
    guard = shield(state, character)
    return guard.card.ac if guard and stance_of(character) != "dodge" else 0


# B8: what the stance and the hands bring to the formula of armour class.
DEFENCE_WORDS = {
    "defence_skill": Word(
        Translated({"en": "Defence skill", "ru": "Навык защиты"}),
        lambda state, character, stats: stats(_defence_skill(state, character)),
        is_of_the_build=True,
    ),
    "shield_bonus": Word(
        Translated({"en": "Shield bonus", "ru": "Бонус щита"}), _shield_bonus, is_of_the_build=True
    ),
}


def class_terms(state: State, character: Character, *, is_open: bool, shot_at: bool = False) -> Terms:
    """B8: the formula's sum term by term, or the number that the GM has put in its place.

    The book has a foe's defence told to the table. Unless its numbers are open, whatever the GM has added
    to it is told only as a bonus.
    """
    skill = "dodge" if shot_at else _defence_skill(state, character)
    numbers = Numbers(state, character, {"defence_skill": stat(state, character, skill)})
    formula, named = state.get(Stat, "ac").formula, []
    if "ac" in character.stats:
        named = [("ac", character.stats["ac"])]
    elif formula:
        told = {"rule.ac_base": "base", "defence_skill": skill, "shield_bonus": "shield"}
        told |= {key: key for key in (stats_of(state) if is_open else ("dexterity", "armour"))}
        for sign, part in terms(parse(formula)):
            if isinstance(part, Reference) and part.name in told:
                named.append((told[part.name], sign * numbers(part.name)))
            elif isinstance(part, Constant) and sign > 0:
                named.append(("base", math.floor(part.value)))
    return (*named, ("bonus", numbers("ac") - added(tuple(named))))


class DefenceFields(TypedDict):
    needs: int
    stance: Stance | None
    aim: Aim | None


class Defence(NamedTuple):
    terms: Terms
    ac: int
    # A melee blow meets a stance, and a shot one of the aiming cases.
    stance: Stance | None = None
    aim: Aim | None = None

    def shown(self) -> DefenceFields:
        return {"needs": self.ac, "stance": self.stance, "aim": self.aim}


def against_blow(state: State, defender: Character, arm: Arm) -> Defence:
    return _against_blow(state, defender, arm.card.size, has_open_numbers(defender))


@by_build
def _against_blow(state: State, defender: Character, size: int, is_open: bool) -> Defence:
    stance, terms = stance_of(defender), class_terms(state, defender, is_open=is_open)
    if stance == "dodge":
        terms += (("size", -size),)
    elif stance == "deflect":
        terms += (("deflecting", -state.get(D20Rules).deflect_penalty),)
    return Defence(terms, added(terms), stance=stance)


def against_shot(state: State, defender: Character, aim: Aim) -> Defence:
    return _against_shot(state, defender, aim, has_open_numbers(defender))


@by_build
def _against_shot(state: State, defender: Character, aim: Aim, is_open: bool) -> Defence:
    rules = state.get(D20Rules)
    harder = {"motionless": rules.aim_motionless, "moving": rules.aim_moving, "by_sound": rules.aim_by_sound}
    terms = (*class_terms(state, defender, is_open=is_open, shot_at=True), (aim, harder[aim]))
    return Defence(terms, added(terms), aim=aim)


class SetStance(PlayersAction):
    """Dodge, block or deflect from now on. It is free, in a fight or out of one, in anyone's turn."""

    type = "set_stance"
    works_in_pause = True

    actor: Key
    stance: Stance

    def run(self, game: Transaction) -> None:
        character = game.put(in_stance(game.get(Character, self.actor), self.stance))
        tell(game, StanceSet(character=mention(game, character), stance=self.stance, rule="B8"))


class SetAim(Action):
    """Say how a fighter is shot at until the fight ends: `motionless`, `moving` or `by_sound`."""

    type = "set_aim"
    works_in_pause = True

    character: Key
    aim: Aim

    def run(self, game: Transaction) -> None:
        fighter = game.put(game.get(D20Fighter, self.character).but(aim=self.aim))
        tell(
            game, AimSet(character=mention(game, game.get(Character, fighter.key)), aim=self.aim, rule="B14")
        )
