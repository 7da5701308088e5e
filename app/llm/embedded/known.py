"""The models that StratL converts itself. One name is one model, whatever is uploaded later."""

from typing import NamedTuple

TOKENIZER_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json")


class Checkpoint(NamedTuple):
    revision: str | None = None
    # Studies were frozen on each name as it is quantised here, so this never changes.
    quantisation: str = "Q8_0"
    weights: tuple[str, ...] = ("model.safetensors",)


_KNOWN = {
    "huggingfacetb/smollm2-135m-instruct": Checkpoint("12fd25f77366fa6b3b4b768ec3050bf629380bac"),
    "huggingfacetb/smollm2-360m-instruct": Checkpoint("a10cc1512eabd3dde888204e902eca88bddb4951"),
    "huggingfacetb/smollm2-1.7b-instruct": Checkpoint("31b70e2e869a7173562077fd711b654946d38674"),
    "huggingfacetb/smollm3-3b": Checkpoint(
        "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
        "Q4_0",
        ("model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"),
    ),
}


def is_known(model: str) -> bool:
    return model.lower() in _KNOWN


def checkpoint_of(model: str) -> Checkpoint:
    return _KNOWN.get(model.lower(), Checkpoint())
