"""Which fast tracer a server has, told without loading it."""

import hashlib
import io
from functools import lru_cache
from pathlib import Path

from app.errors import UserError
from app.files.archives import Archive
from app.files.reading import read_bytes

# Raise it when the checks change, or what they allow. A design pins it, and each turn records it.
RULES = 2
BUNDLED = Path(__file__).with_name("weights.npz")
MAX_BYTES = 4_000_000
"""Bytes in a file of the fast tracer's weights."""

_MAX_ARRAYS = 20


def version_of(weights_name: str) -> str:
    """As a design pins it."""
    return f"weights {weights_name}, rules {RULES}"


def weights_name(path: Path) -> str:
    """A fingerprint of the values, and not of the file, which another zlib packs otherwise."""
    try:
        file = path.stat()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    return _name_of_file(path, (file.st_mtime_ns, file.st_size))


@lru_cache(maxsize=8)
def _name_of_file(path: Path, _state: tuple[int, int]) -> str:
    return name_in(read_bytes(path, MAX_BYTES), path)


def name_in(data: bytes, path: Path) -> str:
    digest = hashlib.sha256()
    try:
        with Archive(io.BytesIO(data)) as archive:
            archive.getinfo("format.npy")
            for name in archive.namelist()[:_MAX_ARRAYS]:
                if name != "format.npy":
                    with archive.open(name) as member:
                        digest.update(_as_float32(member.read(MAX_BYTES + 1024)))
    except Exception:  # Damage surfaces in zipfile, zlib or numpy, which share no base.
        raise not_a_tracer(path) from None
    return f"fast-{digest.hexdigest()[:8]}"


def not_a_tracer(path: Path) -> UserError:
    return UserError(f"{path} is not a tracer's weights. `stratl tracer train` writes those.")


def _as_float32(npy: bytes) -> bytes:
    import numpy as np  # A server with no such study does without it.

    return bytes(np.load(io.BytesIO(npy), allow_pickle=False).astype("<f4").tobytes())
