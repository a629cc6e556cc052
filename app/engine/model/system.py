"""What the engine needs from a game system. Attacks are not here: each system brings its own commands."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple, NotRequired, Protocol

from typing_extensions import TypedDict

from app.engine.dice.tree import Lookup
from app.engine.geometry.cells import Cell
from app.engine.kernel.registry import Ruleset
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Text
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Extra, Json
from app.engine.kernel.world import State, World
from app.engine.model.card import Card, CardType
from app.engine.model.character import Character
from app.engine.model.effect import Effect, When
from app.engine.model.events.parts import Cause
from app.engine.model.fight import Fighter
from app.engine.model.stat import MOST_IN_A_STAT, Limits, Stat, stats_of


class Word(NamedTuple):
    """A number of a character that only its system keeps, and that formulas may name."""

    name: Text
    # The last argument gives the character's stats.
    value: Callable[[State, Character, Lookup], int]
    # Whether it follows from the character's build alone: its values, gear and choices.
    is_of_the_build: bool = False


class Budget(NamedTuple):
    """The values in a group may add up to `points` at creation. Each talent counts as 1."""

    group: Literal["attribute", "skill", "talent"]
    # None for no limit.
    points: int | None
    most_in_one: int | None
    # Whether what is left over can be spent later, as awarded points are.
    kept: bool = False


class PriceFields(TypedDict):
    cost: int
    from_counter: int


class InventoryPrice(TypedDict, total=False):
    ap: int
    rule: str


class Price(NamedTuple):
    """What a rank or a talent costs: awarded points, and so much `from_counter` of a `counter`."""

    points: int
    counter: str | None = None
    from_counter: int = 0

    def told(self) -> PriceFields:
        return {"cost": self.points, "from_counter": self.from_counter}


class Hints(NamedTuple):
    """What the library cannot read off a system's models."""

    # The cards that the rules fall back on, such as fists. They stay weapons that need no hand.
    limbs: tuple[str, ...]
    # The types of card that a field matters for. One that is not named here is offered for every type.
    matters_for: Mapping[str, tuple[CardType, ...]]
    # The fields that hold keys of cards, and the type that those must have.
    names_cards: Mapping[str, CardType]
    # The stats that the system's code names. They can be changed, but not retired.
    relies_on: tuple[str, ...]
    # What does nothing in this system is not offered: types of card, moments, or the quality of items.
    lacks: tuple[CardType | When | Literal["quality"], ...] = ()
    # Whether a field does nothing on a card with these values, though it matters for the card's type.
    is_idle: Callable[[Json, str], bool] = lambda values, name: False
    # What a new card of a type starts with, where the model's defaults would make a poor one.
    starts: Mapping[str, Json] = MappingProxyType({})
    # The names of the things that the rules use if the game has them, by kind and key.
    looks_for: Mapping[tuple[str, str], Text] = MappingProxyType({})


class CheckOdds(TypedDict):
    """A check before it is rolled: the face that it needs, and its chance from 0 to 1 if that can be told."""

    needs: NotRequired[int]
    chance: float | None


class CheckResult(NamedTuple):
    """Results can be compared, and the greater is the better roll."""

    success: bool
    margin: int


class Sheets(Protocol):
    """Characters and checks. Every system has the stat `max_hp`."""

    @property
    def words(self) -> Mapping[str, Word]: ...

    def limits(self, state: State, group: Literal["attribute", "skill"]) -> Limits:
        """The limits of a stat that gives none of its own."""

    def adjusted(self, state: State, character: Character, name: str, value: int) -> int:
        """A stat's value, with whatever the system's own rules do to it. It reads only the build."""

    def luck(self, state: State, character: Character) -> int: ...

    def darkvision(self, state: State, character: Character) -> int:
        """How many cells it sees without light."""

    def has_checks(self, state: State) -> bool: ...

    def check(
        self, game: Transaction, character: Character, skill: str, rule: str, harder: int = 0
    ) -> CheckResult:
        """Roll an ordinary check, or one that needs so much more, and tell the table of it.

        With an empty `rule` the log cites the system's rule for checks.
        """

    def difficulties(self, state: State) -> Mapping[int, int]:
        """The numbers that the rules name for a check to meet, each with how much `harder` it is. Or none."""

    def odds(self, state: State, character: Character, skill: str, harder: int = 0) -> CheckOdds: ...

    def keep_within_limits(self, game: Transaction, character: Character) -> None:
        """Its numbers have changed: bring what it has left, health apart, within their new maximums."""

    def potion_limit(self, state: State) -> int | None:
        """How many potions in a day are survived."""

    def budgets(self, state: State) -> Sequence[Budget]:
        """What a new hero is made from."""

    def price(self, state: State, character: Character, stat: Stat) -> Price | None:
        """What the stat's next rank costs. None for what cannot be bought."""

    def talent_cost(self, state: State) -> int:
        """The points for a talent that names no cost of its own."""

    def at_a_glance(self, state: State, character: Character) -> Extra:
        """What joins the character in the view of anyone who sees it, foe or not: its stance, say."""

    def benches(self, world: World, seat: Seat, crafter: Character, chosen: Sequence[str]) -> Extra:
        """Its own benches in the workshop, each named for its skill. `chosen` holds keys of cards."""

    def sheet_view(self, state: State, seat: Seat, character: Character) -> Extra:
        """What the system's own parts of the sheet show, as `sheet.own`."""


