"""The `waytable` command. Each module here that has a function of its own name is a subcommand."""

import io
import pkgutil
import sys
from importlib import import_module

import typer

DEFAULT = "serve"


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Redirected on Windows, the output would be in a code page that lacks − and ×, or Cyrillic.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = [DEFAULT, *arguments]
    cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    cli.callback(help="A virtual tabletop that knows the rules. With no command, it serves.")(lambda: None)
    # Only the one that was asked for is imported: rolling a die need not load a web server.
    for name in [arguments[0]] if arguments[0] in names else names:
        if function := getattr(import_module(f"{__name__}.{name}"), name, None):
            cli.command(name)(function)
    cli(arguments, prog_name="waytable")
