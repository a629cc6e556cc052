"""What the engine needs from a game system. Attacks are not here: each system brings its own commands."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from app.engine.values import Cell, Json

if TYPE_CHECKING:
    from app.engine.characters.character import Character
    from app.engine.characters.growth import Budget, Price
    from app.engine.fights.fight import Fighter
    from app.engine.game import Game
    from app.engine.seats import Seat
    from app.engine.world import State


class Stat(NamedTuple):
    """One number on a sheet. A derived one is worked out from others unless the GM overrides it."""

    group: Literal["attribute", "skill", "derived"]
    lowest: int
    highest: int


class Sheets(Protocol):
    """Characters and checks. Every system has the stats `max_hp`, `luck`, `traveller` and `cooking`."""

    def stats(self, state: "State") -> Mapping[str, Stat]: ...

    def stat(self, state: "State", character: "Character", name: str) -> int:
        """Its value now, with gear and conditions counted."""

    def chance(self, state: "State", character: "Character", skill: str) -> Fraction:
        """Of passing an ordinary check."""

    def check(self, game: "Game", character: "Character", skill: str, rule: str, harder: int = 0) -> bool:
        """Roll an ordinary check, or one that needs so much more, and tell the table of it.

        With an empty `rule` the log cites the system's rule for checks.
        """

    def rollable(self, state: "State") -> Sequence[str]:
        """The stats that a check can be made with."""

    def difficulties(self, state: "State") -> Mapping[int, int]:
        """The numbers that the rules name for a check to meet, each with how much `harder` it is. Or none."""

    def odds(self, state: "State", character: "Character", skill: str, harder: int = 0) -> Json:
        """A check before it is rolled: at least the face that it `needs`, and its `chance` from 0 to 1."""

    def apply_effect(self, game: "Game", character: "Character", kind: str, amount: int, how: Json) -> None:
        """Apply `ap_loss` or `madness`, if the system has such a thing. `how` explains it in the log."""

    def keep_within_limits(self, game: "Game", character: "Character") -> None:
        """Its numbers have changed: bring what it has left, health apart, within their new maximums."""

    def potion_limit(self, state: "State") -> int | None:
        """How many potions in a day are survived."""

    def talents(self, state: "State") -> Sequence[str]: ...

    def budgets(self, state: "State") -> Sequence["Budget"]:
        """What a new hero is made from."""

    def price(self, state: "State", character: "Character", name: str) -> "Price | None":
        """Of a stat's next rank, or of a talent. None for what cannot be bought."""

    def at_a_glance(self, state: "State", character: "Character") -> Json:
        """What joins the character in the view of anyone who sees it, foe or not: its stance, say."""

    def sheet_view(self, state: "State", seat: "Seat", character: "Character") -> Json:
        """What the system's own parts of the sheet show, as `sheet.own`."""


class Turns(Protocol):
    """Whose turn it is and what a turn can pay for: a pool of points, say, or passes of single blows."""

    def enlist(self, game: "Game", character: "Character", cell: Cell, joined: int) -> None:
        """Make a fighter and give it a place in the order, leaving the turn with whoever has it."""

    def pass_turn(self, game: "Game") -> None:
        """Give the turn to whoever is next: at the start, and when the acting fighter falls or leaves."""

    def end_turn(self, game: "Game", actor: str) -> None: ...

    def stride(self, state: "State", actor: str) -> int:
        """How many steps the fighter can pay for now."""

    def moved(self, game: "Game", actor: str, steps: int) -> None:
        """Pay for a move that was made."""

    def paid(self, before: "State", after: "State", actor: str) -> Json:
        """What the fighter has spent between these two states, for the label of a preview."""

    def require_inventory(self, state: "State", actor: str) -> None:
        """Refuse if the acting fighter cannot pay for going into the inventory."""

    def used_inventory(self, game: "Game", actor: str) -> None:
        """Pay for it. Called last, so it may pass the turn on."""

    def inventory_price(self, state: "State") -> Json:
        """What it costs, for the log and the buttons."""

    def play_turn(self, game: "Game", actor: str) -> None:
        """Play a sensible turn for the fighter, pausing wherever someone must decide."""

    def fighter_view(self, state: "State", fighter: "Fighter") -> Json:
        """What joins the character in the view of a seat that may know its numbers."""

    def actions(self, state: "State", seat: "Seat", actor: str) -> Json:
        """What the acting fighter can do, from a `preview` of each. `state` is what the seat knows."""


class System(Protocol):
    @property
    def key(self) -> str:
        """Names its folders in `rules/` and `templates/systems/`."""

    @property
    def package(self) -> str:
        """Where `catalogue` finds its commands and entities."""

    @property
    def sheets(self) -> Sheets: ...

    @property
    def turns(self) -> Turns: ...

    def __hash__(self) -> int: ...
