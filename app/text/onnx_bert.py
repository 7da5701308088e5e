"""Write a BERT's layers as an ONNX model with 8-bit weights, for a model that has no ONNX copy.

It then runs on one thread, with a quarter of the weights' memory.
"""

import struct
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Weights = Callable[[str], NDArray[np.float32]]

INPUT = "embedded"
_FUSED = "com.microsoft"
_TYPES = {"float32": 1, "int8": 3}
# Of 127. Processors without VNNI add pairs of products in 16 bits, which would overflow.
_LARGEST_WEIGHT = 63
_EPSILON = 1e-12


def bert_model(weights: Weights, heads: int, layers: int) -> Iterator[bytes]:
    """The pieces of its file. It takes a text's summed embeddings, and gives each token's state."""
    yield _field(1, 8) + _field(8, _field(2, 17)) + _field(8, _field(1, _FUSED) + _field(2, 1))
    # A protocol buffer merges a field that is repeated, so the graph need not be held whole.
    yield from (_field(7, part) for part in _graph(weights, heads, layers))


def _graph(weights: Weights, heads: int, layers: int) -> Iterator[bytes]:
    def normalised(name: str, states: str) -> Iterator[bytes]:
        scale, shift = f"{name}.weight", f"{name}.bias"
        yield _constant(scale, weights(scale)) + _constant(shift, weights(shift))
        yield _node("LayerNormalization", [states, scale, shift], name, epsilon=_EPSILON)

    def dense(name: str, states: str) -> Iterator[bytes]:
        matrix = weights(f"{name}.weight").T
        scale = np.abs(matrix).max(axis=0) / _LARGEST_WEIGHT
        yield _constant(f"{name}.weight", np.round(matrix / scale).astype(np.int8))
        yield _constant(f"{name}.scale", scale)
        yield _constant(f"{name}.bias", weights(f"{name}.bias"))
        inputs = [states, f"{name}.weight", f"{name}.scale", "", f"{name}.bias"]
        yield _node("DynamicQuantizeMatMul", inputs, name, _FUSED)

    def added(name: str, change: str, states: str) -> Iterator[bytes]:
        yield from dense(f"{name}.dense", change)
        yield _node("Add", [f"{name}.dense", states], f"{name}.sum")
        yield from normalised(f"{name}.LayerNorm", f"{name}.sum")

    yield _field(2, "bert") + _field(11, _floats(INPUT))
    yield from normalised(states := "embeddings.LayerNorm", INPUT)
    for number in range(layers):
        layer = f"encoder.layer.{number}"
        asked = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        for name in asked:
            yield from dense(name, states)
        yield _node("MultiHeadAttention", asked, f"{layer}.heard", _FUSED, num_heads=heads)
        yield from added(f"{layer}.attention.output", f"{layer}.heard", states)
        states = f"{layer}.attention.output.LayerNorm"
        yield from dense(f"{layer}.intermediate.dense", states)
        yield _node("Gelu", [f"{layer}.intermediate.dense"], f"{layer}.widened", _FUSED)
        yield from added(f"{layer}.output", f"{layer}.widened", states)
        states = f"{layer}.output.LayerNorm"
    yield _field(12, _floats(states))


# The numbers below are those of the fields in onnx.proto.


def _node(kind: str, inputs: list[str], output: str, domain: str = "", **settings: float) -> bytes:
    parts = [*(_field(1, name) for name in inputs), _field(2, output)]
    for name, value in settings.items():
        number, of_type = (3, 2) if isinstance(value, int) else (2, 1)
        parts.append(_field(5, _field(1, name) + _field(number, value) + _field(20, of_type)))
    return _field(1, b"".join([*parts, _field(4, kind), _field(7, domain)]))


def _constant(name: str, values: NDArray[Any]) -> bytes:
    shape = b"".join(_field(1, size) for size in values.shape)
    of_type = _field(2, _TYPES[values.dtype.name])
    return _field(5, shape + of_type + _field(8, name) + _field(9, values.tobytes()))


def _floats(name: str) -> bytes:
    return _field(1, name) + _field(2, _field(1, _field(1, _TYPES["float32"])))


def _field(number: int, value: float | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    if isinstance(value, float):
        return _varint(number << 3 | 5) + struct.pack("<f", value)
    body = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(body)) + body


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
