"""What whoever runs the server sets, in the environment or in `.env`.

These are read too:

- `STRATL_PROVIDER_<NAME>_URL`: the address of a further provider, whose models are then written
  `MODEL@name`.
- `STRATL_PROVIDER_<NAME>_KEY`: that provider's key, if it needs one. A key goes only to its own
  provider.
- `PORT`: the port, unless `--port` is given. It opens nothing to the network without `--host
  0.0.0.0`.
- `HTTPS_PROXY`, `HTTP_PROXY`, `NO_PROXY`: a proxy for model calls and downloads, and the hosts that
  go without it.
- `SSL_CERT_FILE`: the certificate authorities to trust, in place of the system's.

These are read from the environment alone, and not from `.env`:

- `FORWARDED_ALLOW_IPS`: the addresses of proxies on other machines whose `X-Forwarded-For` is
  believed, or `*` if only such a proxy can reach the server. Without it, all students behind that
  proxy count as one in the limits on guessing.
- `OPENAI_ORG_ID`, `OPENAI_PROJECT_ID`, `OPENAI_CUSTOM_HEADERS`: headers for the server's own
  provider. The last has a `Name: value` on each line.
"""

import io
import os
import re
import ssl
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, Self
from urllib.parse import unquote, urlsplit

import platformdirs
from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import Field, PrivateAttr, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.errors import UserError
from app.files.decoding import decoded
from app.files.mistakes import suggestion

