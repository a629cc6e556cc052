"""`/w Name …` in the chat box."""

import pytest

from app.engine.seats import SPECTATOR
from tests.table import Table, of_type


@pytest.fixture
def table():
    table = Table()
    table.seats = {name: table.seat(name) for name in ("Vera", "Anna", "Anna Maria", "Алёна")}
    return table


@pytest.mark.parametrize(
    ("typed", "listener", "heard"),
    [
        ("/w gm I take the ring", None, "I take the ring"),
        ("/W anna, look  out", "Anna", "look  out"),
        ("/w Anna Maria look out", "Anna Maria", "look out"),
        ("/w Anna Maria", "Anna", "Maria"),
        ("/ш АЛЕНА тише", "Алёна", "тише"),
        (".ц мастеру: тише", None, "тише"),
    ],
)
def test_a_whisper_finds_its_listener_by_name(table, typed, listener, heard):
    [said] = table.do("say", by=table.seats["Vera"], text=typed)
    assert (said["to"]["name"], said["text"]) == (listener, heard)
    assert of_type(table.log(SPECTATOR), "said") == []


def test_a_roll_can_be_whispered(table):
    [rolled] = table.do("say", text="/w Anna /r d12", dice=[7])
    assert (rolled["total"], rolled["to"]["name"], rolled["private"]) == (7, "Anna", True)


@pytest.mark.parametrize("typed", ["/w", "/w Anna", "/w Ann a secret", "/w Nobody a secret"])
def test_a_whisper_that_names_nobody_is_refused_and_never_said_aloud(table, typed):
    assert table.refuses("say", text=typed) == "whisper_to_whom"


def test_a_whisper_is_not_guessed_between_namesakes(table):
    table.seat("ANNA")
    assert table.refuses("say", text="/w Anna a secret") == "whisper_namesakes"
