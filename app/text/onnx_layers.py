"""Cut an ONNX model short. It is a protocol buffer, and this needs only a few of its fields."""

from collections.abc import Iterator

_GRAPH = 7  # Of the model.
_NODE, _OUTPUT = 1, 12  # Of the graph.
_NODE_OUTPUT = 2
_OUTPUT_NAME = 1
_WITH_LENGTH = 2


def ending_at(model: bytes, tensor: str) -> Iterator[bytes | memoryview]:
    """The pieces of a model whose last node makes `tensor`, which is its one output."""
    for number, body, whole in _fields(memoryview(model)):
        if number == _GRAPH:
            pieces = list(_graph_ending_at(body, tensor.encode()))
            yield from (_head(_GRAPH, sum(map(len, pieces))), *pieces)
        else:
            yield whole


def _graph_ending_at(graph: memoryview, tensor: bytes) -> Iterator[bytes | memoryview]:
    reached = False
    # ONNX lists each node after those that it depends on.
    for number, body, whole in _fields(graph):
        if number != _OUTPUT and not (number == _NODE and reached):
            yield whole
        if number == _NODE and not reached:
            reached = any(n == _NODE_OUTPUT and it == tensor for n, it, _ in _fields(body))
    output = _head(_OUTPUT_NAME, len(tensor)) + tensor
    yield _head(_OUTPUT, len(output)) + output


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


def _head(number: int, length: int) -> bytes:
    head = [number << 3 | _WITH_LENGTH]
    while length > 127:
        head.append(length & 127 | 128)
        length >>= 7
    return bytes([*head, length])
