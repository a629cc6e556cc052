"""Where a campaign came from: the form that made it, and the backup that it is a copy from."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("campaign", sa.Column("submission", sa.String))
    op.add_column("campaign", sa.Column("restored_from", sa.Float))
    op.create_index("campaign_submission", "campaign", ["submission"], unique=True)
