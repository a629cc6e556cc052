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
from app.engine.model.battle_map import current_map, progress_on_map
from app.engine.model.card import Card
from app.engine.model.character import Character, Profile, Side
from app.engine.model.coins import Coins
from app.engine.model.events.characters import CharacterAdded, CharacterRemoved, StatSet
from app.engine.model.fight import require_off_the_field
from app.engine.model.monster import Size
from app.engine.model.stat import Stat, in_group, stat_title, stats_of
from app.engine.model.system import limits_of
from app.engine.model.talent import talents_of
from app.engine.model.world_map import Place
from app.engine.rules.characters.acting import OnTokens, living
from app.engine.rules.characters.carrying import outfitted
from app.engine.rules.characters.health import follow_correction, kill, set_health
from app.engine.rules.characters.stats import MOST, pool_held_by, require_stat, stat
from app.engine.rules.characters.vocabulary import WORDS
from app.engine.rules.visibility.telling import mention, tell

DEFAULT_ICONS: dict[Side, str] = {"party": "visored-helm", "foes": "orc-head", "neutral": "hood"}


def require_talent(state: State, name: str, field: str) -> None:
    if name not in talents_of(state):
        raise Invalid("no_talent", field=field, name=name)


def require_sheet(state: State, stats: Mapping[str, int], talents: Sequence[str]) -> None:
    """Check the stats and talents that someone sends. A bestiary monster is spawned without this check."""
    for name, value in stats.items():
        require_stat(state, name, value, f"stats.{name}")
    for name in talents:
        require_talent(state, name, "talents")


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
    created = max((other.created for other in game.all(Character)), default=0) + 1
    bare = Character(key=profile.key, created=created, hp=0, stats=dict(stats), **traits)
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
    size: Size = 1
    home: Key | None = None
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
            home=self.home and game.get(Place, self.home).key,
        )
        traits = self.model_dump(
            include={"side", "size", "talents", "abilities", "purse", "companion", "hidden"}
        )
        require_sheet(game, self.stats, self.talents)
        character = create_character(game, profile, self.stats, self.equip, self.pack, **traits)
        tell(game, CharacterAdded(character=mention(game, character)))


class SetStat(Action):
    """Set a character's `hp` or any stat. With no value, the stat goes back to what the rules give.

    For a pool it sets what is left, and `max_` before the pool's key how much it holds.
    """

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
        changed = game.put(self._changed(game, character))
        before, value = stat(game, character, self.name), stat(game, changed, self.name)
        tell(game, StatSet(character=mention(game, character), stat=self.name, before=before, value=value))
        follow_correction(game, character.key)

    def _health(self, game: Transaction, character: Character) -> int:
        most = stat(game, character, "max_hp")
        if self.value is None or not 0 <= self.value <= most:
            raise Invalid("stat_out_of_range", field="value", stat=WORDS["hp"], lowest=0, highest=most)
        return self.value

    def _changed(self, game: Transaction, character: Character) -> Character:
        pool = pool_held_by(game, self.name)
        key, is_left = pool.key if pool else self.name, self.name in in_group(game, "pool")
        if key not in stats_of(game):
            raise Invalid("no_stat", field="name", name=self.name)
        field = "pools" if is_left else "stats"
        values = {name: value for name, value in getattr(character, field).items() if name != key}
        if self.value is not None:
            require_stat(game, key, self.value, "value")
            values[key] = self.value
        if is_left and (self.value or 0) > (most := stat(game, character, MOST + key)):
            lowest = limits_of(game, game.get(Stat, key)).lowest
            raise Invalid(
                "stat_out_of_range", field="value", stat=stat_title(game, key), lowest=lowest, highest=most
            )
        return character.but(**{field: values})


class FinishOff(OnTokens):
    """Kill a `character` or several `characters`, even where the rules would leave them out cold."""

    type = "finish_off"

    def act(self, game: Transaction, character: Character) -> None:
        kill(game, living(game, character.key).key)


def leave_post(game: Transaction, character: Character) -> None:
    """Its post on a battle map, if it has one, does not wake another."""
    if character.post and character.post in current_map(game).posts:
        progress = progress_on_map(game)
        game.put(progress.but(woken=tuple(dict.fromkeys((*progress.woken, character.post)))))


def remove_character(game: Transaction, character: Character) -> None:
    game.remove(Character, character.key)
    game.remove(Profile, character.key)
    leave_post(game, character)


class RemoveCharacter(Action):
    """Remove a character from the campaign, with everything that it carries."""

    type = "remove_character"

    character: Key

    def run(self, game: Transaction) -> None:
        character = game.get(Character, self.character)
        require_off_the_field(game, character.key)
        tell(game, CharacterRemoved(character=mention(game, character)))
        remove_character(game, character)
