"""Where the safety flag's encoder comes from: Hugging Face, or a folder."""

from pathlib import Path

from app.errors import UserError
from app.text.hub import HubModel

MODEL = HubModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "the safety flag's encoder",
)
FILES = ("model.safetensors", "tokenizer.json")


def is_at_hand(folder: Path | None) -> bool:
    return all((folder / name).is_file() if folder else MODEL.cached(name) for name in FILES)


def encoder_files(folder: Path | None) -> list[Path]:
    """With no folder, they are fetched if need be."""
    if folder is None:
        return [MODEL.fetched(name) for name in FILES]
    if not is_at_hand(folder):
        raise UserError(
            f"STRATL_SAFETY_ENCODER names {folder}, which must hold {' and '.join(FILES)} from "
            f"{MODEL.repository}."
        )
    return [folder / name for name in FILES]
