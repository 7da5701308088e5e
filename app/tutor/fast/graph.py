"""Cut an ONNX model short. It is a protocol buffer, and this needs only three of its fields."""

from collections.abc import Iterator

_GRAPH = 7  # Of the model.
_NODE, _OUTPUT = 1, 12  # Of the graph.
_NODE_OUTPUT = 2
_OUTPUT_NAME = 1
_WITH_LENGTH = 2


def ending_at(model: bytes, tensor: str) -> bytes:
    """The model up to the node that makes `tensor`, which becomes its one output."""
    return b"".join(
        _field(_GRAPH, _graph_ending_at(body, tensor.encode())) if number == _GRAPH else whole
        for number, body, whole in _fields(memoryview(model))
    )


def _graph_ending_at(graph: memoryview, tensor: bytes) -> bytes:
    kept, reached = [], False
    # ONNX lists each node after those that it depends on.
    for number, body, whole in _fields(graph):
        if number != _OUTPUT and not (number == _NODE and reached):
            kept.append(whole)
        if number == _NODE and not reached:
            reached = any(n == _NODE_OUTPUT and it == tensor for n, it, _ in _fields(body))
    return b"".join([*kept, _field(_OUTPUT, _field(_OUTPUT_NAME, tensor))])


def _fields(message: memoryview) -> Iterator[tuple[int, memoryview, memoryview]]:
    """Each one's number, its content, and the whole of it."""
    start = 0
    while start < len(message):
        key, place = _read_number(message, start)
        length, place = _read_number(message, place)
        end = place + length if key & 7 == _WITH_LENGTH else place
        yield key >> 3, message[place:end], message[start:end]
        start = end


def _read_number(data: memoryview, place: int) -> tuple[int, int]:
    value = shift = 0
    while True:
        value |= (data[place] & 127) << shift
        place, shift = place + 1, shift + 7
        if data[place - 1] < 128:
            return value, place


def _field(number: int, content: bytes) -> bytes:
    head, length = [number << 3 | _WITH_LENGTH], len(content)
    while length > 127:
        head.append(length & 127 | 128)
        length >>= 7
    return bytes([*head, length]) + content
