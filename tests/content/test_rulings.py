from tests.support.rulings import PAGE, page


def test_the_docs_list_every_ruling_and_switch_as_the_rulebook_has_it():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run scripts/rulings."
