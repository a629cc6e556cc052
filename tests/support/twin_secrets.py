"""Two versions of what the GM keeps secret, to be played side by side under the same commands."""

from tests.support.random_play import add_a_foe, next_command, pick_a_fight

LURKER = "lurker"
LURKERS = (
    {"name": "Pale Widow", "icon": "spider-face", "stats": {"max_hp": 777}},
    {"name": "Костяной король", "icon": "crowned-skull", "stats": {"max_hp": 91, "traveller": 3}},
)
# At the far end of the field, where nobody is likely to walk into it.
LAIRS = ([0, 8], [1, 7])
NOTES = ("The innkeeper did it", "Мост заминирован")


def next_pair(view, random):
    """The sender, and its command in each of the two runs. They differ only in a secret."""
    lurker, fight = view["characters"].get(LURKER), view["fight"]
    if lurker is None:
        hidden = {"type": "add_character", "key": LURKER, "side": "foes", "hidden": True}
        return "gm", [{**hidden, **version} for version in LURKERS]
    if not fight and not view["pending"] and random.random() < 0.15:
        # Fights are where the secret is most at risk, so they are not left to the bot's whim.
        brawl = pick_a_fight(
            {**view, "characters": {k: v for k, v in view["characters"].items() if k != LURKER}}, random
        )
        return "gm", [brawl or add_a_foe(view, random)] * 2
    if fight and LURKER not in fight["cells"] and random.random() < 0.6:
        return "gm", [{"type": "add_fighter", "character": LURKER, "cell": lair} for lair in LAIRS]
    if fight and fight["turn"] == LURKER and not view["pending"]:
        return "gm", [{"type": "end_turn", "actor": LURKER}] * 2
    if random.random() < 0.05:
        return "gm", [{"type": "say", "to": "gm", "text": note} for note in NOTES]
    if random.random() < 0.05:
        return "gm", [{"type": "set_stat", "character": LURKER, "name": "hp", "value": hp} for hp in (700, 9)]
    seat, command = next_command(view, random)
    # The bot knows what the GM knows, and would give the secret away by using it.
    return ("gm", [{"type": "say", "text": "Hm"}] * 2) if LURKER in str(command) else (seat, [command] * 2)


def unmasked(reply):
    """The second run's reply, with the first run's name for the lurker from where it shows itself.

    A foe that plays itself may attack as a player's turn ends. That tells its name and nothing else.
    """
    if not isinstance(reply, list):
        return reply
    for place, event in enumerate(reply):
        if _shows_the_lurker(event):
            return reply[:place] + [_renamed(it) for it in reply[place:]]
    return reply


def _renamed(event):
    name = {"name": LURKERS[0]["name"]}
    return {
        field: {**it, **name} if isinstance(it, dict) and it.get("key") == LURKER else it
        for field, it in event.items()
    }


def tell_the_same(first, second):
    """If the lurker can reach someone from only one of its lairs, the replies agree up to its attack."""
    if isinstance(first, list) and isinstance(second, list):
        shown = [
            place for reply in (first, second) for place, it in enumerate(reply) if _shows_the_lurker(it)
        ]
        if len(shown) == 1:
            return first[: shown[0]] == second[: shown[0]]
    return first == unmasked(second)


def _shows_the_lurker(event):
    return event["type"] == "revealed" and event["character"]["key"] == LURKER
