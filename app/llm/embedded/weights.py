"""Find the embedded model's GGUF file, fetching and converting it the first time."""

import hashlib
import re
import sys
from pathlib import Path

import huggingface_hub as hub
import platformdirs
from filelock import FileLock
from rich.console import Console
from rich.progress import Progress

from app.errors import UserError
from app.settings import require_certificates

_CHECKPOINT_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
# So that one name is one model, whatever its makers upload later.
REVISIONS = {
    "huggingfacetb/smollm2-135m-instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "huggingfacetb/smollm2-360m-instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
    "huggingfacetb/smollm2-1.7b-instruct": "31b70e2e869a7173562077fd711b654946d38674",
}
_ON_THE_HUB = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(?:/(?P<file>.+\.gguf))?")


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
        if missing := [name for name in _CHECKPOINT_FILES if not (path / name).is_file()]:
            raise UserError(f"{path} holds no .gguf file, and no {missing[0]} to convert.")
    elif file := (on_the_hub := _hub_name(model))["file"]:
        cached = hub.try_to_load_from_cache(on_the_hub["repository"], file)
        return Path(cached) if isinstance(cached, str) else None
    converted = _converted_path(model)
    return converted if converted.is_file() else None


def fetch_weights(model: str) -> Path:
    """The file for `model`: a .gguf file, a folder, `owner/name` or `owner/name/file.gguf`."""
    if ready := ready_weights(model):
        return ready
    source = Path(model).expanduser()
    if not source.is_dir():
        source = _download(model)
    if source.is_file():
        return source
    try:
        return _convert(source, _converted_path(model))
    except (OSError, ValueError, LookupError) as error:
        raise UserError(
            f"Could not convert the model in {source}: {error!r}\n"
            "Check that its files are whole, and that the disk has room."
        ) from None


def _convert(checkpoint: Path, target: Path) -> Path:
    from app.llm.embedded.convert import write_gguf

    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")), Progress(console=Console(stderr=True)) as bar:
        if not target.is_file():
            task = bar.add_task("Converting the model")
            write_gguf(checkpoint, target, lambda n, of: bar.update(task, completed=n, total=of))
    return target


def _hub_name(model: str) -> re.Match[str]:
    if on_the_hub := _ON_THE_HUB.fullmatch(model):
        return on_the_hub
    raise UserError(
        f"STRATL_MODEL is {model!r}, but no provider is set, and that is not a file, a folder or a "
        "Hugging Face name (owner/name). Set OPENAI_API_KEY, or unset STRATL_MODEL."
    )


def _download(model: str) -> Path:
    repository, file = _hub_name(model).group("repository", "file")
    revision = None if file else REVISIONS.get(repository.lower())
    require_certificates()
    print(f"Fetching {model} from Hugging Face. This happens once.", file=sys.stderr)
    try:
        # One at a time, so that the progress bar counts bytes.
        paths = [
            Path(hub.hf_hub_download(repository, name, revision=revision))
            for name in ([file] if file else _CHECKPOINT_FILES)
        ]
    except Exception as error:  # The hub's client, its transports and the disk share no base.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise UserError(
            f"Could not fetch {model}: {cause}\nCheck the network (HTTPS_PROXY, SSL_CERT_FILE) "
            "and the name (a GGUF model is owner/name/file.gguf), set STRATL_MODEL to a model on "
            "this machine, or set OPENAI_API_KEY to use a provider."
        ) from None
    return paths[0] if file else paths[0].parent


def _converted_path(model: str) -> Path:
    folder = Path(model).expanduser()
    origin = model
    if folder.is_dir():
        origin = f"{folder.resolve()} {(folder / 'model.safetensors').stat().st_mtime_ns}"
    digest = hashlib.sha256(origin.encode()).hexdigest()[:8]
    name = f"{folder.absolute().name}-{digest}-Q8_0.gguf"
    return platformdirs.user_cache_path("stratl") / "models" / name
