"""The file that holds a fitted network: plain arrays, and nothing that can run."""

import io
import math
from dataclasses import fields
from pathlib import Path

import numpy as np

from app.errors import UserError
from app.files.archives import Archive
from app.files.reading import read_bytes
from app.tutor.fast.network import Network
from app.tutor.fast.version import MAX_BYTES, name_in, not_a_tracer

# Raise it when the network or its list of inputs changes.
FORMAT = 2
# Inputs are only ever added at the end. By format, how many a file lacks.
_INPUTS_LACKED = {1: 4, FORMAT: 0}

_ARRAYS = [field.name for field in fields(Network)]


def as_bytes(network: Network) -> bytes:
    file = io.BytesIO()
    arrays = {name: getattr(network, name).astype(np.float16) for name in _ARRAYS}
    np.savez_compressed(file, allow_pickle=False, format=np.array(FORMAT), **arrays)
    return file.getvalue()


def read_weights(path: Path) -> tuple[str, Network]:
    """Its name, and its network."""
    data = read_bytes(path, MAX_BYTES)
    if len(data) > MAX_BYTES:
        raise UserError(f"{path} is larger than a tracer's limit of {MAX_BYTES:,} bytes.")
    try:
        with Archive(io.BytesIO(data)) as archive:
            if (written := int(_array(archive, "format"))) not in _INPUTS_LACKED:
                raise UserError(
                    f"{path} is a tracer of format {written}, and this release reads up to "
                    f"format {FORMAT}. Make it again with `stratl tracer train`."
                )
            arrays = {name: _array(archive, name).astype(np.float32) for name in _ARRAYS}
    except UserError:
        raise
    except Exception:  # Damage surfaces in zipfile, zlib or numpy, which share no base.
        raise not_a_tracer(path) from None
    if arrays["hidden"].ndim != 2 or not all(np.isfinite(array).all() for array in arrays.values()):
        raise not_a_tracer(path)
    arrays["hidden"] = np.pad(arrays["hidden"], ((0, _INPUTS_LACKED[written]), (0, 0)))
    return name_in(data, path), Network(**arrays)


def _array(archive: Archive, name: str) -> np.ndarray:
    with archive.open(f"{name}.npy") as member:
        # A small file can claim a huge array.
        np.lib.format.read_magic(member)
        shape, _, kind = np.lib.format.read_array_header_1_0(member)
        if kind.kind not in "if" or math.prod(shape) * kind.itemsize > MAX_BYTES:
            raise ValueError
        member.seek(0)
        return np.lib.format.read_array(member, allow_pickle=False)
