"""What whoever runs the server sets, in the environment or in `.env`."""

import io
import os
import re
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import platformdirs
from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.errors import UserError
from app.files.decoding import decoded

DEFAULT_PROVIDER_MODEL = "gpt-6-luna"
DEFAULT_EMBEDDED_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
EMBEDDED = "embedded"
MAX_ENV_FILE_BYTES = 64_000
_PUBLIC_URL = re.compile(
    r"(https?)://((?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?)((?:/[\w~-][\w.~-]*)*)/*",
    re.ASCII | re.IGNORECASE,
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="STRATL_",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
        validate_by_name=True,
    )

    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("stratl"))
    database_url: SecretStr | None = None
    openai_api_key: SecretStr | None = Field(default=None, validation_alias="OPENAI_API_KEY")
    openai_base_url: str | None = Field(default=None, validation_alias="OPENAI_BASE_URL")
    model: str | None = None
    reply_timeout: float | None = Field(default=None, gt=0, le=3600)
    tracer_timeout: float | None = Field(default=None, gt=0, le=3600)
    max_model_calls: int = Field(default=256, ge=1, le=1000)
    fast_tracer: Path | None = None
    public_url: str | None = None
    metrics_token: SecretStr | None = None
    log_level: Literal["info", "warning", "error"] = "warning"
    stop_timeout: float | None = Field(default=None, ge=0, le=3600)
    require_second_factor: bool = False

    @field_validator("data_dir", "fast_tracer")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        return path and path.expanduser().absolute()

    @field_validator("database_url")
    @classmethod
    def _postgres(cls, url: SecretStr | None) -> SecretStr | None:
        if url is None:
            return None
        scheme, _, rest = url.get_secret_value().partition("://")
        if scheme.lower().partition("+")[0] not in ("postgres", "postgresql") or not rest:
            raise ValueError("write it as postgresql://user:password@host/name, or leave it unset")
        return SecretStr(f"postgresql+psycopg://{rest}")

    @field_validator("openai_api_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not all("!" <= character <= "~" for character in key.get_secret_value()):
            raise ValueError("it holds a space or an unusual character; copy the key again")
        return key

    @field_validator("openai_base_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is not None:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError("write it as https://host/v1")
        return url

    @field_validator("public_url")
    @classmethod
    def _as_browsers_write_it(cls, url: str | None) -> str | None:
        if url is None:
            return None
        if not (found := _PUBLIC_URL.fullmatch(url)):
            raise ValueError("write it as https://host, or https://host/path")
        scheme, host, path = found[1].lower(), found[2].lower(), found[3]
        return f"{scheme}://{host.removesuffix(':443' if scheme == 'https' else ':80')}{path}"

    @field_validator("metrics_token")
    @classmethod
    def _hard_to_guess(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not re.fullmatch("[!-~]{16,200}", token.get_secret_value()):
            raise ValueError("it needs 16 to 200 letters, digits or signs, with no space")
        return token

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_any_case(cls, level: str) -> str:
        return level.strip().lower()

    @property
    def embedded(self) -> bool:
        """No provider is set, so the embedded model does the tutoring."""
        return not (self.openai_api_key or self.openai_base_url)

    @property
    def destination(self) -> str:
        """Where students' messages go: the provider's host, or `embedded`."""
        if self.embedded:
            return EMBEDDED
        return urlsplit(self.openai_base_url or "").hostname or "api.openai.com"

    @property
    def model_name(self) -> str:
        return self.model or (DEFAULT_EMBEDDED_MODEL if self.embedded else DEFAULT_PROVIDER_MODEL)


def load_settings() -> Settings:
    try:
        return Settings(_env_file=".env", _env_file_encoding=_check_env_file())
    except OSError as error:
        raise UserError(f"Cannot read the .env file: {error.strerror}.") from None
    except ValidationError as error:
        mistake = error.errors()[0]
        name = str(mistake["loc"][0]).upper()
        name = name if name.startswith("OPENAI_") else f"STRATL_{name}"
        cause = mistake["msg"].removeprefix("Value error, ")
        raise UserError(f"{name} is not valid: {cause}.") from None


def environment() -> dict[str, str]:
    """For settings whose names the user chooses. `load_settings` must have checked `.env`."""
    in_file = dotenv_values(".env", encoding=_check_env_file())
    given = {
        name.upper(): value for name, value in (*in_file.items(), *os.environ.items()) if value
    }
    return {name: value.strip() for name, value in given.items()}


def _check_env_file() -> str | None:
    """Returns its encoding. The library would skip a broken line, and so choose a default."""
    file = Path(".env")
    if not file.is_file():
        return None
    if file.stat().st_size > MAX_ENV_FILE_BYTES:
        raise UserError(f"The .env file is larger than the limit of {MAX_ENV_FILE_BYTES:,} bytes.")
    text, encoding = decoded(file.read_bytes(), ".env")
    for line in parse_stream(io.StringIO(text, newline=None)):
        if line.error:
            written = line.original.string
            number = line.original.line + written.removesuffix(written.lstrip()).count("\n")
            raise UserError(f".env, line {number}: write NAME=value, and close any quotes.")
    return encoding
