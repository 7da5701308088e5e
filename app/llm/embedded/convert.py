"""Write a SmolLM2 checkpoint as an 8-bit GGUF file, the format that llama.cpp reads.

Only numpy is needed, and only one tensor is in memory at a time.
"""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from app.errors import UserError

Q8_0 = gguf.GGMLQuantizationType.Q8_0
STORED_TYPES = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}


def write_gguf(checkpoint: Path, target: Path, on_progress: Callable[[int, int], None]) -> None:
    """Convert the `checkpoint` folder. `target` appears whole or not at all."""
    config = _read_json(checkpoint / "config.json")
    tokenizer = _read_json(checkpoint / "tokenizer.json")
    _require_smollm(checkpoint, config, tokenizer)
    tensors = list(_stored_tensors(checkpoint / "model.safetensors"))
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])

    partial = target.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, "llama")
    try:
        _describe_model(writer, config)
        _describe_tokenizer(writer, config, tokenizer)
        writer.add_chat_template(_read_json(checkpoint / "tokenizer_config.json")["chat_template"])
        for name, stored in tensors:
            gguf_name = names.get_name(name, try_suffixes=(".weight",)) or name
            if stored.ndim == 1:
                writer.add_tensor_info(gguf_name, stored.shape, np.dtype("f4"), stored.size * 4)
            else:
                rows, width = gguf.quant_shape_to_byte_shape(stored.shape, Q8_0)
                writer.add_tensor_info(gguf_name, (rows, width), np.dtype("u1"), rows * width, Q8_0)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for done, (name, stored) in enumerate(tensors, start=1):
            writer.write_tensor_data(_converted(name, stored, config))
            on_progress(done, len(tensors))
        writer.close()
        partial.replace(target)
    finally:
        writer.close()
        partial.unlink(missing_ok=True)


def _read_json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_text(encoding="utf-8")))


def _require_smollm(checkpoint: Path, config: dict[str, Any], tokenizer: dict[str, Any]) -> None:
    # Another Llama would convert without complaint, and then tokenize wrongly.
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    same_tokenizer = [step["type"] for step in steps] == ["Digits", "ByteLevel"]
    if config.get("model_type") != "llama" or config.get("rope_scaling") or not same_tokenizer:
        raise UserError(
            f"{checkpoint} is not a SmolLM2 model. Only those can be read from safetensors; "
            "for any other model, name a .gguf file."
        )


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


def _converted(name: str, stored: NDArray[Any], config: dict[str, Any]) -> NDArray[Any]:
    if stored.dtype == np.uint16:  # BF16 is the upper half of a float32.
        values = (np.asarray(stored, np.uint32) << 16).view(np.float32)
    else:
        values = np.asarray(stored, np.float32)
    if values.ndim == 1:
        return values
    if name.endswith(("q_proj.weight", "k_proj.weight")):
        # llama.cpp rotates neighbouring pairs; the checkpoint pairs each head's two halves.
        heads = config["num_attention_heads" if "q_proj" in name else "num_key_value_heads"]
        values = values.reshape(heads, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
    return gguf.quantize(values, Q8_0)


def _describe_model(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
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
    writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any]
) -> None:
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.__getitem__)
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
