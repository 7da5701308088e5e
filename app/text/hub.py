"""Fetch an encoder's files from Hugging Face, once."""

import sys
from dataclasses import dataclass
from pathlib import Path

from app.errors import UserError
from app.settings import require_certificates


@dataclass(frozen=True)
class HubModel:
    repository: str
    revision: str  # The heads are fitted to these very weights.
    role: str  # As an error names it.

    def cached(self, file: str) -> Path | None:
        return in_hub_cache(self.repository, file, self.revision)

    def fetched(self, file: str) -> Path:
        import huggingface_hub as hub

        if cached := self.cached(file):
            return cached
        require_certificates()
        words = f"Fetching {self.repository}/{file} from Hugging Face. This happens once."
        print(words, file=sys.stderr)
        try:
            return Path(hub.hf_hub_download(self.repository, file, revision=self.revision))
        except Exception as error:  # The hub's client, its transports and the disk share no base.
            raise UserError(
                f"Could not fetch {self.repository}, {self.role}: {first_line(error)}\n"
                "Check the network (HTTPS_PROXY, SSL_CERT_FILE), or copy the Hugging Face cache "
                "(HF_HOME) from another machine."
            ) from None


def in_hub_cache(repository: str, file: str, revision: str | None = None) -> Path | None:
    import huggingface_hub as hub

    found = hub.try_to_load_from_cache(repository, file, revision=revision)
    return Path(found) if isinstance(found, str) else None


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
