"""A character is two entities, so that undoing play never takes back someone's later edit."""

from collections.abc import Collection
from typing import Annotated, Literal

from pydantic import Field

from app.engine.kernel.merging import Merge
from app.engine.kernel.refusal import Forbidden, Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Prose, Text, Title
from app.engine.kernel.values import Count, Key, Number
from app.engine.kernel.world import Entity, State
from app.engine.model.card import Item, Slot
from app.engine.model.coins import Coins
from app.engine.model.effect import Barred, Condition, Once
from app.engine.model.monster import Post, Size

Side = Literal["party", "foes", "neutral"]


class Character(Entity):
    """What play changes."""

    entity = "character"
    side: Side = "party"
    # Its place in the order of creation.
    created: Count
    hp: Count
    # Health that a correction of its maximum has cut off. It comes back if the maximum does.
    hp_cut: Count = 0
    alive: bool = True
    # Out cold at 0 health, and still alive.
    down: bool = False
    size: Size = 1
    # Attributes, skills and overrides by their names in the rules. What is missing has its default.
    stats: dict[Key, Number] = Field(default_factory=dict)
    # What is left in each pool that has been touched since it was last refilled.
    pools: dict[Key, Number] = Field(default_factory=dict)
    # A system's running counts, such as madness.
    counters: dict[Key, Number] = Field(default_factory=dict)
    # What a system lets it choose and keep between fights, such as a stance.
    choices: dict[Key, Key] = Field(default_factory=dict)
    talents: Annotated[tuple[Key, ...], Merge.SET] = ()
    # The ability cards that it knows, and how often each was used today.
    abilities: Annotated[tuple[Key, ...], Merge.SET] = ()
    used: dict[Key, Count] = Field(default_factory=dict)
    conditions: tuple[Condition, ...] = ()
    # The triggers that have had their one time, each with how long that holds.
    fired: dict[str, Once] = Field(default_factory=dict)
    # Drunk today.
    potions: Count = 0
    # Awarded by the GM and not yet spent on advancement.
    points: Count = 0
    # The GM is to play its next turn, and is playing this one.
    possessed: bool = False
    taken_over: bool = False
    hands: tuple[Item, ...] = ()
    worn: dict[Slot, Item] = Field(default_factory=dict)
    pack: Annotated[tuple[Item, ...], Merge.LIST] = ()
    purse: Coins = Coins()
    # The card of the light that it has lit, which shines for as long as it has one.
    lit: Key | None = None
    companion: bool = False
    absent: bool = False
    hidden: bool = False
    # The bestiary entry that it was made from, and its number among its like in the fight.
    monster: Key | None = None
    number: Count = 0
    # The battle map's post that it woke from.
    post: Post | None = None
    # One from the bestiary lasts only for its scene, unless the GM has kept it.
    kept: bool = False
    # A neutral whom the party has met.
    met: bool = False
    # What the bestiary says that it leaves has been taken, should it get up and fall again.
    looted: bool = False

    @property
    def is_up(self) -> bool:
        return self.alive and not self.down

    @property
    def is_passing(self) -> bool:
        return self.monster is not None and not self.kept

    def opposes(self, other: "Character") -> bool:
        return self.side != other.side and "neutral" not in (self.side, other.side)


class Profile(Entity):
    """What people edit."""

    entity = "profile"
    is_edited = True
    name: Title
    about: Text = ""
    notes: Annotated[Prose, Merge.LINES] = ""
    icon: Key
    # The key of an uploaded picture, shown in place of the icon.
    portrait: Key | None = None
    owner: Key | None = None
    # The place where a neutral is found. One with none goes along with the party.
    home: Key | None = None
    # The option to take without being asked, by the kind of decision.
    standing: dict[Key, Key] = Field(default_factory=dict)

    def incidental(self, state: State) -> Collection[str]:
        """What was written about a monster goes with it, as it does when its fight ends."""
        character = state.find(Character, self.key)
        return Profile.model_fields if character and character.is_passing else ("standing",)


def everyone(state: State) -> list[Character]:
    return sorted(state.all(Character), key=lambda character: character.created)


def heroes(state: State) -> list[Character]:
    return [character for character in everyone(state) if character.side == "party"]


def travellers(state: State) -> list[Character]:
    """T2, T6: the living who travel with the party."""
    return [hero for hero in heroes(state) if hero.alive and not hero.absent]


def able_travellers(state: State) -> list[Character]:
    """The travellers who are not out cold. The others are carried."""
    return [hero for hero in travellers(state) if not hero.down]


def require_able_travellers(state: State) -> None:
    if not able_travellers(state):
        raise Refusal("all_down" if travellers(state) else "nobody_travels")


def require_up(character: Character) -> None:
    if not character.is_up:
        raise Refusal("actor_down" if character.alive else "actor_dead")


def is_barred(character: Character, doing: Barred) -> bool:
    for condition in character.conditions:
        if doing in condition.forbids:
            return True
    return character.down


def require_able(character: Character, doing: Barred) -> None:
    require_up(character)
    for condition in character.conditions:
        if doing in condition.forbids:
            raise Refusal(f"barred_from_{doing}", name=condition.name)


def has_open_numbers(character: Character) -> bool:
    """Whether players may know its health and stats."""
    return character.side == "party" and not character.hidden


def owner_of(state: State, key: str) -> str | None:
    """The key of the seat that owns a hero. One who has changed sides is the GM's until it changes back."""
    character = state.find(Character, key)
    return state.get(Profile, key).owner if character and character.side == "party" else None


def player_of(state: State, key: str) -> Seat | None:
    """The seat that owns a hero, if it still exists. Undo can bring back a hero whose seat is gone."""
    owner = owner_of(state, key)
    return state.find(Seat, owner) if owner else None


def owns(state: State, seat: Seat, key: str) -> bool:
    return seat.is_gm or owner_of(state, key) == seat.key


def require_owns(state: State, seat: Seat, key: str) -> None:
    if not owns(state, seat, key):
        raise Forbidden("not_your_character")


def plays(state: State, seat: Seat, key: str) -> bool:
    """Whether the seat may act for it now. Its owner may, except in a turn that the GM has taken over."""
    return seat.is_gm or (owns(state, seat, key) and not state.get(Character, key).taken_over)


def require_plays(state: State, seat: Seat, key: str) -> None:
    require_owns(state, seat, key)
    if not plays(state, seat, key):
        raise Forbidden("gm_plays_this_turn")


def belongings(character: Character) -> tuple[Item, ...]:
    return (*character.hands, *character.worn.values(), *character.pack)
