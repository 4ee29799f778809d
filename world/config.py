"""A game's skirmush.toml, as typed values."""

import tomllib
from pathlib import Path

import msgspec


class Config(msgspec.Struct, frozen=True, kw_only=True):
    name: str = "Skirmush"
    ruleset: str = "cinematic"
    extra_rulesets: list[str] = []
    require_approval: bool = False
    registration: bool = True
    day_hours: float = 24.0
    defense_seconds: float = 300.0
    dropped_seconds: float = 60.0
    reminder_seconds: float = 600.0
    idle_hours: float = 24.0
    options: dict[str, dict[str, str | int | bool]] = {}
    hostnames: list[str] = []
    https_proxy: bool = False
    tls_certificate: str = ""
    tls_key: str = ""
    backups_kept: int = 7


def read_config(path: Path) -> Config:
    return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Config)


def check_config(config: Config) -> None:
    pass
