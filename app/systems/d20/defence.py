"""B8, B9, B11, B14: armour class, and the stance that a character defends in."""

from dataclasses import dataclass
from typing import Literal, cast, get_args

from typing_extensions import TypedDict

from app.engine.kernel.command import Action
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.system import stat
from app.engine.rules.characters.acting import PlayersAction
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d20.cards import FISTS, Arm, limb, shield, weapons
from app.systems.d20.checks import Terms, added, ranks
from app.systems.d20.events import AimSet, StanceSet
from app.systems.d20.pools import Aim, D20Fighter
from app.systems.d20.rules import D20Rules

Stance = Literal["dodge", "block", "deflect"]
STANCES: tuple[Stance, ...] = get_args(Stance)


def stance_of(character: Character) -> Stance:
    return cast(Stance, character.choices.get("stance", "dodge"))


def in_stance(character: Character, stance: Stance) -> Character:
    return character.but(choices={**character.choices, "stance": stance})


def class_terms(state: State, character: Character, *, shot_at: bool = False) -> Terms:
    """B8: the sum, or the number that the GM has put in its place."""
    if "ac" in character.stats:
        return (("ac", character.stats["ac"]),)
    dodging, guard = stance_of(character) == "dodge", shield(state, character)
    held = guard or next(iter(weapons(state, character)), None) or limb(state, FISTS)
    skill = "dodge" if dodging or shot_at else held.card.skill
    return (
        ("base", state.get(D20Rules).ac_base),
        *ranks(state, character, "dexterity", skill, "armour"),
        ("shield", guard.card.ac if guard and not dodging else 0),
    )


class DefenceFields(TypedDict):
    needs: int
    stance: Stance | None
    aim: Aim | None


@dataclass(frozen=True)
class Defence:
    terms: Terms
    # A melee blow meets a stance, and a shot one of the aiming cases.
    stance: Stance | None = None
    aim: Aim | None = None

    @property
    def ac(self) -> int:
        return added(self.terms)

    def shown(self) -> DefenceFields:
        return {"needs": self.ac, "stance": self.stance, "aim": self.aim}


def own_terms(state: State, character: Character, *, shot_at: bool = False) -> Terms:
    """With whatever gear and conditions add to `ac` itself."""
    extra = stat(state, character, "ac") - added(class_terms(state, character))
    return (*class_terms(state, character, shot_at=shot_at), ("bonus", extra))


def against_blow(state: State, defender: Character, arm: Arm) -> Defence:
    stance, terms = stance_of(defender), own_terms(state, defender)
    if stance == "dodge":
        terms += (("size", -arm.card.size),)
    elif stance == "deflect":
        terms += (("deflecting", -state.get(D20Rules).deflect_penalty),)
    return Defence(terms, stance=stance)


def against_shot(state: State, defender: Character, aim: Aim) -> Defence:
    rules = state.get(D20Rules)
    harder = {"motionless": rules.aim_motionless, "moving": rules.aim_moving, "by_sound": rules.aim_by_sound}
    return Defence((*own_terms(state, defender, shot_at=True), (aim, harder[aim])), aim=aim)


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
