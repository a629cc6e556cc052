"""Who owns the server: whoever has a stored token, or the one that this run printed."""

import hmac
import secrets

from sqlalchemy import Engine

from app.store import keys
from app.store.errors import FAILURES


class Owner:
    """Its methods read the database."""

    def __init__(self, database: Engine) -> None:
        self._database = database
        # It is stored nowhere, so a link in an old terminal or a screenshot ends with the run.
        self.printed_token = secrets.token_hex(24)
        self._revocation = keys.read_setting(database, keys.REVOCATION)

    def _is_printed(self, token: str) -> bool:
        return hmac.compare_digest(token.encode(errors="replace"), self.printed_token.encode())

    def has(self, token: str) -> bool:
        if self._is_printed(token):
            return keys.read_setting(self._database, keys.REVOCATION) == self._revocation
        return keys.is_owner_token(self._database, token)

    def lasting(self, token: str) -> str:
        """For a browser's cookie, which outlives the run. A full disk must not keep the owner out."""
        try:
            return keys.new_owner_token(self._database) if self._is_printed(token) else token
        except FAILURES:
            return token
