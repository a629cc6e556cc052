"""What links are made from: the server's key, each seat's generation, and the owner's tokens."""

import hashlib
import secrets
import time
from contextlib import suppress

from sqlalchemy import Engine, delete
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, select

from app.store.tables import LinkRow, OwnerTokenRow, SecretRow

# How the name of a replay's link begins. Sharing and revoking each raise its generation, so odd is shared.
REPLAY_LINK = "replay-"
# Changes whenever the owner's tokens are revoked, for the sake of those that are not stored.
REVOCATION = "revocation"


def server_key(database: Engine) -> bytes:
    with Session(database) as session:
        if session.get(SecretRow, "links") is None:
            # Another process may be making the key at this moment. Then its key stands.
            with suppress(IntegrityError), Session(database) as making:
                making.add(SecretRow(name="links", value=secrets.token_hex(32)))
                making.commit()
        return bytes.fromhex(session.get_one(SecretRow, "links").value)


def read_setting(database: Engine, name: str) -> str | None:
    with Session(database) as session:
        row = session.get(SecretRow, name)
        return row.value if row else None


def generations(database: Engine, campaign: str) -> dict[str, int]:
    """A seat that has no row is at generation 0."""
    with Session(database) as session:
        rows = session.exec(select(LinkRow).where(LinkRow.campaign == campaign))
        return {row.seat: row.generation for row in rows}


def raise_generation(database: Engine, campaign: str, seat: str) -> int:
    with Session(database) as session:
        row = session.get(LinkRow, (campaign, seat)) or LinkRow(campaign=campaign, seat=seat, generation=0)
        row.generation += 1
        session.add(row)
        session.commit()
        return row.generation


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_owner_token(database: Engine, *, revoke_others: bool = False) -> str:
    """Only its digest is kept, so it cannot be shown again."""
    token = secrets.token_hex(24)
    with Session(database) as session:
        if revoke_others:
            session.connection().execute(delete(OwnerTokenRow))
            session.merge(SecretRow(name=REVOCATION, value=secrets.token_hex(8)))
        session.add(OwnerTokenRow(digest=_digest(token), created_at=time.time()))
        session.commit()
    return token


def is_owner_token(database: Engine, token: str) -> bool:
    with Session(database) as session:
        return session.get(OwnerTokenRow, _digest(token)) is not None
