"""Campaigns, their journals and checkpoints, links and the owner's tokens."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _campaign() -> sa.Column[str]:
    return sa.Column("campaign", sa.String, sa.ForeignKey("campaign.id"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "campaign",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("system", sa.String, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.Float, nullable=False),
        sa.Column("deleted_at", sa.Float),
    )
    op.create_table(
        "entry",
        _campaign(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("command_id", sa.String),
        sa.Column("type", sa.String, nullable=False),
        sa.Column("action", sa.Integer),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.UniqueConstraint("campaign", "command_id", name="entry_command_id"),
    )
    op.create_index("entry_action", "entry", ["campaign", "action"])
    op.create_table(
        "checkpoint",
        _campaign(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "link",
        _campaign(),
        sa.Column("seat", sa.String, primary_key=True),
        sa.Column("generation", sa.Integer, nullable=False),
    )
    op.create_table(
        "owner_token",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("created_at", sa.Float, nullable=False),
    )
    op.create_table(
        "secret",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )
