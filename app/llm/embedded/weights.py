"""Find the embedded model's GGUF file, fetching and converting it the first time."""

import hashlib
import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import platformdirs
from filelock import FileLock

from app.errors import UserError
from app.llm.embedded.download import download
from app.llm.embedded.known import TOKENIZER_FILES, checkpoint_of
from app.llm.readiness import Stage
from app.text.hub import in_hub_cache

_ON_THE_HUB = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(?:/(?P<file>.+\.gguf))?")
# The checkpoint, and the converted file beside it.
_ROOM_TO_CONVERT = {"Q4_0": 1.35, "Q8_0": 1.6}

# The stage, how much of it is done, and of how much.
OnProgress = Callable[[Stage, int, int], None]


def ready_weights(model: str) -> Path | None:
    """The file for `model`, if there is nothing left to fetch or convert. Uses no network."""
    path = Path(model).expanduser()
    if path.is_file():
        return path
    if path.is_dir():
        files = sorted(path.glob("*.gguf"))
        if len(files) > 1:
            raise UserError(f"{path} holds several .gguf files. Name one in STRATL_MODEL.")
        if files:
            return files[0]
        for name in (*TOKENIZER_FILES, "model*.safetensors"):
            if not any(path.glob(name)):
                raise UserError(f"{path} holds no .gguf file, and no {name} to convert.")
    else:
        repository, file = _hub_name(model).group("repository", "file")
        if file and (cached := in_hub_cache(repository, file)):
            return cached
    kept = _kept_path(model)
    return kept if kept.is_file() else None


def fetch_weights(model: str, on_progress: OnProgress = lambda *_: None) -> Path:
    """The file for `model`: a .gguf file, a folder, `owner/name` or `owner/name/file.gguf`."""
    if ready := ready_weights(model):
        return ready
    target = _kept_path(model)
    downloads = target.with_suffix(".download")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if not target.is_file():
                _make(model, target, downloads, on_progress)
            shutil.rmtree(downloads, ignore_errors=True)
    except (OSError, ValueError, LookupError) as error:
        raise UserError(
            f"Could not convert {model}: {error!r}\n"
            f"Check that its files are whole, and that {target.parent} has room."
        ) from None
    return target


def _make(model: str, target: Path, downloads: Path, on_progress: OnProgress) -> None:
    from app.llm.embedded.convert import write_gguf

    source, checkpoint = Path(model).expanduser(), checkpoint_of(model)
    if not source.is_dir():
        repository, file = _hub_name(model).group("repository", "file")
        fetching = partial(on_progress, Stage.FETCHING)
        if file:
            download(repository, [file], None, downloads, fetching)
            (downloads / Path(file).name).replace(target)
            return
        names = (*TOKENIZER_FILES, *checkpoint.weights)
        cached = [in_hub_cache(repository, name, checkpoint.revision) for name in names]
        if cached[0] and all(cached):  # Another program's, so it stays.
            source = cached[0].parent
        else:
            source, room = downloads, _ROOM_TO_CONVERT[checkpoint.quantisation]
            download(repository, names, checkpoint.revision, downloads, fetching, room=room)
    write_gguf(source, target, checkpoint.quantisation, partial(on_progress, Stage.CONVERTING))


def _hub_name(model: str) -> re.Match[str]:
    if on_the_hub := _ON_THE_HUB.fullmatch(model):
        return on_the_hub
    raise UserError(
        f"STRATL_MODEL is {model!r}, but no provider is set, and that is not a file, a folder or a "
        "Hugging Face name (owner/name). Set OPENAI_API_KEY, or unset STRATL_MODEL."
    )


def _kept_path(model: str) -> Path:
    folder, origin = Path(model).expanduser(), model
    if folder.is_dir():
        changed = max(file.stat().st_mtime_ns for file in folder.glob("model*.safetensors"))
        origin = f"{folder.resolve()} {changed}"
    digest = hashlib.sha256(origin.encode()).hexdigest()[:8]
    name = f"{folder.absolute().name}-{digest}-{checkpoint_of(model).quantisation}"
    if model.endswith(".gguf"):
        name = f"{folder.stem}-{digest}"
    return platformdirs.user_cache_path("stratl") / "models" / f"{name}.gguf"
