"""A small frozen sentence encoder, run on one thread."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from numpy.typing import NDArray
from tokenizers import Tokenizer

from app.errors import UserError
from app.text.hub import HubModel, first_line
from app.text.onnx_layers import ending_at

Floats = NDArray[np.float32]

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
WIDTH = 384
# Time grows with the tokens. Of a longer text it reads the beginning and the end.
MAX_TOKENS = 64
# Of its six. The later ones take as long again, and keep the topic but lose the manner.
LAYERS = 3

_MODEL = HubModel(
    REPOSITORY, "751bff37182d3f1213fa05d7196b954e230abad9", "the fast tracer's encoder"
)


def one_thread_session(model: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


class Encoder:
    def __init__(self, model: Path, tokenizer: Path, layers: int) -> None:
        last = f"/encoder/layer.{layers - 1}/output/LayerNorm/Add_1_output_0"
        # From a file, since a session keeps for good any bytes that it is given.
        with TemporaryDirectory() as folder:
            if layers < 6:
                whole, model = model, Path(folder, "encoder.onnx")
                with model.open("wb") as file:
                    file.writelines(ending_at(whole.read_bytes(), last))
            self._session = one_thread_session(model)
        splitter = Tokenizer.from_file(str(tokenizer))
        splitter.padding = splitter.truncation = None
        self._tokenizer = splitter.compile()

    def meaning(self, text: str) -> Floats:
        mean: Floats = self.states(text).mean(axis=0)
        return mean

    def states(self, text: str) -> Floats:
        """A row for each token, with the marks of its start and its end."""
        ids = list(self._tokenizer.encode(text.encode(errors="replace").decode()).ids)
        if len(ids) > MAX_TOKENS:
            ids = ids[: MAX_TOKENS // 2] + ids[-MAX_TOKENS // 2 :]
        row = np.array([ids], np.int64)
        inputs = {"input_ids": row, "attention_mask": row * 0 + 1, "token_type_ids": row * 0}
        states: Floats = self._session.run(None, inputs)[0][0]
        return states


@cache
def load_encoder(layers: int = LAYERS) -> Encoder:
    model, tokenizer = _MODEL.fetched("onnx/model_quantized.onnx"), _MODEL.fetched("tokenizer.json")
    try:
        return Encoder(model, tokenizer, layers)
    except OSError as error:
        raise UserError(f"Could not load the fast tracer's encoder: {error}") from None
    except Exception as error:  # Neither library has a base for its errors.
        raise UserError(
            f"The fast tracer's encoder is damaged: {first_line(error)}\n"
            f"Delete {tokenizer.parents[2]}, and it will be fetched again."
        ) from None
