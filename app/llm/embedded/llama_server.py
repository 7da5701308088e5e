"""The embedded model's own process: llama.cpp's server, on loopback, behind a key.

It reads one line of settings, prints its address, and runs until its standard input closes. So
it ends with its parent, however that ends.
"""

import json
import os
import sys


def main() -> None:
    options = json.loads(sys.stdin.readline())
    try:
        import xllamacpp
    except ImportError as error:
        print(f"ImportError: {error}", flush=True)
        return
    if hasattr(os, "nice"):
        os.nice(5)  # Pages stay quick while the model has every core.
    params = xllamacpp.CommonParams()
    params.model.path = options["path"]
    params.model_alias = {options["name"]}
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [options["key"]]
    params.ui = False
    params.verbosity = 0
    params.n_parallel = options["slots"]
    # One pool for all slots, or each would get only its share of the context.
    params.kv_unified = True
    params.n_ctx = 8192
    params.cache_ram_mib = 0
    # Last turn's steering drops out of the prompt. This keeps what came after it cached.
    params.n_cache_reuse = 8
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = min(cores or 1, 8)
    server = xllamacpp.Server(params)
    print(server.listening_address, flush=True)
    sys.stdin.read()
    os._exit(0)  # The server has no way to stop, and would hold up a normal exit.


if __name__ == "__main__":
    main()
