"""Taking a seat and a hero, and the GM's say in both. Undo at the table never unseats anyone."""

from app.engine.kernel.command import Command
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import GM, NAMES_OF_THE_GM, Seat
from app.engine.kernel.text import Name, Names
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import Character, Profile, heroes, player_of
from app.engine.model.events.seats import HeroTaken, Joined, Left, LinkReplaced
from app.engine.model.former_seat import FormerSeat
from app.engine.rules.visibility.characters import public_character
from app.engine.rules.visibility.telling import mention, tell

MOST_SEATS = 1000
# The chat offers these beside the players' names.
OTHER_LISTENERS = ("everyone", "only me", "всем", "только мне")


def free_heroes(state: State) -> list[Character]:
    return [hero for hero in heroes(state) if _is_free(state, hero)]


def _is_free(state: State, hero: Character) -> bool:
    ready = hero.side == "party" and hero.alive and not hero.companion and not hero.hidden
    return ready and player_of(state, hero.key) is None


def _take(game: Transaction, seat: Seat, key: str) -> None:
    hero = public_character(game, seat, key)
    if not _is_free(game, hero):
        raise Refusal("hero_taken", field="character")
    game.put(game.get(Profile, key).but(owner=seat.key))
    tell(game, HeroTaken(player=seat.name, character=mention(game, hero)))


def _own_name(state: State, key: str, name: str) -> str:
    others = (other.name or "" for other in state.all(Seat) if other.key != key)
    return str(Names([*NAMES_OF_THE_GM, *OTHER_LISTENERS, *others]).take(name))


def _unseat(game: Transaction, seat: Seat) -> None:
    game.remove(Seat, seat.key)
    played = [game.put(it.but(owner=None)).key for it in game.all(Profile) if it.owner == seat.key]
    game.put(FormerSeat(key=seat.key, name=seat.name or seat.key, heroes=tuple(played)))


def follow_seats(game: Transaction) -> None:
    """After a revert. A seat that comes back keeps its name its own, and one that goes can be given back."""
    # With nothing done since their arrival, a player has nothing to come back to.
    is_at_once = game.reverts == (game.base.seq,)
    for _, key, before, after in game.changes():
        if isinstance(after, Seat) and before is None:
            game.put(after.but(name=_own_name(game, key, after.name or key)))
        elif isinstance(before, Seat) and not (after or is_at_once or game.find(FormerSeat, key)):
            _unseat(game, before)


def _sit(game: Transaction, key: str, name: str) -> Seat:
    if len(game.by_key(Seat.entity)) >= MOST_SEATS:
        raise Refusal("table_full")
    seat = game.put(Seat(key=key, name=_own_name(game, key, name)))
    game.emit(Joined(player=seat.name, seat=seat.key))
    return seat


class AddSeat(Command):
    """Seat a new player, with a free hero if one is named. A name that is taken gets a number."""

    type = "add_seat"

    name: Name
    character: Key | None = None

    def run(self, game: Transaction) -> None:
        seat = _sit(game, game.new_key(Seat, "p"), self.name)
        if self.character:
            _take(game, seat, self.character)


class RemoveSeat(Command):
    """Remove a player's seat. Its link stops working, and its heroes are free again."""

    type = "remove_seat"

    seat: Key

    def run(self, game: Transaction) -> None:
        seat = game.get(Seat, self.seat)
        _unseat(game, seat)
        game.emit(Left(player=seat.name))


class RestoreSeat(Command):
    """Give a removed player their seat back, with their notes and any of their heroes that are still free."""

    type = "restore_seat"

    seat: Key

    def run(self, game: Transaction) -> None:
        former = game.get(FormerSeat, self.seat)
        game.remove(FormerSeat, former.key)
        _sit(game, former.key, former.name)
        for key in former.heroes:
            if game.find(Profile, key) and player_of(game, key) in (None, game.get(Seat, former.key)):
                game.put(game.get(Profile, key).but(owner=former.key))


class TakeCharacter(Command):
    """Take a hero that nobody plays."""

    type = "take_character"
    players_may = True

    character: Key

    def run(self, game: Transaction) -> None:
        if game.seat.is_gm:
            raise Refusal("gm_plays_everyone")
        _take(game, game.seat, self.character)


class AssignCharacter(Command):
    """Give a hero to a seat, or with no seat take it back."""

    type = "assign_character"

    character: Key
    seat: Key | None = None

    def run(self, game: Transaction) -> None:
        hero = game.get(Character, self.character)
        if hero.side != "party":
            raise Refusal("not_a_hero")
        seat = game.get(Seat, self.seat) if self.seat else None
        game.put(game.get(Profile, hero.key).but(owner=self.seat))
        if seat:
            tell(game, HeroTaken(player=seat.name, character=mention(game, hero)))


class AnnounceNewLink(Command):
    """Tell a player that their link has been replaced. Reissuing it sends this."""

    type = "announce_new_link"

    seat: Key

    def run(self, game: Transaction) -> None:
        seat = game.get(Seat, self.seat)
        game.emit(LinkReplaced(player=seat.name), (GM.key, seat.key))
