"""Print each package's line coverage, from SlipCover's JSON."""

import json
import sys
from collections import Counter
from pathlib import Path

if __name__ == "__main__":
    run, lines = Counter(), Counter()
    for name, file in json.loads(Path(sys.argv[1]).read_bytes())["files"].items():
        package = Path(name).parts[1] if len(Path(name).parts) > 2 else "app/*.py"
        for key in (package, "all"):
            run[key] += len(file["executed_lines"])
            lines[key] += len(file["executed_lines"]) + len(file["missing_lines"])
    print("Lines that ran in the tests' own processes. Those of child processes are not counted.")
    for key in sorted(lines, key=lambda key: (key == "all", key)):
        print(f"  {key:10} {run[key] / lines[key]:6.1%} of {lines[key]:6,}")
    print(f"The lines that did not run are in {sys.argv[1]}.")
