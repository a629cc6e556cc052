import pytest

from tests.table import Table


@pytest.mark.parametrize("prefix", ["/r ", "/roll ", "/R ", "/r", ".к ", "/к ", ".кщдд ", "/р ", "/бросок "])
def test_a_slash_command_in_either_layout_rolls(prefix):
    [event] = Table().do("say", text=f"{prefix}2к6+1 # swim", dice=[3, 4])
    assert (event["type"], event["total"], event["label"]) == ("rolled", 8, "swim")


@pytest.mark.parametrize("text", ["/rest here?", ".как дела", "type /r 1d6"])
def test_other_talk_stays_talk(text):
    [event] = Table().do("say", text=text)
    assert (event["type"], event["text"]) == ("said", text)


def test_a_bad_roll_in_chat_is_refused_and_not_said():
    assert Table().refuses("say", text="/r 1d6+") == "dice_unfinished"


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("roll", {"expression": "1d20", "to": "gm"}),
        ("say", {"text": "/r 1d20", "to": "gm"}),
        ("say", {"text": "/gr 1d20"}),
    ],
)
def test_a_secret_roll_reaches_only_the_roller_and_the_listener(command, fields):
    table = Table()
    ann, bob = table.seat("Ann"), table.seat("Bob")
    [event] = table.do(command, by=ann, **fields)
    assert (event["type"], event["to"]["seat"]) == ("rolled", "gm")
    assert table.journal[-1].told_to(bob) == []
