"""Checks that -ffp-nvidia-bits gives an NVIDIA GPU's bits on other targets.

Each side is a target and flags, such as "cpu -ffp-nvidia-bits"; "nvcc" is nvcc's build for this
GPU. The first side is the reference, unless --reference names a file that --record wrote.
"""

import argparse
import os
import re
import shlex
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mathtools.catalog import read_table, write_table
from project import ROOT, Failure, add_build_option, launcher_for, require_nvidia_gpu
from suites import SUITES, Program

FORMAT = "kernel checksums 1"
INCLUDES = [f"-I{ROOT / 'tests' / folder}" for folder in ("parity", "nvidia-bits")]
# By set, which is a suite with its flags, and then by name.
Checksums = dict[str, dict[str, str]]


def checksums_of(program: Program, side: str, mode: str, build: Path) -> dict[str, str]:
    target, *flags = shlex.split(side)
    compiler = [str(build / "bin/xvcc"), f"--offload-arch={target}"]
    if target in ("native", "nvcc"):
        require_nvidia_gpu()
        compiler = ["nvcc" if target == "nvcc" else compiler[0], "-arch=native"]
    launcher = launcher_for(build, target)
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "kernels.cu"), Path(folder, "kernels")
        source.write_text(program.text)
        command = [*compiler, *flags, *mode.split(), "-std=c++20", "-w", *INCLUDES]
        subprocess.run([*command, *(program.words or [source]), "-o", output], check=True)
        printed = subprocess.check_output([*launcher, output, *program.arguments], text=True)
    found = re.findall(r"^(\w+_\w+) ([0-9a-f]+)$", printed, re.MULTILINE)
    if not found:
        raise Failure(f"a program for '{side}' printed no checksum")
    return {program.label + name: checksum for name, checksum in found}


def measure(side: str, options: argparse.Namespace) -> Checksums:
    jobs = [
        (f"{name} {mode}".strip(), mode, program)
        for name in options.suite or SUITES
        for mode in SUITES[name].modes
        for program in SUITES[name].programs(options.kernels, options.threads)
    ]
    sets: Checksums = {}
    with ThreadPoolExecutor(options.jobs) as pool:
        results = pool.map(lambda job: checksums_of(job[2], side, job[1], options.build), jobs)
        for (name, *_), result in zip(jobs, results, strict=True):
            sets.setdefault(name, {}).update(result)
    return sets


def agrees(side: str, sets: Checksums, reference: Checksums, floor: float) -> bool:
    is_enough = True
    for name, checksums in sets.items():
        if missing := checksums.keys() - reference.get(name, {}).keys():
            raise Failure(f"the reference lacks {min(missing)} of '{name}'")
        differing = [each for each in checksums if checksums[each] != reference[name][each]]
        equal = len(checksums) - len(differing)
        print(f"{side}: {name}: {equal} of {len(checksums)} have the reference's bits")
        if differing:
            print("  these differ:", *differing)
        is_enough &= equal >= floor * len(checksums)
    return is_enough


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("sides", nargs="+", metavar="SIDE")
    add("--suite", action="append", choices=SUITES, help="repeatable (default: all)")
    add("--kernels", type=int, default=5000, help="how many random kernels")
    add("--threads", type=int, default=16384, help="inputs of each kernel; a multiple of 256")
    add("--floor", type=float, default=1, help="the share of each set that must agree")
    add("--record", type=Path, metavar="FILE", help="write the first side's checksums there")
    add("--reference", type=Path, metavar="FILE", help="recorded with the same --threads")
    add("-j", "--jobs", type=int, default=os.cpu_count())
    add_build_option(parser)
    options = parser.parse_args()
    if len(options.sides) == 1 and not options.reference and not options.record:
        parser.error("one side needs --reference or --record")

    reference: Checksums = {}
    if options.reference:
        for name, kernel, checksum in read_table(options.reference, FORMAT):
            reference.setdefault(name, {})[kernel] = checksum
    else:
        reference = measure(options.sides.pop(0), options)
    if options.record:
        rows = [[name, *item] for name, each in reference.items() for item in each.items()]
        write_table(options.record, FORMAT, rows)
    verdicts = [
        agrees(side, measure(side, options), reference, options.floor) for side in options.sides
    ]
    return 0 if all(verdicts) else 1
