"""How a server is set up. Each setting is also an environment variable, `WAYTABLE_` and its name."""

from ipaddress import ip_network
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

KILOBYTE = 1024
MEGABYTE = 1024 * KILOBYTE


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WAYTABLE_", env_ignore_empty=True)

    data: Path = Field(default_factory=lambda: user_data_path("waytable", appauthor=False))
    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    lan: bool = False
    no_browser: bool = False
    public_url: str | None = None
    database_url: str | None = None
    redis_url: str | None = None
    # A service's output is its log, which is no place for the owner's link.
    no_login_link: bool = False
    # Addresses and networks, with commas between, whose X-Forwarded headers are believed.
    # A tunnel's own program runs on this machine.
    trusted_proxies: str = "127.0.0.0/8,::1"
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    # Well under the minute of silence after which proxies cut a socket.
    ping_seconds: PositiveFloat = 20

    # The limits lie far above real use, and the owner can raise each.
    request_megabytes: PositiveInt = 2
    upload_megabytes: PositiveInt = 200
    picture_megabytes: PositiveInt = 25
    picture_megapixels: PositiveInt = 64
    sound_megabytes: PositiveInt = 100
    # All of one campaign's sounds. It leaves room in an archive for the rest.
    campaign_sound_megabytes: PositiveInt = 2048
    header_kilobytes: PositiveInt = 64
    socket_message_kilobytes: PositiveInt = 16
    stall_seconds: PositiveFloat = 60
    player_megabytes_per_day: PositiveInt = 50
    # With less than this free on the disk, only the GM's commands are stored.
    reserve_megabytes: NonNegativeInt = 200
    commands_per_minute: PositiveInt = 6000
    reads_per_minute: PositiveInt = 18_000
    previews_per_minute: PositiveInt = 3000
    uploads_per_minute: PositiveInt = 120
    exports_per_minute: PositiveInt = 120
    forecasts_per_minute: PositiveInt = 240
    pings_per_minute: PositiveInt = 60
    searches_per_minute: PositiveInt = 120
    replays_per_minute: PositiveInt = 60
    campaigns_per_minute: PositiveInt = 300
    strangers_per_minute: PositiveInt = 600
    joins_per_minute: PositiveInt = 300
    sockets_per_seat: PositiveInt = 100
    views_per_seat: PositiveInt = 32
    spectators_per_campaign: PositiveInt = 20_000
    # The most that a campaign's archive may weigh, packed or unpacked.
    archive_megabytes: PositiveInt = 4096
    archive_files: PositiveInt = 500_000
    # How often to back up, if anything has changed. 0 turns automatic backups off.
    backup_minutes: float = Field(default=60, ge=0)
    # How long a campaign that nobody is connected to stays in memory.
    idle_seconds: float = Field(default=600, ge=0)

    @field_validator("public_url")
    @classmethod
    def _is_a_web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
            raise ValueError("must look like https://example.org or https://example.org/vtt")
        return url.rstrip("/")

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, listed: str) -> str:
        networks = [part.strip() for part in listed.split(",") if part.strip()]
        return ",".join(str(ip_network(network)) for network in networks)

    @property
    def is_shared(self) -> bool:
        """Whether other processes may be serving the same campaigns."""
        return self.database_url is not None or self.redis_url is not None

    @property
    def bind(self) -> str:
        return "0.0.0.0" if self.lan else self.host

    @property
    def prefix(self) -> str:
        """The subpath that every address starts with: empty, or like `/vtt`."""
        return urlsplit(self.public_url).path if self.public_url else ""
