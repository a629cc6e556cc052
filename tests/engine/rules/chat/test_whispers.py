"""`/w Name …` in the chat box."""

import pytest

from app.engine.kernel.seats import SPECTATOR, Seat
from app.engine.kernel.text import LANGUAGES
from app.locales import words
from tests.support.table import Table, of_type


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
    # Format 1 let two seats have one name.
    table.put(Seat(key="p9", name="ANNA"))
    assert table.refuses("say", text="/w Anna a secret") == "whisper_namesakes"


@pytest.mark.parametrize(("typed", "named"), [("Anna", "Anna (2)"), ("алена", "алена (2)"), ("Ira", "Ira")])
def test_a_name_that_is_taken_gets_a_number_and_its_own_whispers(table, typed, named):
    seat = table.seat(typed)
    assert seat.name == named
    table.do("say", text=f"/w {named} a secret")
    hearers = [it for it in (seat, *table.seats.values()) if of_type(table.log(it), "said")]
    assert hearers == [seat]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("key", ["role.gm", "chat.everyone", "chat.only_me"])
def test_nobody_joins_under_a_name_that_the_chat_has_for_someone_else(table, language, key):
    name = words(language)(key)
    assert table.seat(name).name == f"{name} (2)"
