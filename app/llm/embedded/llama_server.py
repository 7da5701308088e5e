"""The embedded model's own process: it fetches the model, then serves it with llama.cpp.

It reads one line of settings, and prints a line of JSON at each step. It runs until its standard
input closes, so it ends with its parent, however that ends.
"""

import json
import os
import sys
import threading
import time
from pathlib import Path

from app.errors import UserError
from app.llm.embedded.weights import fetch_weights
from app.llm.readiness import Stage
from app.loop import wait_for_the_parent_to_end


def main() -> None:
    options = json.loads(sys.stdin.readline())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)  # Pages stay quick while the model has every core.
    try:
        _serve(options["model"], options["key"])
    except UserError as error:
        _tell(stage=Stage.FAILED, cause=str(error))
        os._exit(1)


def _end_with_parent() -> None:
    wait_for_the_parent_to_end()
    os._exit(0)  # The server has no way to stop, and would hold up a normal exit.


def _tell(**facts: str | int) -> None:
    print(json.dumps(facts), flush=True)


def _serve(model: str, key: str) -> None:
    try:
        import xllamacpp  # Before a long download that would be of no use.
    except ImportError as error:
        raise UserError(
            f"The embedded model cannot run here: {error}\nOn Linux it needs OpenMP (the package "
            "libgomp1, or libgomp). Install that, or set OPENAI_API_KEY to use a provider."
        ) from None
    weights = fetch_weights(model, lambda stage, n, of: _tell(stage=stage, done=n, total=of))
    # llama.cpp may end the process with no word, so what to say then is told first.
    _tell(stage=Stage.LOADING, cause=_not_loaded(weights))
    params = xllamacpp.CommonParams()
    params.model.path = str(weights)
    params.model_alias = {weights.stem}
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [key]
    params.ui = False
    params.verbosity = 0
    params.n_ctx = 8192
    # One slot. At each call, what it has read is swapped for the best match of those in memory.
    params.n_parallel = 1
    params.slot_prompt_similarity = 0
    params.cache_ram_mib = 768
    # Reading ahead can give way to a student only between batches.
    params.n_batch = params.n_ubatch = 32
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = min(cores or 1, 8)
    server = xllamacpp.Server(params)
    _tell(stage=Stage.READY, address=server.listening_address)
    while True:
        time.sleep(3600)


def _not_loaded(weights: Path) -> str:
    return (
        f"The embedded model did not load from {weights}. Check that it is a whole GGUF chat "
        "model, and that there is enough free memory for it."
    )


if __name__ == "__main__":
    main()
