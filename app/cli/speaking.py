"""What the commands that answer in the game's own words share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Language
from app.locales import words

AsJson = Annotated[bool, typer.Option("--json", help="Answer in JSON.")]
Speaks = Annotated[Language, typer.Option(help="The language of messages.")]


@contextmanager
def refusals_explained(language: Language) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        typer.echo(words(language)(f"refusal.{refusal.code}", **refusal.values), err=True)
        raise typer.Exit(1) from None
