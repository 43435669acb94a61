#!/usr/bin/python3
"""Times CUDA kernels on the CPU beside plain OpenMP loops that do the same work."""

import argparse
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
CLANG = Path("/usr/lib/llvm-22/bin/clang++")
WITH_BARRIERS = {"reduction", "tiled_product", "tiled_potentials", "warp_softmax"}
# The twin sums ten million floats one after the other, which loses about this much.
TOLERANCES = {"reduction": 5e-2}


def build(xvcc: Path, folder: Path, processor: str) -> None:
    kernels = [str(xvcc), "--offload-arch=cpu", "-O3", str(HERE / "kernels.cu")]
    twins = [str(CLANG), "-O3", f"-march={processor}", "-fopenmp", str(HERE / "twins.cpp")]
    subprocess.run([*kernels, "-o", str(folder / "kernels")], check=True)
    subprocess.run([*twins, "-o", str(folder / "twins")], check=True)


def run(program: Path) -> dict[str, tuple[float, float]]:
    """The time and the sum of the results of each problem."""
    output = subprocess.run([program], check=True, stdout=subprocess.PIPE, text=True).stdout
    rows = [line.split() for line in output.splitlines()]
    return {name: (float(time), float(total)) for name, time, total in rows}


def report(folder: Path) -> int:
    kernels, twins = run(folder / "kernels"), run(folder / "twins")
    ratios: dict[bool, list[float]] = {False: [], True: []}
    status = 0
    print(f"{'':18}{'xvcc ms':>10}{'OpenMP ms':>11}{'ratio':>8}")
    for name, (time, total) in kernels.items():
        twin_time, twin_total = twins[name]
        ratios[name in WITH_BARRIERS].append(time / twin_time)
        print(f"{name:18}{time:10.2f}{twin_time:11.2f}{time / twin_time:8.2f}")
        if not math.isclose(total, twin_total, rel_tol=TOLERANCES.get(name, 1e-4)):
            print(f"{name}: the results sum to {total} and {twin_total}", file=sys.stderr)
            status = 1
    for has_barriers, group in ratios.items():
        kind = "with" if has_barriers else "without"
        print(f"geometric mean {kind} barriers: {statistics.geometric_mean(group):.2f}")
    return status


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xvcc", type=Path, default=HERE.parents[1] / "build/bin/xvcc")
    parser.add_argument("--march", default="native", help="the processor of the OpenMP twins")
    elsewhere = parser.add_mutually_exclusive_group()
    elsewhere.add_argument("--build-into", type=Path, help="only build, for another machine")
    elsewhere.add_argument("--run-from", type=Path, help="only run what --build-into made")
    arguments = parser.parse_args()
    if arguments.run_from:
        return report(arguments.run_from.resolve())
    if arguments.build_into:
        arguments.build_into.mkdir(parents=True, exist_ok=True)
        build(arguments.xvcc, arguments.build_into, arguments.march)
        return 0
    with tempfile.TemporaryDirectory() as folder:
        build(arguments.xvcc, Path(folder), arguments.march)
        return report(Path(folder))


if __name__ == "__main__":
    sys.exit(main())
