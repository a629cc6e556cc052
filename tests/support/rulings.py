"""The tables of docs/rules.md, made from the rulebook. `scripts/rulings` writes them, and a test compares."""

from pathlib import Path

from app.engine.kernel.seats import GM
from app.engine.views.seat_view import SeatView
from app.locales import words
from app.play.founding import found_world
from app.play.rulebook import SHARED_BOOKS, book, rulebook
from app.systems import SYSTEMS

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
MARK = "<!-- scripts/rulings writes everything below from rules/. -->\n"


def tables():
    say, rulings, switches = words("en"), {}, {}
    common = {rule.id for name in SHARED_BOOKS for rule in book(name)}
    for key, system in SYSTEMS.items():
        for chapter in rulebook(SeatView(found_world(system, "blank"), GM))["chapters"]:
            for rule in chapter["rules"]:
                name = f"| {'all' if rule['id'] in common else key} | {rule['id']} {rule['title']['en']}"
                parts = [part.text["en"] for part in rule["parts"] if part.origin == "ruling"]
                if parts:
                    rulings[name] = f"{name} | {say.fill(' '.join(parts), rule['numbers'])} |"
                for it in (setting for setting in rule["settings"] if setting["choices"]):
                    choices = sorted(it["choices"], key=lambda choice: choice != it["default"])
                    told = " or ".join(f"`{choice}` ({say(f'rule_choice.{choice}')})" for choice in choices)
                    switches[it["name"]] = f"{name} | `{it['name']}` | {told} |"
    lines = [
        "",
        "## Switches",
        "",
        "| System | Rule | Name | Positions, the default first |",
        "|---|---|---|---|",
    ]
    lines += [*switches.values(), "", "## Rulings", "", "| System | Rule | Our reading |", "|---|---|---|"]
    return "\n".join([*lines, *sorted(rulings.values(), key=lambda line: line.split()[1]), ""])


def page():
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + tables()


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