# It stands in for the paper's gpt-4o-2024-08-06, whose shutdown date is 2027-01-14.
DEFAULT_PROVIDER_MODEL = "gpt-6-luna"
# Its replies speak of the student's work, where SmolLM2-1.7B's are often generic, at about the
# same wait. At 8 bits it is only slower. `benchmarks.first_tutor` compares them.
DEFAULT_EMBEDDED_MODEL = "HuggingFaceTB/SmolLM3-3B"
EMBEDDED = "embedded"
REPLY_SECONDS, EMBEDDED_REPLY_SECONDS = 45, 300
TRACER_SECONDS, EMBEDDED_TRACER_SECONDS = 15, 180
MAX_ENV_FILE_BYTES = 64_000
"""Bytes in `.env`."""
MAX_PROVIDERS = 20
"""Further providers in the settings."""
# Every library reads these from the environment, so those in `.env` are put there.
_OF_THE_NETWORK = ("HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "SSL_CERT_FILE")
_PROVIDER_URL = re.compile(r"STRATL_PROVIDER_([A-Z][A-Z0-9_]*)_URL")
# Some providers' own names hold an @, at the start or before a date.
_AT_A_PROVIDER = re.compile(r"(.*)@([A-Za-z][A-Za-z0-9_]*|)")
_PUBLIC_URL = re.compile(
    r"(https?)://((?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?)((?:/[\w~-][\w.~-]*)*)/*",
    re.ASCII | re.IGNORECASE,
)


class Settings(BaseSettings):
    """Settings come from the environment, or else from `.env` in the current folder.

    An empty value counts as unset, and a line of `.env` that cannot be read is an error.
    """

    model_config = SettingsConfigDict(
        env_prefix="STRATL_",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
        validate_by_name=True,
    )

    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("stratl"))
    """The folder for the SQLite file, the secret key and the lab's runs. Default: the user's data
    folder, such as `~/.local/share/stratl`.
    """
    database_url: SecretStr | None = None
    """A Postgres database, as `postgresql://` or `postgres://`. It must exist, and StratL makes the
    tables. Default: SQLite in the data folder.
    """
    openai_api_key: SecretStr | None = Field(default=None, validation_alias="OPENAI_API_KEY")
    """The provider's key. With neither this nor an address, the embedded model tutors."""
    openai_base_url: str | None = Field(default=None, validation_alias="OPENAI_BASE_URL")
    """The address of any OpenAI-compatible provider, such as `https://host/v1`. Default: OpenAI's,
    if there is a key.
    """
    model: str | None = None
    """The model that tutors and traces in the demo, new studies and the lab. An open study keeps
    the one that it was frozen with. Default: `{DEFAULT_PROVIDER_MODEL}`, or
    `{DEFAULT_EMBEDDED_MODEL}` with no provider.
    """
    reply_timeout: float | None = Field(default=None, gt=0, le=3600)
    """Seconds for a whole reply, with its retries. A student's wait for a rate limit is not
    counted. Default: {REPLY_SECONDS}, or {EMBEDDED_REPLY_SECONDS} with the embedded model.
    """
    tracer_timeout: float | None = Field(default=None, gt=0, le=3600)
    """Seconds for each of {app.tutor.answers.TRIES} tries by a tracer or selector. Default:
    {TRACER_SECONDS}, or {EMBEDDED_TRACER_SECONDS} with the embedded model.
    """
    max_model_calls: int = Field(default=256, ge=1, le=1000)
    """Calls to a provider under way at once, on each worker."""
    max_chats: int = Field(default=1024, ge=1, le=30_000)
    """Chats open on a worker, past which newcomers are asked to wait."""
    fast_tracer: Path | None = None
    """A file of retrained weights for the fast tracer. Give every server the same. Default: the
    bundled weights.
    """
    safety_encoder: Literal["off"] | Path | None = None
    """A folder with the encoder that reads messages for distress, or `off`. Default: it is fetched
    once.
    """
    public_url: str | None = None
    """The address that students open, behind a proxy. It may end in a path. Default: that of each
    request.
    """
    metrics_token: SecretStr | None = None
    """From 16 to 200 characters, with no space, which open `/metrics`. Default: no metrics."""
    log_level: Literal["info", "warning", "error"] = "warning"
    """The lowest level that is logged."""
    stop_timeout: float | None = Field(default=None, ge=0, le=3600)
    """Seconds that replies get to finish when the server stops. Default:
    {app.classroom.worker.upkeep.STOPPING_GRACE_SECONDS}.
    """
    require_second_factor: bool = False
    """Whether all staff must set up a second factor."""
    # The address and key of each further provider, by name.
    _providers: dict[str, tuple[str | None, SecretStr | None]] = PrivateAttr(default_factory=dict)
    _is_further: bool = PrivateAttr(default=False)

    @field_validator("data_dir", "fast_tracer")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        return path and path.expanduser().absolute()

    @field_validator("safety_encoder")
    @classmethod
    def _off_or_absolute(cls, source: str | Path | None) -> str | Path | None:
        if source is None:
            return None
        return "off" if str(source).strip().lower() == "off" else cls._absolute(Path(source))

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
        if self.model or self.embedded:
            return self.model or DEFAULT_EMBEDDED_MODEL
        deployment = re.search("/openai/deployments/([^/?#]+)", self.openai_base_url or "")
        return unquote(deployment[1]) if deployment else DEFAULT_PROVIDER_MODEL

    @property
    def provider_names(self) -> list[str]:
        """Of those that `STRATL_PROVIDER_<NAME>_URL` adds."""
        return sorted(self._providers)

    @property
    def hosts(self) -> dict[str, str]:
        """Each provider's `destination`. The server's own has the empty name."""
        return {name: self.at(name).destination for name in ("", *self.provider_names)}

    def at(self, provider: str) -> Self:
        """As if that provider were the server's own, whose key must never go to another."""
        if not provider:
            return self
        if provider != EMBEDDED and provider not in self._providers:
            known = f"; {suggestion(provider, self.provider_names)}" if self._providers else "."
            raise UserError(
                f"There is no provider {provider!r}{known} To add it, set "
                f"STRATL_PROVIDER_{provider.upper()}_URL and, if it needs one, ..._KEY. If the @ "
                "is part of the model's name, put another @ at the end."
            )
        url, key = self._providers.get(provider, (None, None))
        own = {"openai_base_url": url, "openai_api_key": key, "model": None}
        further = self.model_copy(update=own)
        further._is_further = True
        return further

    @property
    def headers(self) -> dict[str, str]:
        """Those that OpenAI's tools take from the environment. No further provider gets them."""
        if self._is_further:
            return {}
        lines = [
            f"OpenAI-Organization: {os.getenv('OPENAI_ORG_ID', '')}",
            f"OpenAI-Project: {os.getenv('OPENAI_PROJECT_ID', '')}",
            *os.getenv("OPENAI_CUSTOM_HEADERS", "").split("\n"),
        ]
        parts = (line.partition(":") for line in lines)
        return {name.strip(): value.strip() for name, _, value in parts if value.strip()}

    def written_providers(self) -> dict[str, str]:
        """With their keys, for `read_providers` in a process of the server's own."""
        written = {}
        for name, (url, key) in self._providers.items():
            written[f"STRATL_PROVIDER_{name.upper()}_URL"] = url or ""
            if key:
                written[f"STRATL_PROVIDER_{name.upper()}_KEY"] = key.get_secret_value()
        return written

    def read_providers(self, given: Mapping[str, str]) -> None:
        """`given` has the environment's settings."""
        names = [found[1] for found in map(_PROVIDER_URL.fullmatch, given) if found]
        if len(names) > MAX_PROVIDERS:
            raise UserError(f"The settings may name {MAX_PROVIDERS} further providers at most.")
        providers = {}
        for name in names:
            prefix, other = f"STRATL_PROVIDER_{name}", self.model_copy()
            if name.lower() == EMBEDDED:
                raise UserError(f"{prefix}_URL has the embedded model's name. Choose another.")
            for key, suffix in (("openai_base_url", "URL"), ("openai_api_key", "KEY")):
                value = given.get(f"{prefix}_{suffix}")
                try:
                    Settings.__pydantic_validator__.validate_assignment(other, key, value)
                except ValidationError as error:
                    raise _not_valid(f"{prefix}_{suffix}", error) from None
            providers[name.lower()] = other.openai_base_url, other.openai_api_key
        self._providers = providers


