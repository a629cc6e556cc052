"""Telling a form that is sent twice from two forms. Each is made with a random `once()` in it."""

import hashlib
import secrets
from typing import Annotated

from fastapi import Depends, Request
from markupsafe import Markup

FIELD = "once"


def once() -> Markup:
    return Markup('<input type="hidden" name="{}" value="{}">').format(FIELD, secrets.token_hex(16))


async def _submission(request: Request) -> str | None:
    """A digest, because it is exported, and whoever had the form itself could take its seat."""
    form = await request.form()
    if not form.get(FIELD):
        return None
    return hashlib.sha256(repr((request.url.path, sorted(map(str, form.multi_items())))).encode()).hexdigest()


Submission = Annotated[str | None, Depends(_submission)]
