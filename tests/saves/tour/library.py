"""The library, rule packs, quests, and taking things back."""


def play(table):
    imp = {"kind": "monster", "key": "imp"}
    table.do("import_to_library", things=[{**imp, "fields": {"name": "Бес"}}])
    table.do("copy_in_library", things=[imp])
    table.do("delete_from_library", things=[imp])
    for _ in ("back", "gone again"):
        table.do("revert", seq=table.world.seq)
    oaths = {"kind": "rule", "key": "oaths", "fields": {"name": "Клятвы", "text": "Клятву дают один раз."}}
    table.do("import_rules", things=[oaths], rules={"terrain_food": {"f": 150, "road": 80}})
    _quests(table)


def _quests(table):
    quest = table.make("quest", "write_quest", name="Найти ежевику", money="2d6", flag="final_decision")
    for status in ("open", "done"):
        table.do("set_quest_status", quest=quest, status=status)
    table.do("set_flag", flag="final_decision", on=False)
    table.do("delete_quest", quest=quest)
