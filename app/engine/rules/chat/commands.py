"""Talk at the table, and rolls that no rule asks for."""

import re
from typing import Annotated

from pydantic import StringConstraints

from app.engine.dice.notation import Formula
from app.engine.dice.parser import names_in
from app.engine.kernel.command import Command
from app.engine.kernel.refusal import Forbidden, Invalid, Refusal
from app.engine.kernel.seats import GM, NAMES_OF_THE_GM, Seat
from app.engine.kernel.text import folded
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import Character, heroes, owns
from app.engine.model.events.chat import RolledAloud, Said
from app.engine.model.events.parts import Speaker
from app.engine.model.fight import Fight
from app.engine.rules.characters.scope import Scope
from app.engine.rules.characters.vocabulary import IN_PLAY, own_words, with_keys
from app.engine.rules.visibility.characters import public_character

# On the Russian layout the keys of "/r" and "/roll" type ".к" and ".кщдд".
_ROLL = re.compile(
    r"(?:/(?P<secret>gm?)?r(?:oll)?|[/.]к(?:щдд)?|/р|/бросок)(?![^\W\d])(?P<formula>[^#]*)#?(?P<label>.*)",
    re.IGNORECASE | re.DOTALL,
)
_WHISPER = re.compile(
    r"(?:/w(?:hisper)?|/[цш]|\.ц(?:ршызук)?|/ш[её]пот)(?:\s+(?P<rest>.*))?", re.IGNORECASE | re.DOTALL
)
# The slash's key types a full stop on the Russian layout, where "/gm" is ".пь". A word has a vowel.
_COMMAND = re.compile(
    r"/\S*|[.\\](?:[бвгджзйклмнпрстфхцчшщъь]+|[b-df-hj-np-tv-z]+|whisper|roll|ш[её]пот|мастеру?)(?!\S)",
    re.IGNORECASE,
)
LONGEST_LABEL = 200


class Say(Command):
    """Say something to all, or whisper it `to` `gm` or a seat; `/w Name …` whispers and `/r 2d6` rolls."""

    type = "say"
    players_may = True

    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]
    to: Key | None = None

    def may_collide(self, state: State) -> bool:
        return False

    def run(self, game: Transaction) -> None:
        to, text = self.to, self.text
        if whispered := _WHISPER.fullmatch(text):
            to, text = _addressed(game, whispered["rest"] or "")
        if asked := _ROLL.fullmatch(text):
            to = GM.key if asked["secret"] else to
            _roll_aloud(game, asked["formula"].strip(), asked["label"].strip()[:LONGEST_LABEL], to)
        else:
            _speak(game, Said(speaker=_named(game.seat), text=_plain(text)), to)


class RollDice(Command):
    """Roll a formula for everyone to see, or in secret for `gm` or a seat. `@` is a `character`'s numbers."""

    type = "roll"
    players_may = True

    expression: Formula
    label: Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_LABEL)] = ""
    to: Key | None = None
    character: Key | None = None

    def run(self, game: Transaction) -> None:
        _roll_aloud(game, self.expression, self.label, self.to, self.character)


def _plain(text: str) -> str:
    """A mistyped command may have been meant as a whisper, so it is never said aloud."""
    if text.startswith("//"):
        return text[1:]
    if unknown := _COMMAND.match(text):
        code = "unknown_chat_command" if text.startswith("/") else "unknown_dotted_command"
        raise Refusal(code, field="text", command=unknown[0][:40])
    return text


def _addressed(game: Transaction, text: str) -> tuple[str, str]:
    """The seat with the longest name that the text starts with, and the rest. It never guesses."""
    names = [(name, GM.key) for name in NAMES_OF_THE_GM]
    names += [(folded(seat.name or ""), seat.key) for seat in game.all(Seat)]
    for length in sorted({len(name.split()) for name, _ in names}, reverse=True):
        *called, message = text.split(maxsplit=length) or [""]
        written = folded(" ".join(called))
        seats = {
            key for name, key in names if len(called) == length and name in (written, written.rstrip(",:"))
        }
        if len(seats) > 1:
            raise Refusal("whisper_namesakes", field="text", name=" ".join(called))
        if seats:
            return seats.pop(), message
    raise Refusal("whisper_to_whom", field="text")


def _whose_numbers(game: Transaction, key: str | None) -> Character | None:
    """With none named, a player's own hero, and for the GM whoever has the turn."""
    if key is not None:
        character = public_character(game, game.seat, key)
        if character.side != "party" and not game.seat.is_gm:
            raise Forbidden("not_your_character", field="character")
        return character
    if game.seat.is_gm:
        fight = game.find(Fight)
        return game.find(Character, fight.turn or "") if fight else None
    return next((hero for hero in heroes(game) if hero.alive and owns(game, game.seat, hero.key)), None)


def _roll_aloud(
    game: Transaction, expression: str, label: str, to: str | None, key: str | None = None
) -> None:
    formula, character = with_keys(game, expression, IN_PLAY), _whose_numbers(game, key)
    if character is None and not own_words(game).keys().isdisjoint(names_in(formula)):
        raise Invalid("formula_needs_character", field="character")
    rolled = Scope(game, character).roll(game, formula)
    _speak(game, RolledAloud(speaker=_named(game.seat), label=label, **rolled.told()), to)


def _named(seat: Seat) -> Speaker:
    return Speaker(seat=seat.key, name=seat.name)


def _speak(game: Transaction, event: Said | RolledAloud, to: str | None) -> None:
    if to is None:
        game.emit(event)
        return
    listener = GM if to == GM.key else game.get(Seat, to)
    game.emit(event.but(to=_named(listener)), (game.seat.key, listener.key))
