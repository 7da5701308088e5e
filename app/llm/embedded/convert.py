"""Write a SmolLM2 or SmolLM3 checkpoint as a GGUF file, the format that llama.cpp reads.

Only numpy is needed, and only one tensor is in memory at a time.
"""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import gguf
import numpy as np
from gguf import TokenType
from numpy.typing import NDArray

from app.errors import UserError

Quantisation = gguf.GGMLQuantizationType
STORED_TYPES = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}
ROWS_AT_ONCE = 1024

# SmolLM3's own template thinks aloud, states the date, and drops a later system message.
_WITHOUT_THINKING = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n"
    "{% if message.role == 'assistant' %}{{ '<think>\\n\\n</think>\\n' }}{% endif %}"
    "{{ message.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n"
    "{{ '<think>\\n\\n</think>\\n' }}{% endif %}"
)


class Family(NamedTuple):
    pre_tokenizer_steps: tuple[str, ...]
    pre_tokenizer: str  # llama.cpp's name for those steps.
    chat_template: str | None = None  # None for the checkpoint's own.


# By `model_type`, which is also llama.cpp's name for the architecture.
FAMILIES = {
    "llama": Family(("Digits", "ByteLevel"), "smollm"),
    "smollm3": Family(("Split", "ByteLevel"), "smaug-bpe", _WITHOUT_THINKING),
}


def write_gguf(
    checkpoint: Path, target: Path, quantisation: str, on_progress: Callable[[int, int], None]
) -> None:
    """Convert the `checkpoint` folder. `target` appears whole or not at all."""
    config = _read_json(checkpoint / "config.json")
    tokenizer = _read_json(checkpoint / "tokenizer.json")
    family = _family_of(checkpoint, config, tokenizer)
    files = sorted(checkpoint.glob("model*.safetensors"))
    tensors = [tensor for file in files for tensor in _stored_tensors(file)]
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])

    def kind_of(name: str) -> Quantisation:
        # The embeddings also choose each word, where coarse weights cost the most.
        return gguf.GGMLQuantizationType["Q8_0" if "embed_tokens" in name else quantisation]

    partial = target.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, config["model_type"])
    try:
        _describe_model(writer, config, quantisation)
        _describe_tokenizer(writer, config, tokenizer, family)
        own = _read_json(checkpoint / "tokenizer_config.json")
        writer.add_chat_template(family.chat_template or own["chat_template"])
        for name, stored in tensors:
            gguf_name = names.get_name(name, try_suffixes=(".weight",)) or name
            if stored.ndim == 1:
                writer.add_tensor_info(gguf_name, stored.shape, np.dtype("f4"), stored.size * 4)
            else:
                kind = kind_of(name)
                rows, width = gguf.quant_shape_to_byte_shape(stored.shape, kind)
                writer.add_tensor_info(gguf_name, (rows, width), np.dtype("u1"), rows * width, kind)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        done, total = 0, sum(stored.size for _, stored in tensors)
        for name, stored in tensors:
            writer.write_tensor_data(_converted(name, stored, config, kind_of(name)))
            on_progress(done := done + stored.size, total)
        writer.close()
        partial.replace(target)
    finally:
        writer.close()
        partial.unlink(missing_ok=True)


def _read_json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_text(encoding="utf-8")))


def _family_of(checkpoint: Path, config: dict[str, Any], tokenizer: dict[str, Any]) -> Family:
    # Another Llama would convert without complaint, and then tokenize wrongly.
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    family = FAMILIES.get(config.get("model_type", ""))
    known = family and family.pre_tokenizer_steps == tuple(step["type"] for step in steps)
    if not family or not known or config.get("rope_scaling"):
        raise UserError(
            f"{checkpoint} is not a SmolLM2 or SmolLM3 model. Only those can be read from "
            "safetensors; for any other model, name a .gguf file."
        )
    return family


def _stored_tensors(path: Path) -> Iterator[tuple[str, NDArray[Any]]]:
    # The safetensors package cannot hand BF16 to numpy, so map the file directly.
    with path.open("rb") as file:
        header_size = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(header_size))
    header.pop("__metadata__", None)
    for name, entry in header.items():
        offset = 8 + header_size + entry["data_offsets"][0]
        yield (
            name,
            np.memmap(path, STORED_TYPES[entry["dtype"]], "r", offset, tuple(entry["shape"])),
        )


def _converted(
    name: str, stored: NDArray[Any], config: dict[str, Any], kind: Quantisation
) -> NDArray[Any]:
    if stored.ndim == 1:
        return _as_floats(stored)
    if name.endswith(("q_proj.weight", "k_proj.weight")):
        # llama.cpp rotates neighbouring pairs; the checkpoint pairs each head's two halves.
        heads = config["num_attention_heads" if "q_proj" in name else "num_key_value_heads"]
        stored = stored.reshape(heads, 2, -1, stored.shape[1]).swapaxes(1, 2).reshape(stored.shape)
    parts = (stored[row : row + ROWS_AT_ONCE] for row in range(0, len(stored), ROWS_AT_ONCE))
    return np.concatenate([gguf.quantize(_as_floats(part), kind) for part in parts])


def _as_floats(stored: NDArray[Any]) -> NDArray[np.float32]:
    if stored.dtype == np.uint16:  # BF16 is the upper half of a float32.
        return (np.asarray(stored, np.uint32) << 16).view(np.float32)
    return np.asarray(stored, np.float32)


def _describe_model(writer: gguf.GGUFWriter, config: dict[str, Any], quantisation: str) -> None:
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantisation}"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])


def _describe_tokenizer(
    writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any], family: Family
) -> None:
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids: dict[str, int] = tokenizer["model"]["vocab"] | added
    tokens = sorted(ids, key=ids.__getitem__)
    kinds = {
        token["content"]: TokenType.CONTROL if token["special"] else TokenType.USER_DEFINED
        for token in tokenizer["added_tokens"]
    }
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(family.pre_tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, TokenType.NORMAL) for token in tokens])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