def split_model(written: str) -> tuple[str, str]:
    """The two parts of `NAME@provider`. `NAME` and `NAME@` are at the server's own, which is ""."""
    found = _AT_A_PROVIDER.fullmatch(written.strip())
    return (found[1].strip(), found[2].lower()) if found else (written.strip(), "")


def joined_model(name: str, provider: str) -> str:
    return f"{name}@{provider}" if provider or _AT_A_PROVIDER.fullmatch(name) else name


def load_settings() -> Settings:
    try:
        settings = Settings(_env_file=".env", _env_file_encoding=_check_env_file())
        given = environment()
    except OSError as error:
        raise UserError(f"Cannot read the .env file: {error.strerror}.") from None
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0]).upper()
        raise _not_valid(name if name.startswith("OPENAI_") else f"STRATL_{name}", error) from None
    settings.read_providers(given)
    for name in _OF_THE_NETWORK:
        if name in given and not (os.getenv(name) or os.getenv(name.lower())):
            is_path = name == "SSL_CERT_FILE"
            value = Path(given[name]).expanduser().absolute() if is_path else given[name]
            os.environ[name] = str(value)
    return settings


def require_certificates() -> None:
    """Before a connection. The libraries' own errors do not say which file they mean."""
    if not (file := os.getenv("SSL_CERT_FILE")):
        return
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(file)
    except OSError as error:
        cause = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise UserError(
            f"SSL_CERT_FILE names {file[:200]}, which cannot be used: {cause}. Name the file "
            "with your network's certificate authority, or leave the setting out."
        ) from None


def _not_valid(name: str, error: ValidationError) -> UserError:
    cause = error.errors()[0]["msg"].removeprefix("Value error, ")
    return UserError(f"{name} is not valid: {cause}.")


def environment() -> dict[str, str]:
    """With `.env`, for the settings that are no field of `Settings`."""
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
