import pytest

from tests.support.table import Table


@pytest.mark.parametrize("prefix", ["/r ", "/roll ", "/R ", "/r", ".к ", "/к ", ".кщдд ", "/р ", "/бросок "])
def test_a_slash_command_in_either_layout_rolls(prefix):
    [event] = Table().do("say", text=f"{prefix}2к6+1 # swim", dice=[3, 4])
    assert (event["type"], event["total"], event["label"]) == ("rolled", 8, "swim")


@pytest.mark.parametrize("text", [".как дела", "type /r 1d6", "...well", ". в лесу"])
def test_other_talk_stays_talk(text):
    [event] = Table().do("say", text=text)
    assert (event["type"], event["text"]) == ("said", text)


@pytest.mark.parametrize(
    "text", ["/gm a plot", "/wgm a plot", "/в gm a plot", "/rest here?", "/", " /GM\na plot"]
)
def test_an_unknown_command_is_refused_and_not_said(text):
    assert Table().refuses("say", text=text) == "unknown_chat_command"


@pytest.mark.parametrize(
    "text", [".пь заговор", ".цпь заговор", ".шепот мастер а", ".мастер а", ".gm a", "\\w gm a"]
)
def test_so_is_one_typed_with_the_key_beside_the_slash_or_on_the_russian_layout(text):
    assert Table().refuses("say", text=text) == "unknown_dotted_command"


@pytest.mark.parametrize("text", ["/gm is no command", "/r 1d6", "/w gm hello"])
def test_a_second_slash_makes_a_plain_one(text):
    [event] = Table().do("say", text="/" + text)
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


def test_a_label_in_square_brackets_may_hold_the_sign_that_ends_a_formula():
    [event] = Table().do("say", text="/r d66[room #2] # search", dice=[3, 4])
    assert (event["expression"], event["total"], event["label"]) == ("d66[room #2]", 34, "search")


@pytest.mark.parametrize("text", ["/d20", "/1d20", "/к20", "/к1к20", "/к в20", ".кщдд 1в20"])
def test_a_roll_needs_only_the_slash_and_either_layout_will_do_for_its_die(text):
    [event] = Table().do("say", text=text, dice=[7])
    assert event["total"] == 7


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("/r d20+2 to sneak", "dice_then_words"),
        ("/r d20 + luck", "dice_unexpected"),
        ("/r d2O", "dice_unexpected"),
    ],
)
def test_only_words_after_a_whole_formula_are_taken_for_a_label_without_its_sign(text, code):
    assert Table().refuses("say", text=text) == code
