"""The database's tables. Only Alembic creates them."""

from sqlalchemy import Index, Text, UniqueConstraint
from sqlmodel import Field, SQLModel


class CampaignRow(SQLModel, table=True):
    __tablename__ = "campaign"
    __table_args__ = (Index("campaign_submission", "submission", unique=True),)

    id: str = Field(primary_key=True)
    system: str
    # JSON, copied from the world so that the owner's list need not open every campaign.
    name: str = Field(sa_type=Text)
    # Times are seconds since 1970.
    created_at: float
    deleted_at: float | None = None
    # Names the sending of a form that made it, so that a double click cannot make two.
    submission: str | None = None
    # For a copy from a backup, when the backup was made.
    restored_from: float | None = None


class EntryRow(SQLModel, table=True):
    """The journal. Its key is the lock: of two commands that race for a `seq`, one is told to try again."""

    __tablename__ = "entry"
    __table_args__ = (
        UniqueConstraint("campaign", "command_id", name="entry_command_id"),
        Index("entry_action", "campaign", "action"),
    )

    campaign: str = Field(primary_key=True, foreign_key="campaign.id")
    seq: int = Field(primary_key=True)
    command_id: str | None = None
    type: str
    action: int | None = None
    at: float
    format: int
    body: str = Field(sa_type=Text)


class CheckpointRow(SQLModel, table=True):
    __tablename__ = "checkpoint"

    campaign: str = Field(primary_key=True, foreign_key="campaign.id")
    seq: int = Field(primary_key=True)
    format: int
    body: str = Field(sa_type=Text)


class LinkRow(SQLModel, table=True):
    """Outside the journal, so that neither undo nor an export brings a revoked link back."""

    __tablename__ = "link"

    campaign: str = Field(primary_key=True, foreign_key="campaign.id")
    seat: str = Field(primary_key=True)
    generation: int


class OwnerTokenRow(SQLModel, table=True):
    __tablename__ = "owner_token"

    digest: str = Field(primary_key=True)
    created_at: float


class SecretRow(SQLModel, table=True):
    __tablename__ = "secret"

    name: str = Field(primary_key=True)
    value: str
