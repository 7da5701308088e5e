"""A frozen sentence encoder for some fifty languages, run on one thread."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from app.text.encoder import Floats, one_thread_session
from app.text.onnx_bert import INPUT, bert_model
from app.text.unigram import Unigram

MAX_TOKENS = 128  # As it was trained. Of a longer text it reads the beginning and the end.
_HEADS = 12
_MAX_HEADER_BYTES = 1_000_000


class _Tensors:
    """A safetensors file. Most of it is the vocabulary's rows, which stay on the disk."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            length = int.from_bytes(file.read(8), "little")
            self._index = json.loads(file.read(min(length, _MAX_HEADER_BYTES)))
        self._start = 8 + length

    def whole(self, name: str) -> Floats:
        shape, at = self._index[name]["shape"], self._index[name]["data_offsets"][0]
        values = np.fromfile(self._path, np.float32, math.prod(shape), offset=self._start + at)
        return values.reshape(shape)

    def rows(self, name: str, numbers: Sequence[int]) -> Floats:
        (_, width), at = self._index[name]["shape"], self._index[name]["data_offsets"][0]
        rows = []
        with self._path.open("rb", buffering=0) as file:
            for number in numbers:
                file.seek(self._start + at + 4 * width * number)
                rows.append(file.read(4 * width))
        return np.frombuffer(b"".join(rows), np.float32).reshape(len(numbers), width)


class MultilingualEncoder:
    def __init__(self, weights: Path, tokenizer: Path, layers: int) -> None:
        self._pieces, self._tensors = Unigram(tokenizer), _Tensors(weights)
        places = self._tensors.rows("embeddings.position_embeddings.weight", range(MAX_TOKENS))
        self._places = places + self._tensors.rows("embeddings.token_type_embeddings.weight", [0])
        with TemporaryDirectory() as folder:
            with (model := Path(folder, "encoder.onnx")).open("wb") as file:
                file.writelines(bert_model(self._tensors.whole, _HEADS, layers))
            self._session = one_thread_session(model)

    def states(self, text: str) -> Floats:
        """A row for each token, with the marks of its start and end."""
        ids = self._pieces.ids(text)
        if len(ids) > MAX_TOKENS:
            ids = ids[: MAX_TOKENS // 2] + ids[-MAX_TOKENS // 2 :]
        words = self._tensors.rows("embeddings.word_embeddings.weight", ids)
        embedded = words + self._places[: len(ids)]
        states: Floats = self._session.run(None, {INPUT: embedded[None]})[0][0]
        return states
