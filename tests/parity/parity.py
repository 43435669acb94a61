#!/usr/bin/python3
"""Checks on an NVIDIA GPU that xvcc gives nvcc's bits.

It builds xvcc's side into FOLDER, with a run.sh that builds nvcc's side and compares. With --bundle
it stops there, so that run.sh can run on a machine without clang.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from random_kernels import kernels

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
KERNELS_PER_FILE = 125
# Each set of flags, and whether every kernel must agree under it.
INTRINSIC_FLAGS = {
    "-use_fast_math": True,
    "-use_fast_math -ftz=false": True,
    "-prec-div=false -prec-sqrt=false --mathlib=vendor": True,
    "-prec-div=false -prec-sqrt=false -ftz=true --mathlib=vendor": True,
}
LIBRARY_FLAGS = {
    "--mathlib=vendor -fmad=false -use_fast_math": True,
    "--mathlib=vendor": False,
}
RANDOM_FLAGS = {
    "--mathlib=vendor -fmad=false": True,
    "--mathlib=vendor -fmad=false -use_fast_math": True,
    "--mathlib=vendor": False,
    "--mathlib=vendor -use_fast_math": False,
}


def library_kernels() -> str:
    """A kernel for each accurate function of one or two numbers. A double gives both its words."""
    rows = (ROOT / "mathlib/functions.def").read_text()
    pattern = r"FUNCTION\((\w+), (float|double), \(\2(, \2)?\), Accurate"
    text = '#include "kernel.cuh"\n'
    for name, real, second in re.findall(pattern, rows):
        call = f"{name}(({real})x{f', ({real})y' if second else ''})"
        text += f"KERNEL(binary_{name}, {real} r = {call}; first = r; second = r - first)\n"
    return text


def write_sources(folder: Path, count: int) -> list[str]:
    for name in ["compare.cu", "intrinsics.cu", "kernel.cuh"]:
        shutil.copy(HERE / name, folder)
    (folder / "library.cu").write_text(library_kernels())
    names = []
    for first in range(0, count, KERNELS_PER_FILE):
        names.append(f"random_{first}.cu")
        (folder / names[-1]).write_text(kernels(range(first, min(count, first + KERNELS_PER_FILE))))
    return names


def build(folder: Path, xvcc: Path, arch: str, count: int) -> None:
    random_sources = write_sources(folder, count)
    cases = [(["intrinsics.cu"], *case) for case in INTRINSIC_FLAGS.items()]
    cases += [(["library.cu"], *case) for case in LIBRARY_FLAGS.items()]
    cases += [(random_sources, *case) for case in RANDOM_FLAGS.items()]
    ours, theirs, comparisons = [], [], []
    for index, (sources, flags, must_agree) in enumerate(cases):
        cubins = []
        for source in sources:
            common = [f"-arch={arch}", "-w", "-cubin", source, *flags.split()]
            pair = [f"{source}.{index}.nvcc", f"{source}.{index}.xvcc"]
            theirs.append(["nvcc", *(w for w in common if "mathlib" not in w), "-o", pair[0]])
            ours.append([str(xvcc), *common, "-o", pair[1]])
            cubins += pair
        comparison = shlex.join(["./compare", f"{sources[0]} {flags}", *cubins])
        comparisons.append(comparison + (" || status=1" if must_agree else " || [ $? = 1 ]"))
    theirs.append(["nvcc", f"-arch={arch}", "-std=c++20", "compare.cu", "-o", "compare"])
    (folder / "nvcc-commands").write_text("".join(shlex.join(c) + "\n" for c in reversed(theirs)))
    script = ['set -e; cd "$(dirname "$0")"; status=0']
    script += ['xargs -P "$(nproc)" -L 1 env < nvcc-commands', *comparisons, "exit $status"]
    (folder / "run.sh").write_text("\n".join(script) + "\n")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda command: subprocess.run(command, cwd=folder, check=True), ours))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--xvcc", type=Path, default=ROOT / "build/bin/xvcc")
    parser.add_argument("--arch", default="native")
    parser.add_argument("--kernels", type=int, default=1000, help="how many random kernels")
    parser.add_argument("--bundle", action="store_true", help="build, but don't run")
    options = parser.parse_args()
    if not options.bundle and (status := subprocess.call([ROOT / "scripts/require-nvidia"])):
        return status
    options.folder.mkdir(parents=True, exist_ok=True)
    build(options.folder, options.xvcc.resolve(), options.arch, options.kernels)
    return 0 if options.bundle else subprocess.run(["bash", options.folder / "run.sh"]).returncode


if __name__ == "__main__":
    sys.exit(main())
