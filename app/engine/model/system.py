"""What the engine needs from a game system. Attacks are not here: each system brings its own commands."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Literal, NamedTuple, Protocol, cast

from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell
from app.engine.kernel.registry import Ruleset
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Extra, Json
from app.engine.kernel.world import State, World
from app.engine.model.card import CardType
from app.engine.model.character import Character
from app.engine.model.effect import EffectKind
from app.engine.model.events.parts import Cause
from app.engine.model.fight import Fighter


class Stat(NamedTuple):
    """One number on a sheet. A derived one is worked out from others unless the GM overrides it."""

    group: Literal["attribute", "skill", "derived"]
    lowest: int
    highest: int


class Budget(NamedTuple):
    """The values in a group may add up to `points` at creation. Each talent counts as 1."""

    group: Literal["attribute", "skill", "talent"]
    points: int
    most_in_one: int
    # Whether what is left over can be spent later, as awarded points are.
    kept: bool = False


class PriceFields(TypedDict):
    cost: int
    from_counter: int


class InventoryPrice(TypedDict, total=False):
    ap: int
    rule: str


class Price(NamedTuple):
    """Of a stat's next rank or of a talent: awarded points, and so much `from_counter` of a `counter`."""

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
    # The types of card and kinds of effect that do nothing in this system, and so are not offered.
    lacks: tuple[CardType | EffectKind, ...] = ()
    # Whether a field does nothing on a card with these values, though it matters for the card's type.
    is_idle: Callable[[Json, str], bool] = lambda values, name: False
    # What a new card of a type starts with, where the model's defaults would make a poor one.
    starts: Mapping[str, Json] = MappingProxyType({})


class CheckOdds(TypedDict):
    """A check before it is rolled: the face that it needs, and its chance from 0 to 1."""

    needs: int
    chance: float


class Sheets(Protocol):
    """Characters and checks. Every system has the stats `max_hp`, `luck`, `traveller` and `cooking`."""

    def stats(self, state: State) -> Mapping[str, Stat]: ...

    def stat(self, state: State, character: Character, name: str) -> int:
        """Its value now, with gear and conditions counted."""

    def chance(self, state: State, character: Character, skill: str) -> Fraction:
        """Of passing an ordinary check."""

    def check(self, game: Transaction, character: Character, skill: str, rule: str, harder: int = 0) -> bool:
        """Roll an ordinary check, or one that needs so much more, and tell the table of it.

        With an empty `rule` the log cites the system's rule for checks.
        """

    def rollable(self, state: State) -> Sequence[str]:
        """The stats that a check can be made with."""

    def difficulties(self, state: State) -> Mapping[int, int]:
        """The numbers that the rules name for a check to meet, each with how much `harder` it is. Or none."""

    def odds(self, state: State, character: Character, skill: str, harder: int = 0) -> CheckOdds: ...

    def apply_effect(
        self, game: Transaction, character: Character, kind: str, amount: int, cause: Cause
    ) -> None:
        """Apply `ap_loss` or `madness`, if the system has such a thing."""

    def keep_within_limits(self, game: Transaction, character: Character) -> None:
        """Its numbers have changed: bring what it has left, health apart, within their new maximums."""

    def potion_limit(self, state: State) -> int | None:
        """How many potions in a day are survived."""

    def talents(self, state: State) -> Sequence[str]: ...

    def budgets(self, state: State) -> Sequence[Budget]:
        """What a new hero is made from."""

    def price(self, state: State, character: Character, name: str) -> Price | None:
        """Of a stat's next rank, or of a talent. None for what cannot be bought."""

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

    def require_inventory(self, state: State, actor: str) -> None:
        """Refuse if the acting fighter cannot pay for going into the inventory."""

    def used_inventory(self, game: Transaction, actor: str) -> None:
        """Pay for it. Called last, so it may pass the turn on."""

    def inventory_price(self, state: State) -> InventoryPrice:
        """What it costs, for the log and the buttons."""

    def play_turn(self, game: Transaction, actor: str) -> None:
        """Play a sensible turn for the fighter, pausing wherever someone must decide."""

    def fighter_view(self, state: State, fighter: Fighter) -> Extra:
        """What joins the character in the view of a seat that may know its numbers."""

    def actions(self, state: State, seat: Seat, actor: str) -> Extra:
        """What the acting fighter can do, from a `preview` of each. `state` is what the seat knows."""


class System(Ruleset, Protocol):
    @property
    def sheets(self) -> Sheets: ...

    @property
    def turns(self) -> Turns: ...

    @property
    def hints(self) -> Hints: ...


def system_of(state: State) -> System:
    return cast(System, state.system)


def sheets_of(state: State) -> Sheets:
    return system_of(state).sheets


def turns_of(state: State) -> Turns:
    return system_of(state).turns


def stat(state: State, character: Character, name: str) -> int:
    return sheets_of(state).stat(state, character, name)
