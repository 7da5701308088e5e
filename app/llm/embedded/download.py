"""Fetch large files from Hugging Face, going on where an earlier try stopped.

The hub's own client throws a half-fetched file away when its process ends.
"""

import hashlib
import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

import huggingface_hub as hub
from huggingface_hub.utils import build_hf_headers

from app.errors import UserError
from app.settings import require_certificates
from app.text.hub import first_line

CHUNK_BYTES = 1 << 20
SILENT_SECONDS = 60

OnProgress = Callable[[int, int], None]


def download(
    repository: str,
    names: Sequence[str],
    revision: str | None,
    folder: Path,
    on_progress: OnProgress,
    *,
    room: float = 1,
) -> None:
    """Into `folder`, whose disk must hold `room` times their size. Progress is in bytes."""
    require_certificates()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        urls = {name: hub.hf_hub_url(repository, name, revision=revision) for name in names}
        files = {
            name: hub.get_hf_file_metadata(url, timeout=SILENT_SECONDS)
            for name, url in urls.items()
        }
        total = sum(file.size or 0 for file in files.values())
        _require_room(folder, round(total * room) - _bytes_in(folder))
        for name, file in files.items():
            target = folder / Path(name).name
            if not target.is_file():
                _fetch(urls[name], file, target, lambda: on_progress(_bytes_in(folder), total))
    except UserError:
        raise
    except Exception as error:  # The hub's client, its transports and the disk share no base.
        raise UserError(
            f"Could not fetch {repository}: {first_line(error)}\nCheck the network (HTTPS_PROXY, "
            "SSL_CERT_FILE) and the name (a GGUF model is owner/name/file.gguf), set STRATL_MODEL "
            "to a model on this machine, or set OPENAI_API_KEY to use a provider."
        ) from None


def _bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.iterdir())


def _require_room(folder: Path, needed: int) -> None:
    if (free := shutil.disk_usage(folder).free) < needed:
        raise UserError(
            f"The embedded model needs {needed / 1e9:.1f} GB more in {folder.parent}, which has "
            f"{free / 1e9:.1f} GB free. Make room, or set OPENAI_API_KEY to use a provider."
        )


def _fetch(url: str, file: hub.HfFileMetadata, target: Path, on_chunk: Callable[[], None]) -> None:
    # Named by its content, so that parts of two versions of a file are never joined.
    version = hashlib.sha256(f"{file.etag}".encode()).hexdigest()[:8]
    part = target.with_name(f"{target.name}.{version}.part")
    part.touch()
    if (held := part.stat().st_size) < (file.size or 0):
        headers = build_hf_headers() | {"Accept-Encoding": "identity", "Range": f"bytes={held}-"}
        with hub.get_session().stream(
            "GET", url, headers=headers, timeout=SILENT_SECONDS, follow_redirects=True
        ) as response:
            hub.hf_raise_for_status(response)
            with part.open("ab" if response.status_code == 206 else "wb", buffering=0) as written:
                for chunk in response.iter_bytes(CHUNK_BYTES):
                    written.write(chunk)
                    on_chunk()
    if part.stat().st_size < (file.size or 0):
        raise OSError("the download was cut")
    if not _is_intact(part, file):
        part.unlink()
        raise OSError(f"{target.name} arrived damaged")
    part.replace(target)


def _is_intact(part: Path, file: hub.HfFileMetadata) -> bool:
    if not re.fullmatch(r"[0-9a-f]{64}", file.etag or ""):  # Only a large file's is its SHA-256.
        return part.stat().st_size == file.size
    with part.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest() == file.etag
