"""A script with all that it imports, as one file.

Unlinked, the table is some eighty modules, eight imports deep, and a phone would wait a round trip for each
level. A bundler would do this too, but Waytable runs from a clone with no Node.js and no build step.

Each module becomes a function that returns its exports. The page keeps those by name, so a module that comes
in two files still runs once. Only the forms of `import` and `export` below are known; any other is refused.
"""

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple

IMPORT = re.compile(r'^import (?:(?:\* as (\w+)|(\{[^}]*\})) from )?"([^"]+)";$', re.MULTILINE)
DECLARATION = re.compile(r"^export (?=(?:const|class|(?:async )?function) (\w+))", re.MULTILINE)
DEFAULT = re.compile(r"^export default (?=(?:async )?function (\w+))?", re.MULTILINE)
LIST = re.compile(r"^export \{ (\w+(?:, \w+)*) \};$", re.MULTILINE)
STATEMENT = re.compile(r"^(?:import|export|await) .*", re.MULTILINE)

# The first line has Chromium compile the file as it arrives, off the main thread.
# `$import` waits a moment, since what it is asked for may come later in the same file.
PRELUDE = """\
//# allFunctionsCalledOnLoad
const $modules = (globalThis.$modules ??= {{}});
const $address = (name) => new URL(`{root}${{name}}`, import.meta.url).href;
async function $import(importer, path) {{
  const {{ href }} = await new URL(path, $address(importer));
  return $modules[href.slice($address("").length)] ?? import(href);
}}
"""


class Module(NamedTuple):
    code: str
    # Each module that it imports, with the names that it takes from there.
    imports: dict[str, list[str]]
    exports: list[str]


def is_module(source: str) -> bool:
    return STATEMENT.search(source) is not None


def _module(name: str, source: str) -> Module:
    imports: dict[str, list[str]] = {}
    # By the name that others import, the variable that holds it.
    exports: dict[str, str] = {}

    def take_import(found: re.Match[str]) -> str:
        whole, names, path = found.groups()
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
        imports.setdefault(imported, []).extend(re.findall(r"[{,]\s*(\w+)", names or ""))
        target = whole or (names or "").replace(" as ", ": ")
        return f'const {target} = $modules["{imported}"];' if target else ""

    def take_names(found: re.Match[str]) -> str:
        for it in re.findall(r"\w+", found[1]):
            if re.search(rf"^(?:let|var) {it}\b", source, re.MULTILINE):
                raise ValueError(f"{name} exports {it}, whose importers would not see it change")
            exports[it] = it
        return ""

    def take_default(found: re.Match[str]) -> str:
        exports["default"] = found[1] or "$default"
        return "" if found[1] else "const $default = "

    body = source
    if is_module(source):
        body = DEFAULT.sub(take_default, IMPORT.sub(take_import, body))
        body = LIST.sub(take_names, DECLARATION.sub(take_names, body))
        body = re.sub(r"\bimport\(", f'$import("{name}", ', body)
        body = body.replace("import.meta.url", f'$address("{name}")')
        if left := STATEMENT.search(body):
            raise ValueError(f"{name} cannot be linked at: {left[0]}")
    returned = ", ".join(it if it == held else f"{it}: {held}" for it, held in exports.items())
    code = f'$modules["{name}"] ??= (function () {{\n{body}\nreturn {{ {returned} }};\n}})();\n'
    return Module(code, imports, list(exports))


def link(entry: str, read: Callable[[str], str]) -> str:
    """A module that exports what `entry` does, and runs its imports in the order that a browser would."""
    linked: dict[str, Module] = {}

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise ValueError(f"these import each other: {', '.join(importers[importers.index(name) :])}")
        if name not in linked:
            module = _module(name, read(name))
            for needed, names in module.imports.items():
                add(needed, (*importers, name))
                # A browser would refuse this too. Linked, the name would only be undefined.
                if lacking := [it for it in names if it not in linked[needed].exports]:
                    raise ValueError(f"{name} imports {lacking[0]}, which {needed} does not export")
            linked[name] = module

    add(entry, ())
    return "".join(
        [
            PRELUDE.format(root="../" * entry.count("/")),
            *(module.code for module in linked.values()),
            *(
                f'const $_{name} = $modules["{entry}"].{name};\nexport {{ $_{name} as {name} }};\n'
                for name in linked[entry].exports
            ),
        ]
    )
