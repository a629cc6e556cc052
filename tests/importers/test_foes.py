import pytest

from app.engine.model.monster import Monster
from app.importers.tables.foes import Bestiary

NAMES = {
    "wolf": ("Wolf", "Волк"),
    "winter": ("Winter wolf", "Стылый волк"),
    "goblin": ("Goblin", "Гоблин"),
    "slinger": ("Goblin slinger", "Гоблин-пращник"),
    "harpy": ("Harpy", "Гарпия"),
    "goose": ("Feral goose", "Одичавший гусь"),
    "leech": ("Leech", "Пиявка"),
    "light": ("Fen light", "Болотный огонёк"),
    "dog": ("Dog", "Пёс"),
    "lizard": ("Lizardman", "Ящер"),
}
BESTIARY = Bestiary(Monster(key=key, name={"en": en, "ru": ru}) for key, (en, ru) in NAMES.items())


@pytest.mark.parametrize(
    ("text", "foes", "remarks"),
    [
        ("1d4 + 1 wolves and a Winter Wolf", "wolf:1d4+1 winter:1", ""),
        ("Two harpies chase 2-5 feral geese", "harpy:2 goose:1d4+1", ""),
        ("3 goblin slingers, 2 leeches, d6 lizardmen", "slinger:3 leech:2 lizard:1d6", ""),
        ("Goblins (2d4)", "goblin:2d4", ""),
        ("Wolf x3", "wolf:3", ""),
        ("A pair of wolves", "wolf:2", ""),
        ("A harpy.", "harpy:1", ""),
        ("Волки: 1к4+1", "wolf:1d4+1", ""),
        ("2д6 ВОЛКОВ и три гарпии", "wolf:2d6 harpy:3", ""),
        ("к4 стылых волка с 2 псами", "winter:1d4 dog:2", ""),
        ("5 гоблинов-пращников, 6 пиявок, 7 гарпий", "slinger:5 leech:6 harpy:7", ""),
        ("2 болотных огонька и 5 одичавших гусей", "light:2 goose:5", ""),
        ("1d4 dire wolves", "wolf:1d4", "loosely"),
        ("3 голодных волка", "wolf:3", "loosely"),
        ("1d4 goblins or 1d6 wolves", "goblin:1d4", "mentioned"),
        ("Wolves, 1d6", "wolf:1d6", ""),
        ("Wolves, 3 goblins", "wolf:1 goblin:3", ""),
        ("A pack of 3 wolves", "wolf:3", ""),
        ("Goblins (30)", "goblin:30", ""),
        ("Harpy (291)", "harpy:1", ""),
        ("Harpy (p. 12)", "harpy:1", ""),
        ("Tracks of 3 wolves", "", "mentioned"),
        ("Следы трёх волков", "", "mentioned"),
        ("Wolf tracks", "", "mentioned"),
        ("3 wolf pelts", "", "mentioned"),
        ("2 dead goblins", "", "mentioned"),
        ("2 шкуры волка", "", "mentioned"),
        ("A den of wolves: 2 miles off", "", "mentioned"),
        ("1d4 wolverines", "", "unknown"),
        ("1d4 wolves, followed by 2d6 kobolds", "wolf:1d4", "unknown"),
    ],
)
def test_a_row_names_its_foes(text, foes, remarks):
    found, notes = BESTIARY.foes_in(text)
    assert " ".join(f"{group.monster}:{group.count}" for group in found) == foes
    assert " ".join(remark.code.removeprefix("monster_") for remark in notes) == remarks
