"""Making and removing characters, and the GM's hand on their numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field, StrictBool

from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.text import Title
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key, Keys, Number
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character, Profile, Side, everyone
from app.engine.model.coins import Coins
from app.engine.model.events.characters import CharacterAdded, CharacterRemoved, StatSet
from app.engine.model.fight import require_off_the_field
from app.engine.model.system import sheets_of, stat
from app.engine.rules.characters.carrying import outfitted
from app.engine.rules.characters.health import follow_correction, set_health
from app.engine.rules.visibility.telling import mention, tell

DEFAULT_ICONS: dict[Side, str] = {"party": "visored-helm", "foes": "orc-head"}


def require_stat(state: State, name: str, value: int, field: str) -> None:
    known = sheets_of(state).stats(state).get(name)
    if known is None:
        raise Invalid("no_stat", field=field, name=name)
    if not known.lowest <= value <= known.highest:
        raise Invalid("stat_out_of_range", field=field, stat=name, lowest=known.lowest, highest=known.highest)


def require_talent(state: State, name: str, field: str) -> None:
    if name not in sheets_of(state).talents(state):
        raise Invalid("no_talent", field=field, name=name)


def require_ability(state: State, key: str, field: str) -> None:
    if state.get(Card, key).type != "ability":
        raise Invalid("not_an_ability", field=field, key=key)


def create_character(
    game: Transaction,
    profile: Profile,
    stats: Mapping[str, int],
    equip: Sequence[str] = (),
    pack: Sequence[str] = (),
    **traits: Any,
) -> Character:
    """At full health, with its gear on. `traits` are further fields of `Character`."""
    if game.find(Character, profile.key):
        raise Refusal("key_taken", field="key", key=profile.key)
    for name, value in stats.items():
        require_stat(game, name, value, f"stats.{name}")
    created = max((other.created for other in everyone(game)), default=0) + 1
    bare = Character(key=profile.key, created=created, hp=0, stats=dict(stats), **traits)
    for name in bare.talents:
        require_talent(game, name, "talents")
    for key in bare.abilities:
        require_ability(game, key, "abilities")
    character = outfitted(game, bare, equip, pack)
    game.put(profile)
    return game.put(character.but(hp=stat(game, character, "max_hp")))


class AddCharacter(Action):
    """Add a character that is played by hand. Creation budgets do not apply."""

    type = "add_character"
    works_in_pause = True

    key: Key | None = None
    name: Title
    about: Title | None = None
    icon: Key | None = None
    side: Side = "party"
    stats: dict[Key, Number] = Field(default_factory=dict)
    equip: Keys = ()
    pack: Keys = ()
    talents: Keys = ()
    abilities: Keys = ()
    purse: Coins = Coins()
    companion: StrictBool = False
    hidden: StrictBool = False

    def run(self, game: Transaction) -> None:
        profile = Profile(
            key=self.key or game.new_key(Character, "c"),
            name=self.name,
            about=self.about or "",
            icon=self.icon or DEFAULT_ICONS[self.side],
        )
        traits = self.model_dump(include={"side", "talents", "abilities", "purse", "companion", "hidden"})
        character = create_character(game, profile, self.stats, self.equip, self.pack, **traits)
        tell(game, CharacterAdded(character=mention(game, character)))


class SetStat(Action):
    """Set a character's `hp` or any stat. With no value, the stat goes back to what the rules give."""

    type = "set_stat"
    works_in_pause = True

    character: Key
    name: Key
    value: Number | None

    def run(self, game: Transaction) -> None:
        character = game.get(Character, self.character)
        if self.name == "hp":
            hp = self._health(game, character)
            tell(
                game,
                StatSet(character=mention(game, character), stat=self.name, before=character.hp, value=hp),
            )
            set_health(game, game.put(character.but(hp_cut=0)).key, hp)
            return
        changed = game.put(character.but(stats=self._stats(game, character)))
        before, value = stat(game, character, self.name), stat(game, changed, self.name)
        tell(game, StatSet(character=mention(game, character), stat=self.name, before=before, value=value))
        follow_correction(game, character.key)

    def _health(self, game: Transaction, character: Character) -> int:
        most = stat(game, character, "max_hp")
        if self.value is None or not 0 <= self.value <= most:
            raise Invalid("stat_out_of_range", field="value", stat="hp", lowest=0, highest=most)
        return self.value

    def _stats(self, game: Transaction, character: Character) -> dict[str, int]:
        if self.value is not None:
            require_stat(game, self.name, self.value, "value")
            return {**character.stats, self.name: self.value}
        if self.name not in sheets_of(game).stats(game):
            raise Invalid("no_stat", field="name", name=self.name)
        return {name: value for name, value in character.stats.items() if name != self.name}


class RemoveCharacter(Action):
    """Remove a character from the campaign, with everything that it carries."""

    type = "remove_character"

    character: Key

    def run(self, game: Transaction) -> None:
        character = game.get(Character, self.character)
        require_off_the_field(game, character.key)
        tell(game, CharacterRemoved(character=mention(game, character)))
        game.remove(Character, character.key)
        game.remove(Profile, character.key)
