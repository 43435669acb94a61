"""Measures what -ffp-nvidia-bits costs bench/kernels on the CPU and on an emulated AMD card.

The CPU's figures are times, and the card's are counts of instructions. The target: on the CPU the
math-bound kernels take at most twice as long, in the geometric mean. The status is 1 if they don't.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from statistics import geometric_mean

from project import ROOT, add_build_option, launcher_for, tables

SOURCES = sorted((ROOT / "bench/kernels").glob("*.cu"))
MODES = ("", "-use_fast_math")
WORST_RATIO = 2


def build(options: argparse.Namespace, folder: Path, flags: list[str]) -> Path:
    program = folder / "".join(flags)
    command = [options.build / "bin/xvcc", "-O3", *flags, *SOURCES, "-o", program]
    subprocess.run(command, check=True)
    return program


def times(program: Path, shrink: int) -> dict[str, float]:
    """The math-bound kernels' shortest times, which other work disturbs least."""
    lines = subprocess.check_output([program, str(shrink)], text=True).splitlines()[1:]
    return {row[0]: float(row[3]) for row in map(str.split, lines) if row[1] == "math"}


def instructions(options: argparse.Namespace, program: Path) -> dict[str, float]:
    """Of the first launch of each workload, in the order in which the program prints them."""
    log = program.with_suffix(".json")
    emulator, card = launcher_for(options.build, options.target)
    command = [emulator, f"--statistics={log}", card, str(program), str(options.shrink)]
    rows = [line.split() for line in subprocess.check_output(command, text=True).splitlines()[1:]]
    counts: dict[str, float] = {}
    for launch in map(json.loads, log.read_text().splitlines()):
        if not launch["kernel"].startswith("__"):
            counts.setdefault(launch["kernel"], launch["instructions"] - launch["waits"])
    return {row[0]: n for row, n in zip(rows, counts.values(), strict=True) if row[1] == "math"}


def ratios(options: argparse.Namespace, folder: Path, mode: str) -> dict[str, float]:
    flags = [f"--offload-arch={options.target}", *mode.split()]
    flags += [f"-march={options.march}"] if options.target == "cpu" else []
    programs = [build(options, folder, each) for each in (flags, [*flags, "-ffp-nvidia-bits"])]
    if options.target != "cpu":
        rounds = [[instructions(options, program) for program in programs]]
    else:
        rounds = [[times(each, options.shrink) for each in programs] for _ in range(options.rounds)]
    return {
        kernel: min(each[1][kernel] for each in rounds) / min(each[0][kernel] for each in rounds)
        for kernel in rounds[0][0]
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", choices=["cpu", *tables.DEFAULT_CARDS], default="cpu")
    parser.add_argument("--shrink", type=int, help="divides the GPU's sizes (default: 16, or 1024)")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each program, in turns")
    parser.add_argument("--march", default="native", help="the processor")
    add_build_option(parser)
    options = parser.parse_args()
    options.shrink = options.shrink or (16 if options.target == "cpu" else 1024)
    with tempfile.TemporaryDirectory() as folder:
        columns = [ratios(options, Path(folder), mode) for mode in MODES]
    print("| kernel | default | `-use_fast_math` |\n|---|---:|---:|")
    for kernel in columns[0]:
        print(f"| {kernel} |", *(f"{column[kernel]:.2f} |" for column in columns))
    means = [geometric_mean(column.values()) for column in columns]
    print("| **geometric mean** |", *(f"**{mean:.2f}** |" for mean in means))
    return 1 if options.target == "cpu" and max(means) > WORST_RATIO else 0
