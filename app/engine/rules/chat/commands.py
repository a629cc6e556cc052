"""Talk at the table, and rolls that no rule asks for."""

import re
from typing import Annotated

from pydantic import StringConstraints

from app.engine.dice.notation import Formula
from app.engine.dice.parser import LABEL, names_in
from app.engine.kernel.command import Command
from app.engine.kernel.refusal import Forbidden, Invalid, Refusal
from app.engine.kernel.seats import GM, NAMES_OF_THE_GM, Seat
from app.engine.kernel.text import Translated, folded
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import Character, Profile, heroes, owns, require_owns
from app.engine.model.events.chat import RolledAloud, Said
from app.engine.model.events.parts import Mention, Speaker
from app.engine.model.fight import Fight
from app.engine.rules.characters.hiding import introduce
from app.engine.rules.characters.scope import Scope
from app.engine.rules.characters.vocabulary import IN_PLAY, own_words, with_keys
from app.engine.rules.visibility.characters import is_public, public_character
from app.engine.rules.visibility.telling import mention

# On the Russian layout the keys of "/r" and "/roll" type ".к" and ".кщдд". "/d20" needs no command.
_ROLL = re.compile(
    r"(?:/(?=\d*[dкдв]\d++(?![dкдв]))|(?:/(?P<secret>gm?)?r(?:oll)?|[/.]к(?:щдд)?|/р|/бросок)(?![^\W\d]))"
    rf"(?P<formula>(?:{LABEL.pattern}|[^#])*)#?(?P<label>.*)",
    re.IGNORECASE | re.DOTALL,
)
_WHISPER = re.compile(
    r"(?:/w(?:hisper)?|/[цш]|\.ц(?:ршызук)?|/ш[её]пот)(?:\s+(?P<rest>.*))?", re.IGNORECASE | re.DOTALL
)
_DEED = re.compile(r"(?:/me|/я|[/.]ьу)\s+(?P<rest>.+)", re.IGNORECASE | re.DOTALL)
# The slash's key types a full stop on the Russian layout, where "/gm" is ".пь". A word has a vowel.
_COMMAND = re.compile(
    r"/\S*|[.\\](?:[бвгджзйклмнпрстфхцчшщъь]+|[b-df-hj-np-tv-z]+|whisper|roll|ш[её]пот|мастеру?)(?!\S)",
    re.IGNORECASE,
)
_BEFORE_WORDS = re.compile(r"[\w)\]!] +$")
LONGEST_LABEL = 200
A_VOICE = Mention(key="", name=Translated({"en": "A voice", "ru": "Чей-то голос"}), side="neutral")


class Say(Command):
    """Speak to all or `to` `gm` or a seat, as oneself or as a `character`. `/w`, `/r` and `/me` work."""

    type = "say"
    players_may = True

    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]
    to: Key | None = None
    character: Key | None = None

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        if self.character:
            require_owns(state, seat, self.character)

    def may_collide(self, state: State) -> bool:
        return False

    def run(self, game: Transaction) -> None:
        to, text = self.to, self.text
        if whispered := _WHISPER.fullmatch(text):
            to, text = _addressed(game, whispered["rest"] or "")
        if asked := _ROLL.fullmatch(text):
            to = GM.key if asked["secret"] else to
            self._roll(game, asked["formula"].strip(), asked["label"].strip()[:LONGEST_LABEL], to)
            return
        deed = _DEED.fullmatch(text)
        said = Said(speaker=_named(game.seat), text=deed["rest"] if deed else _plain(text))
        hero = _whose_numbers(game, None) if deed and not game.seat.is_gm else None
        if voice := game.get(Character, self.character) if self.character else hero:
            said = _in_the_voice_of(game, said, voice, is_aloud=to is None)
        _speak(game, said.but(is_deed=True) if deed else said, to)

    def _roll(self, game: Transaction, formula: str, label: str, to: str | None) -> None:
        try:
            _roll_aloud(game, formula, label, to, self.character)
        except Refusal as mistake:
            start = mistake.values.get("start", 0)
            dice, words = formula[:start], formula[start:]
            if mistake.code == "dice_unexpected" and _BEFORE_WORDS.search(dice) and words[:2].isalpha():
                mended = f"{dice}# {words[:40]}"
                raise Invalid("dice_then_words", field="text", mended=mended) from mistake
            mistake.field = mistake.field or "text"
            raise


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


def _in_the_voice_of(game: Transaction, said: Said, character: Character, *, is_aloud: bool) -> Said:
    """A neutral who speaks up has been met. Anyone else whom the party does not see is only a voice."""
    if is_aloud:
        introduce(game, character.key)
    character, profile = game.get(Character, character.key), game.get(Profile, character.key)
    if is_public(game, character) or (character.side == "neutral" and not character.hidden):
        return said.but(character=mention(game, character), icon=profile.icon, portrait=profile.portrait)
    return said if character.side == "party" else said.but(character=A_VOICE, icon="hood")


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
