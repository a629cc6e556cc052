"""A token is an HMAC of its campaign, seat and generation: it can be shown again, and revoked by a count."""

import base64
import hmac
import re
from typing import NamedTuple

from app.engine.kernel.refusal import Refusal

INVITE = "invite"
_TOKEN = re.compile(r"([0-9a-f]{12})\.([a-z0-9-]{1,64})\.[a-z2-7]{32}")
# A seat's token, or the owner's in their link.
_ANY_TOKEN = re.compile(_TOKEN.pattern + r"|/login/[0-9a-f]{48}")
# It is found many times sooner than a token's start, which any row of a map's digits looks like.
_TOKENS_END = re.compile(r"\.[a-z2-7]{32}")
# Out of its link it looks like any other digest.
BARE_OWNER_TOKEN = re.compile(r"(?<![0-9a-f])[0-9a-f]{48}(?![0-9a-f])")
MASK = "•••"


class Unknown(Refusal):
    """No token, or one that is not good here."""


class Claim(NamedTuple):
    campaign: str
    seat: str


def sign(key: bytes, claim: Claim, generation: int) -> str:
    digest = hmac.digest(key, f"{claim.campaign}.{claim.seat}.{generation}".encode(), "sha256")
    # Letters and digits alone: messengers drop a trailing dash or underscore from a link.
    return f"{claim.campaign}.{claim.seat}.{base64.b32encode(digest[:20]).decode().lower()}"


def claim_of(token: str | None) -> Claim:
    """What a token says it is for, before anyone has checked that."""
    match = _TOKEN.fullmatch(token or "")
    if match is None:
        raise Unknown("bad_link")
    return Claim(match[1], match[2])


def without_tokens(text: str, but: str = "") -> str:
    if "/login/" not in text and not _TOKENS_END.search(text):
        return text
    return _ANY_TOKEN.sub(lambda found: but if found[0] == but else MASK, text)
