"""What the commands that answer in the game's own words share."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from app.engine.refusal import Refusal
from app.engine.values import Language
from app.locales import words

AsJson = Annotated[bool, typer.Option("--json", help="Answer in JSON.")]
Speaks = Annotated[Language, typer.Option(help="The language of messages.")]


@contextmanager
def refusals_explained(language: Language) -> Iterator[None]:
    # Redirected on Windows, the output would be in a code page that lacks − and ×, or Cyrillic.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        yield
    except Refusal as refusal:
        typer.echo(words(language)(f"refusal.{refusal.code}", **refusal.values), err=True)
        raise typer.Exit(1) from None
