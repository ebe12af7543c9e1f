"""The settings, which are read from environment variables that start with LETTER_SOUP_."""

import re
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import DirectoryPath, Field, PositiveInt, SecretStr, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from service.limits import MIB, Limits
from service.schemas.fields import NAME_PATTERN
from service.solver.words.scoring import MAX_WORD_LETTERS

__all__ = ["Settings"]

_DEFAULT = Limits()


class Settings(BaseSettings):
    """Arguments win over the environment, which wins over the defaults."""

    model_config = SettingsConfigDict(
        env_prefix="LETTER_SOUP_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    data_file: Path | None = None
    redis_url: SecretStr | None = None
    redis_timeout_seconds: float = Field(default=2, gt=0, le=3600)
    api_keys: Annotated[dict[str, SecretStr], NoDecode] = {}
    cors_origins: Annotated[list[str], NoDecode] = []
    trusted_proxies: Annotated[list[str], NoDecode] = []
    fonts: DirectoryPath | None = None

    max_grid_side: int = Field(default=_DEFAULT.max_grid_side, ge=1, le=1024)
    max_word_letters: int = Field(default=_DEFAULT.max_word_letters, ge=1, le=MAX_WORD_LETTERS)
    max_body_bytes: int = Field(default=_DEFAULT.max_body_bytes, ge=1, le=256 * MIB)
    max_file_bytes: int = Field(default=_DEFAULT.max_file_bytes, ge=1, le=256 * MIB)
    max_combo_strokes: int = Field(default=_DEFAULT.max_combo_strokes, ge=1, le=10_000)
    max_combo_text: PositiveInt = _DEFAULT.max_combo_text
    max_steps: int = Field(default=_DEFAULT.max_steps, ge=1, le=10**15)
    max_worker_seconds: int = Field(default=300, ge=1, le=24 * 3600)
    max_worker_bytes: int = Field(default=1024 * MIB, ge=128 * MIB, le=1 << 40)
    max_in_flight_bytes: PositiveInt = 64 * MIB
    max_answer_bytes: PositiveInt = _DEFAULT.max_answer_bytes
    max_unsent_bytes: PositiveInt = 96 * MIB
    max_store_bytes: PositiveInt = 256 * MIB
    max_bytes_per_name: PositiveInt | None = None
    max_cache_bytes: PositiveInt = 128 * MIB
    max_heavy_waiting: int = Field(default=16, ge=0)
    heavy_threads: int = Field(default=2, ge=1, le=256)

    @field_validator("data_file", mode="before")
    @classmethod
    def _read_none(cls, value: object) -> object:
        return None if isinstance(value, str) and value.lower() == "none" else value

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _split_proxies(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        try:
            return [str(ip_network(each)) for each in value.replace(",", " ").split()]
        except ValueError:
            raise ValueError("should be addresses or networks, like 127.0.0.1,10.0.0.0/8") from None

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: SecretStr | None) -> SecretStr | None:
        if url is not None and not _is_redis_url(url.get_secret_value()):
            raise ValueError("should be like redis://host:6379/0, rediss://… or unix:///path")
        return url

    @field_validator("api_keys", mode="before")
    @classmethod
    def _split_api_keys(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        pairs = [pair.partition(":") for pair in value.split(",") if pair.strip()]
        keys = {name.strip(): key.strip() for name, _, key in pairs}
        if len(keys) < len(pairs) or (value and not keys):
            raise ValueError("should be name:key,name:key, with no name twice")
        return keys

    @field_validator("api_keys")
    @classmethod
    def _check_api_keys(cls, keys: dict[str, SecretStr]) -> dict[str, SecretStr]:
        secrets = {key.get_secret_value() for key in keys.values()}
        if not all(re.fullmatch("[!-~]+", secret) for secret in secrets):
            raise ValueError("should be name:key,name:key, each key of ASCII with no spaces")
        if not all(re.fullmatch(NAME_PATTERN, name) for name in keys):
            raise ValueError(
                "a name is 1 to 64 of letters, digits, _, - and ., from a letter or digit"
            )
        if len(secrets) < len(keys):
            raise ValueError("two names have the same key")
        return keys

    @field_validator("cors_origins", mode="before")
    @classmethod
    def _split_origins(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        origins = [origin.rstrip("/") for origin in value.replace(",", " ").split()]
        if not all(
            re.fullmatch(r"(?i)\*|null|[a-z][a-z0-9+.-]*://[^/*]+", each) for each in origins
        ):
            raise ValueError("should be * or origins like https://example.com, with commas between")
        return origins


def _is_redis_url(url: str) -> bool:
    from redis import RedisError  # It takes a while to import, and most runs don't need it.
    from redis.asyncio import ConnectionPool

    try:
        ConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, RedisError):
        return False
    # The Redis client would silently read a mistyped database number as 0.
    return url.startswith("unix:") or bool(re.fullmatch(r"/?\d*", urlsplit(url).path))
