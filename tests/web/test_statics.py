"""Scripts linked into one file, and icons gathered into one. What they do in a page, `browser/` tests."""

import re

import pytest

from app.resources import resource
from app.web.linking import link
from app.web.statics import Statics, icon_address


def test_every_script_can_be_linked_and_finds_what_it_imports():
    statics, folder = Statics(), resource("static")
    for path in (folder / "js").rglob("*.js"):
        script = statics.read(path.relative_to(folder).as_posix()).decode()
        assert not re.search(r"^import ", script, re.MULTILINE), path


def test_a_module_comes_once_and_after_what_it_imports():
    sources = {
        "js/a.js": 'import "./in/b.js";\nimport { c as see } from "./c.js";\nexport default see;',
        "js/in/b.js": 'import * as all from "../c.js";',
        "js/c.js": "export const c = 1;",
    }
    script = link("js/a.js", sources.get)
    assert re.findall(r'^\$modules\["(.*)"\] \?\?=', script, re.MULTILINE) == [
        "js/c.js",
        "js/in/b.js",
        "js/a.js",
    ]


@pytest.mark.parametrize(
    "source",
    [
        "export let a = 1;",
        'export * from "./b.js";',
        "await 1;",
        'import "./a.js";',
        'import a from "./b.js";',
        'import { b, absent as c } from "./b.js";',
        "let a = 1;\nexport { a };",
        "const a = 1;\nexport { a as b };",
    ],
)
def test_what_would_not_run_the_same_when_linked_is_refused(source):
    with pytest.raises(ValueError, match=r"js/a\.js"):
        link("js/a.js", {"js/a.js": source, "js/b.js": "export const b = 1;"}.get)


def test_every_icon_is_at_its_address_and_those_of_the_table_share_one():
    statics = Statics()
    for name, body in statics.icons.items():
        file, symbol = icon_address(name).split("#")
        assert f'<symbol id="{symbol}" viewBox="0 0 512 512">{body}<' in statics.read(file).decode()
    assert {icon_address(name).partition("#")[0] for name in ("treasure-map", "campfire")} == {"icons.svg"}
