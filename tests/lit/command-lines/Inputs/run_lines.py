"""Runs each line of accepted.txt and refused.tsv in a fresh copy of files/, through xvcc-env.

nvcc 13.0 accepts the former and refuses the latter, with a message that holds the first column.
Each accepted line runs on one of the targets in turn, or with --every-target on all of them.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent


def run(line: str, target: str) -> tuple[int, str, set[Path]]:
    """The status, the messages and the files made."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(HERE / "files", Path(scratch) / "files"))
        before = set(folder.rglob("*"))
        # For NVIDIA, the line's own -arch and -gencode choose the target.
        setup = 'nvcc() { xvcc "$@"; }' if target == "nvidia" else f". xvcc-env {target}"
        command = ["bash", "-c", f"{setup} && {line}"]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        return result.returncode, result.stderr, set(folder.rglob("*")) - before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="+")
    parser.add_argument("--every-target", action="store_true")
    arguments = parser.parse_args()

    failures = []
    for number, line in enumerate((HERE / "accepted.txt").read_text().splitlines()):
        is_nvidias = re.search(r"-(ptx|cubin|fatbin) ", line)
        targets = [name for name in arguments.targets if name == "nvidia" or not is_nvidias]
        if targets and not arguments.every_target:
            targets = [targets[number % len(targets)]]
        for target in targets:
            status, messages, made = run(line, target)
            if status != 0 or not (made or "--version" in line):
                failures.append(f"{target}: {line}\n{messages}")
    for row in (HERE / "refused.tsv").read_text().splitlines():
        word, line = row.split("\t")
        for target in arguments.targets:
            status, messages, made = run(line, target)
            if status != 1 or word not in messages or made:
                failures.append(f"{target}: not refused with '{word}': {line}\n{messages}")
    print("\n".join(failures))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
