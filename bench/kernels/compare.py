#!/usr/bin/python3
"""Times the whole-kernel benchmarks on an NVIDIA GPU, built by xvcc and by nvcc with equal flags.

With --pack it only builds xvcc's side into FOLDER. On a machine with a GPU and nvcc but no clang,
FOLDER/compare.py --packed FOLDER then does the rest.
"""

import argparse
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
FLAG_SETS: dict[str, list[str]] = {"default": [], "fast": ["-use_fast_math"]}
LAUNCHES = 20


class Timing(NamedTuple):
    bound: str
    median: float
    shortest: float
    longest: float
    error: float

    def __str__(self) -> str:
        return f"{self.median:.4f} ± {(self.longest - self.shortest) / 2:.4f}"


def build(compiler: str, folder: Path, arch: str, flag_set: str) -> None:
    """One unit holds all workloads, so that the headers are parsed once."""
    program = f"{Path(compiler).name}-{flag_set}"
    flags = ["-O2", f"-arch={arch}", "-cudart", "shared", *FLAG_SETS[flag_set]]
    subprocess.run([compiler, *flags, "all.cu", "-o", program], cwd=folder, check=True)


def build_all(compiler: str, folder: Path, arch: str) -> None:
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda flag_set: build(compiler, folder, arch, flag_set), FLAG_SETS))


def pack(folder: Path, arch: str) -> None:
    shutil.copytree(HERE, folder, dirs_exist_ok=True)
    sources = sorted(HERE.glob("*.cu"))
    (folder / "all.cu").write_text("".join(f'#include "{source.name}"\n' for source in sources))
    build_all(str(HERE.parents[1] / "build/bin/xvcc"), folder, arch)


def measure(program: Path) -> tuple[str, dict[str, Timing]]:
    command = [str(program), "1", "0", str(LAUNCHES)]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    device, *rows = output.splitlines()
    return device, {
        name: Timing(bound, *map(float, figures)) for name, bound, *figures in map(str.split, rows)
    }


def report(folder: Path, flag_set: str) -> None:
    device, theirs = measure(folder / f"nvcc-{flag_set}")
    _, ours = measure(folder / f"xvcc-{flag_set}")
    print(f"\n{' '.join(FLAG_SETS[flag_set]) or 'Default flags'}, on {device}:\n")
    print("| kernel | math-bound | nvcc, ms | xvcc, ms | speed | nvcc's error | xvcc's error |")
    print("|---|---|---|---|---|---|---|")
    speeds = {name: theirs[name].median / ours[name].median for name in ours}
    for name, timing in ours.items():
        print(
            f"| {name} | {'yes' if timing.bound == 'math' else ''} | {theirs[name]} | {timing} "
            f"| {speeds[name]:.2f}× | {theirs[name].error:.1e} | {timing.error:.1e} |"
        )
    mean = geometric_mean(speed for name, speed in speeds.items() if ours[name].bound == "math")
    print(f"\nGeometric mean of the math-bound kernels: {mean:.2f}×.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to build")
    parser.add_argument("--arch", default="sm_90")
    step = parser.add_mutually_exclusive_group()
    step.add_argument("--pack", action="store_true")
    step.add_argument("--packed", action="store_true")
    options = parser.parse_args()
    folder = options.folder.resolve()
    if not options.packed:
        pack(folder, options.arch)
    if not options.pack:
        build_all("nvcc", folder, options.arch)
        for flag_set in FLAG_SETS:
            report(folder, flag_set)


if __name__ == "__main__":
    main()