class Turns(Protocol):
    """Whose turn it is and what a turn can pay for: a pool of points, say, or passes of single blows."""

    def enlist(self, game: Transaction, character: Character, cell: Cell, joined: int) -> None:
        """Make a fighter and give it a place in the order, leaving the turn with whoever has it."""

    def pass_turn(self, game: Transaction) -> None:
        """Give the turn to whoever is next: at the start, and when the acting fighter falls or leaves."""

    def end_turn(self, game: Transaction, actor: str) -> None: ...

    def stride(self, state: State, actor: str) -> int:
        """How many steps the fighter can pay for now."""

    def moved(self, game: Transaction, actor: str, steps: int) -> None:
        """Pay for a move that was made."""

    def paid(self, before: State, after: State, actor: str) -> Extra:
        """What the fighter has spent between these two states, for the label of a preview."""

    def usual_time(self, state: State) -> int:
        """What a small deed costs, such as going into the inventory, in the system's points or actions."""

    def require_time(self, state: State, actor: str, time: int) -> None:
        """Refuse if the fighter cannot pay so much."""

    def spend_time(self, game: Transaction, actor: str, time: int) -> None:
        """Pay so much time, or all that the fighter has. It is called last, so it may pass the turn on."""

    def inventory_price(self, state: State) -> InventoryPrice:
        """The `usual_time`, for the log and the buttons."""

    def play_turn(self, game: Transaction, actor: str) -> None:
        """Play a sensible turn for the fighter, pausing wherever someone must decide."""

    def fighter_view(self, state: State, fighter: Fighter) -> Extra:
        """What joins the character in the view of a seat that may know its numbers."""

    def actions(self, state: State, seat: Seat, actor: str) -> Extra:
        """What the acting fighter can do, by each command's own checks. `state` is what the seat knows."""


class Abilities(Protocol):
    """What using an ability takes from a turn, and how it is found to work."""

    def require_time(self, state: State, actor: str, card: Card) -> None:
        """Refuse if the acting fighter cannot pay for it."""

    def pay(self, game: Transaction, actor: str, card: Card) -> int:
        """Returns the points to name in the log."""

    def odds(self, state: State, actor: Character, card: Card, target: Character) -> CheckOdds | None:
        """None if it always works."""

    def resolve(
        self, game: Transaction, actor: Character, card: Card, targets: Sequence[Character]
    ) -> None: ...

    def finish(self, game: Transaction, actor: str) -> None:
        """Called last, if the user still has the turn, so it may pass the turn on."""


class RolledEffect(NamedTuple):
    """What an effect's handler gets: the effect with its amount rolled, and whom it falls on."""

    effect: Effect
    bearer: Character
    # Rolled, and halved if a check has done that.
    amount: int
    cause: Cause
    # Who brought it about, if that is someone else.
    by: Character | None
    # Whose numbers its formula read.
    user: Character


EffectHandler = Callable[[Transaction, RolledEffect], None]


class System(Ruleset, Protocol):
    @property
    def effects(self) -> Mapping[str, EffectHandler]:
        """The handler for each kind of effect that is over at once."""

    @property
    def abilities(self) -> Abilities: ...

    @property
    def sheets(self) -> Sheets: ...

    @property
    def turns(self) -> Turns: ...

    @property
    def hints(self) -> Hints: ...


def system_of(state: State) -> System:
    return state.system  # type: ignore[return-value]


def sheets_of(state: State) -> Sheets:
    return system_of(state).sheets


def turns_of(state: State) -> Turns:
    return system_of(state).turns


def rollable(state: State) -> list[str]:
    """The stats that a check can be made with, skills first."""
    return state.kept(rollable, (Stat,), _rollable) if sheets_of(state).has_checks(state) else []


def _rollable(state: State) -> list[str]:
    found = (stat for stat in stats_of(state).values() if stat.rollable and stat.group != "pool")
    return [stat.key for stat in sorted(found, key=lambda stat: stat.group != "skill")]


def chance_of(state: State, character: Character, skill: str) -> float:
    """The chance to pass an ordinary check, or 0 if it has too many outcomes to count."""
    return sheets_of(state).odds(state, character, skill)["chance"] or 0.0


def limits_of(state: State, stat: Stat) -> Limits:
    if stat.group == "attribute" or stat.group == "skill":
        usual = sheets_of(state).limits(state, stat.group)
    else:
        usual = Limits(0 if stat.group == "pool" else -MOST_IN_A_STAT, MOST_IN_A_STAT, 0)
    lowest = usual.lowest if stat.lowest is None else stat.lowest
    highest = usual.highest if stat.highest is None else stat.highest
    return Limits(
        lowest, highest, max(lowest, min(highest, usual.default if stat.default is None else stat.default))
    )
