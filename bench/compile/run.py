"""Measures `xvcc -c` beside `nvcc -c`. It needs the CUDA toolkit, but no GPU.

The targets: no slower than nvcc, at most 1.5 times its peak memory, and ten times the kernels in
at most ten times the time. With --growth it measures xvcc alone, on each target, and ten times the
code of any shape may take 15 times the time. The status is 1 if a target is missed.
"""

import argparse
import contextlib
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

from growth import SHAPES, kernels
from project import ROOT, add_build_option

ONE_KERNEL = "__global__ void scale(float *x, float k) { x[threadIdx.x] *= k; }\n"
THRUST = """#include <thrust/device_vector.h>
#include <thrust/sort.h>
void order(thrust::device_vector<float> &v) { thrust::sort(v.begin(), v.end()); }
"""


def whole_benchmark() -> str:
    return "".join(f'#include "{path}"\n' for path in sorted(ROOT.glob("bench/kernels/*.cu")))


class Case(NamedTuple):
    text: str
    architectures: tuple[int, ...] = (90,)


CASES = {
    "one kernel": Case(ONE_KERNEL),
    "bench/kernels": Case(whole_benchmark()),
    "Thrust sort": Case(THRUST),
    "100 kernels": Case(kernels(100)),
    "1,000 kernels": Case(kernels(1000)),
    "100 kernels, three architectures": Case(kernels(100), (80, 90, 120)),
}
# The first compile with a set of flags finds nothing in xvcc's cache.
NVCC, FIRST, LATER = "nvcc", "xvcc, first compile", "xvcc, later compiles"
WAYS = NVCC, FIRST, LATER
WORST_GROWTH = 15


class Cost(NamedTuple):
    clock: float
    processor: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.clock:.2f} s ({self.processor:.2f} s), {self.megabytes:.0f} MB"


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def resident_megabytes(group: int) -> float:
    """Of a group of processes together. A page that several share counts for each."""
    pages = 0
    for process in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            if os.getpgid(int(process)) == group:
                pages += int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 2**20


def cost_of(command: list[str]) -> Cost:
    clock, processor, peak = time.perf_counter(), processor_seconds(), 0.0
    with subprocess.Popen(command, process_group=0) as process:
        while process.poll() is None:
            peak = max(peak, resident_megabytes(process.pid))
            time.sleep(0.004)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - clock, processor_seconds() - processor, peak)


def medians(costs: Sequence[Cost]) -> Cost:
    return Cost(
        median(cost.clock for cost in costs),
        median(cost.processor for cost in costs),
        median(cost.megabytes for cost in costs),
    )


def measure(case: Case, way: str, options: argparse.Namespace) -> Cost:
    command = ["nvcc"] if way == NVCC else [str(options.build / "bin/xvcc"), *options.flag]
    command += ["-O2", "-w", "-c"]
    if options.target and way != NVCC:
        command.append(f"--offload-arch={options.target}")
    else:
        command += [f"-gencode=arch=compute_{n},code=sm_{n}" for n in case.architectures]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source.cu")
        command += [str(source), "-o", f"{folder}/source.o"]
        os.environ["XVCC_CACHE"] = f"{folder}/cache" if way == LATER else ""
        # The second compile with a set of flags fills the cache, whatever its source.
        source.write_text(ONE_KERNEL, encoding="utf-8")
        for _ in range(2 if way == LATER else 0):
            subprocess.run(command, check=True)
        source.write_text(case.text, encoding="utf-8")
        costs = [cost_of(command)]
        while len(costs) < 9 and sum(cost.clock for cost in costs) < options.seconds:
            costs.append(cost_of(command))
    return medians(costs)


def missed_targets(costs: dict[tuple[str, str], Cost]) -> list[str]:
    missed = []
    for (name, way), cost in costs.items():
        theirs = costs.get((name, NVCC), cost)
        if cost.clock > theirs.clock:
            missed.append(f"{name}, {way}: slower than nvcc")
        # Architectures that compile at the same time each take their own.
        if cost.megabytes > 1.5 * theirs.megabytes * len(CASES[name].architectures):
            missed.append(f"{name}, {way}: more than 1.5 times nvcc's memory")
    few, many = costs.get(("100 kernels", FIRST)), costs.get(("1,000 kernels", FIRST))
    if few and many and many.clock > 10 * few.clock:
        missed.append("time grows faster than the number of kernels")
    return missed


def processor_time(text: str, target: str, options: argparse.Namespace) -> float:
    """The headers should be in the cache, or their time would hide the growth."""
    command = [str(options.build / "bin/xvcc"), *options.flag, "-O2", "-w", "-c"]
    command.append(f"--offload-arch={target}")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source.cu")
        source.write_text(text, encoding="utf-8")
        start = processor_seconds()
        subprocess.run([*command, str(source), "-o", f"{folder}/source.o"], check=True)
        return processor_seconds() - start


def report_growth(options: argparse.Namespace) -> list[str]:
    targets = (options.target or "cpu,gfx942,sm_90").split(",")
    for target in targets * 2:
        processor_time(ONE_KERNEL, target, options)
    missed = []
    print(f"| shape | {' | '.join(targets)} |\n|---|{'---|' * len(targets)}")
    for shape in options.shape or SHAPES:
        cells = []
        for target in targets:
            few = min(
                processor_time(SHAPES[shape](options.size), target, options) for _ in range(3)
            )
            many = processor_time(SHAPES[shape](10 * options.size), target, options)
            cells.append(f"{few:.2f} s, {many:.1f} s ({many / few:.0f}x)")
            if many > WORST_GROWTH * few:
                missed.append(f"{shape}, {target}: more than {WORST_GROWTH} times as long")
        print(f"| {shape} | {' | '.join(cells)} |", flush=True)
    return missed


def report_beside_nvcc(options: argparse.Namespace) -> list[str]:
    names, ways = options.case or list(CASES), options.way or list(WAYS)
    print(f"| source | {' | '.join(ways)} |\n|---|{'---|' * len(ways)}")
    with ProcessPoolExecutor(options.jobs) as pool:
        jobs = {
            (name, way): pool.submit(measure, CASES[name], way, options)
            for name in names
            for way in ways
        }
        for name in names:
            cells = [str(jobs[name, way].result()) for way in ways]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
    return missed_targets({key: job.result() for key, job in jobs.items()})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--case", action="append", choices=CASES, help="default: all")
    parser.add_argument("--way", action="append", choices=WAYS, help="default: all")
    parser.add_argument("--seconds", type=float, default=10, help="how long to repeat each")
    parser.add_argument("--jobs", type=int, default=1, help="how many to measure at once")
    parser.add_argument("--target", help="what xvcc builds for, if not for NVIDIA as nvcc does")
    parser.add_argument("--flag", action="append", default=[], help="a flag for xvcc alone")
    parser.add_argument("--growth", action="store_true", help="measure how the time grows")
    parser.add_argument("--shape", action="append", choices=SHAPES, help="default: all")
    parser.add_argument("--size", type=int, default=100, help="of the smaller source of a shape")
    add_build_option(parser)
    options = parser.parse_args()
    missed = report_growth(options) if options.growth else report_beside_nvcc(options)
    for line in missed:
        print(f"Missed: {line}")
    return 1 if missed else 0
