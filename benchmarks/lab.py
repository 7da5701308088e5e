"""How long `stratl simulate` takes against the benchmark's model server, beside the ideal time.

The ideal time is the calls' scripted time over the concurrency, or the longest conversation's if
that is more. The target is 1.15 times that. Starting and reporting take a fixed time, so a very
short run misses it.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from app.lab.bench.model import MODEL, model_process, script
from app.lab.harness.server import STRATL
from app.lab.runs.folder import RunFolder
from app.study.waits import ASSESSMENT, FIRST_TOKEN_MS, TOKENS_A_SECOND


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversations", default="12", help="for each of the paper's 8 cells")
    parser.add_argument("--turns", default="12")
    parser.add_argument("--concurrency", type=int, default=32)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch, model_process() as (_, model_url):
        settings = {"STRATL_DATA_DIR": scratch, "STRATL_MODEL": MODEL}
        settings |= {"OPENAI_BASE_URL": model_url, "OPENAI_API_KEY": "none"}
        command = [*STRATL, "simulate", "--json", "--yes"]
        command += [f"--{key}={value}" for key, value in vars(options).items()]
        began = time.perf_counter()
        printed = subprocess.check_output(command, cwd=scratch, env=os.environ | settings)
        seconds = time.perf_counter() - began
        chains = _scripted_seconds(RunFolder(Path(json.loads(printed)["out"])))

    # No schedule beats every place being always full, or one conversation's calls in a row.
    ideal = max(sum(map(sum, chains)) / options.concurrency, *map(sum, chains))
    print(f"{len(chains)} conversations, {sum(map(len, chains)):,} calls")
    print(f"ideal {ideal:.1f} s, whole command {seconds:.1f} s: {seconds / ideal:.3f} times")


def _scripted_seconds(folder: RunFolder) -> list[list[float]]:
    """Each conversation's calls, by the script's pace and not by any clock."""
    chains = defaultdict(list)
    for it in folder.calls:
        tokens = len(script().reply.split()) if it.call.sent["stream"] else ASSESSMENT
        chains[it.item].append(FIRST_TOKEN_MS / 1000 + (tokens - 1) / TOKENS_A_SECOND)
    return [*chains.values()]


if __name__ == "__main__":
    main()
