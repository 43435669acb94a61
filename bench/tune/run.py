#!/usr/bin/python3
"""Tunes kernels of bench/kernels, each for half of the error that -use_fast_math adds to it."""

import argparse
import re
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build/bin"
KERNELS = ROOT / "bench/kernels"
# The math-bound ones that compute in float, as the flag leaves doubles alone.
DEFAULT_KERNELS = ["monte_carlo", "option_pricing", "pair_force", "path_tracer", "sinc_filter"]
PRINTED_RESULTS = 4096
TIMINGS = " (math|other) "


def flag_error(sources: list[str], target: str, arguments: list[str]) -> float:
    """The largest difference that -use_fast_math makes to a printed result."""
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:

        def results(flags: list[str]) -> list[float]:
            program = f"{scratch}/{len(flags)}"
            build = [str(BIN / "xvcc"), f"--offload-arch={target}", *flags, *sources, "-o", program]
            subprocess.run(build, cwd=KERNELS, check=True)
            lines = subprocess.check_output([program, *arguments], text=True).splitlines()
            return [float(line) for line in lines[1:-1]]

        precise, fast = pool.map(results, [[], ["-use_fast_math"]])
    return max(abs(a - b) for a, b in zip(precise, fast, strict=True))


def tune(kernel: str, options: argparse.Namespace) -> str:
    """Prints the tuner's report, and returns a row of the table."""
    sources, arguments = [f"{kernel}.cu", "main.cu"], [str(options.shrink), str(PRINTED_RESULTS)]
    error = flag_error(sources, options.target, arguments)
    limit = f"{error / 2:.1e}"
    command = [str(BIN / "xvcc-tune"), "--target", options.target, "--absolute", limit]
    command += ["--ignore", TIMINGS, "-o", str(options.folder / f"{kernel}.patch")]
    start = time.monotonic()
    report = subprocess.run(
        [*command, *sources, "--", *arguments],
        cwd=KERNELS,
        stdout=subprocess.PIPE,
        text=True,
        check=False,
    ).stdout
    seconds = time.monotonic() - start
    print(f"{kernel}, with --absolute {limit}, in {seconds:.0f} s:\n{report}", flush=True)

    times = dict(re.findall(r"^(\S+) +(\S+) ms \(", report, re.MULTILINE))
    before, flag = times["unchanged"], times["-use_fast_math"]
    after = times.get("recommended", before)
    kept = re.search(r"^recommended.* error (\S+)", report, re.MULTILINE)
    share = (float(before) - float(after)) / (float(before) - float(flag))
    cells = [kernel, limit, before, flag, f"{error:.1e}", after, kept[1] if kept else "0"]
    return f"| {' | '.join(cells)} | {share:.0%} | {seconds:.0f} s |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=lambda text: Path(text).resolve(), help="for the patches")
    parser.add_argument("kernels", nargs="*", default=DEFAULT_KERNELS)
    parser.add_argument("--target", default="native")
    parser.add_argument("--shrink", type=int, default=1, help="divides the problem sizes")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    rows = [tune(kernel, options) for kernel in options.kernels]
    print(
        "| kernel | `--absolute` | unchanged, ms | with the flag, ms | its error "
        "| patched, ms | its error | of the flag's saving | tuning took |"
    )
    print("|---" * 9 + "|", *rows, sep="\n")


if __name__ == "__main__":
    main()
