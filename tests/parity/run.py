"""Checks on an NVIDIA GPU that xvcc gives nvcc's bits."""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cases import CASES, Case
from project import ROOT, add_build_option, require_nvidia_gpu
from random_kernels import kernels

HERE = Path(__file__).parent
KERNELS_PER_FILE = 125


def library_kernels() -> str:
    """A kernel for each accurate function of one or two numbers. A double gives both its words."""
    rows = (ROOT / "mathlib/functions.def").read_text()
    pattern = r"FUNCTION\((\w+), (float|double), \(\2(, \2)?\), Accurate"
    text = '#include "kernel.cuh"\n'
    for name, real, second in re.findall(pattern, rows):
        call = f"{name}(({real})x{f', ({real})y' if second else ''})"
        text += f"KERNEL(binary_{name}, {real} r = {call}; first = r; second = r - first)\n"
    return text


def write_sources(folder: Path, count: int) -> dict[str, list[str]]:
    for name in ["compare.cu", "inputs.cuh", "intrinsics.cu", "kernel.cuh"]:
        shutil.copy(HERE / name, folder)
    (folder / "library.cu").write_text(library_kernels())
    names = []
    for first in range(0, count, KERNELS_PER_FILE):
        names.append(f"random_{first}.cu")
        (folder / names[-1]).write_text(kernels(range(first, min(count, first + KERNELS_PER_FILE))))
    return {"intrinsics": ["intrinsics.cu"], "library": ["library.cu"], "random": names}


def build(folder: Path, xvcc: Path, arch: str, count: int) -> dict[Case, list[str]]:
    """Returns each case's cubins, in pairs of nvcc's and xvcc's."""
    sources = write_sources(folder, count)
    commands = [["nvcc", f"-arch={arch}", "-std=c++20", "compare.cu", "-o", "compare"]]
    cubins: dict[Case, list[str]] = {case: [] for case in CASES}
    for index, case in enumerate(CASES):
        for source in sources[case.kernels]:
            common = [f"-arch={arch}", "-w", "-cubin", source, *case.flags.split()]
            pair = [f"{source}.{index}.nvcc", f"{source}.{index}.xvcc"]
            commands.append(["nvcc", *(w for w in common if "mathlib" not in w), "-o", pair[0]])
            commands.append([str(xvcc), *common, "-o", pair[1]])
            cubins[case] += pair
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda command: subprocess.run(command, cwd=folder, check=True), commands))
    return cubins


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arch", default="native")
    parser.add_argument("--kernels", type=int, default=1000, help="how many random kernels")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the sources and cubins")
    add_build_option(parser)
    options = parser.parse_args()
    require_nvidia_gpu()
    status = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        built = build(folder, options.build / "bin/xvcc", options.arch, options.kernels)
        for case, cubins in built.items():
            command = ["./compare", f"{case.kernels} {case.flags}", *cubins]
            report = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True).stdout
            print(report, end="")
            if problem := case.problem_in(report):
                print(f"FAILED: {problem}")
                status = 1
    return status
