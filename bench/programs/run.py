"""Times the kernels of any programs that both nvcc and xvcc have built, on an NVIDIA GPU.

LIST is JSON: {"NAME": {"folder": ..., "nvcc": PROGRAM, "xvcc": PROGRAM, "arguments": [...]}}.
A launch's time is its least in all rounds. A program's speed is nvcc's time over xvcc's, summed
over the launches that both made.
"""

import argparse
import csv
import json
import os
import shutil
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from chart import chart
from project import Failure, require_nvidia_gpu

HERE = Path(__file__).resolve().parent
COMPILERS = ("nvcc", "xvcc")
CUT_SHORT = 99
# One lucky program must not carry the mean.
LARGEST_COUNTED = 2


@dataclass
class Run:
    nanoseconds: list[int]
    # The exit status and the counts of PASS and FAIL, if it ran to its end.
    verdict: tuple[int, int, int] | None


def build_timer(folder: Path) -> None:
    toolkit = Path(shutil.which("ptxas") or "").resolve().parents[1]
    command = ["g++", "-std=c++20", "-O2", "-shared", "-fPIC", str(HERE / "KernelTimes.cpp")]
    command += [f"-I{toolkit}/include", f"-L{toolkit}/lib64", f"-L{toolkit}/lib64/stubs"]
    command += ["-lcupti", "-lcuda", f"-Wl,-rpath,{toolkit}/lib64", "-o", str(folder / "timer.so")]
    subprocess.run(command, check=True)


def run(program: dict[str, Any], compiler: str, scratch: Path, options: argparse.Namespace) -> Run:
    with tempfile.NamedTemporaryFile("r", dir=scratch) as times:
        variables = {
            **os.environ,
            "CUDA_INJECTION64_PATH": str(scratch / "timer.so"),
            "KERNEL_TIMES": times.name,
            "KERNEL_LOCK": str(scratch / "lock"),
            "KERNEL_SECONDS": str(options.kernel_seconds),
            "KERNEL_LAUNCHES": str(options.launches),
        }
        verdict = None
        try:
            done = subprocess.run(
                [program[compiler], *program["arguments"]],
                cwd=program["folder"],
                env=variables,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=options.timeout,
            )
            if done.returncode != CUT_SHORT:
                verdict = (done.returncode, done.stdout.count(b"PASS"), done.stdout.count(b"FAIL"))
        except subprocess.TimeoutExpired:
            pass
        return Run([int(row.split("\t")[0]) for row in times if row.endswith("\n")], verdict)


def least_times(runs: list[Run]) -> list[int]:
    """CUPTI gives 0 for a launch that it could not time."""
    rounds = [each.nanoseconds for each in runs if each.nanoseconds and all(each.nanoseconds)]
    return [min(times) for times in zip(*rounds, strict=False)]


def compare(theirs: list[Run], ours: list[Run]) -> tuple[str, str]:
    """The speed, and whether the verdicts agree. Each is empty if it is not known."""
    launches = list(zip(least_times(theirs), least_times(ours), strict=False))
    speed = f"{sum(t for t, _ in launches) / sum(t for _, t in launches):.3f}" if launches else ""
    wanted, got = ({each.verdict for each in runs if each.verdict} for runs in (theirs, ours))
    return speed, "" if not wanted or not got else "same" if got <= wanted else "DIFFERS"


def measure(options: argparse.Namespace) -> list[tuple[str, str, str]]:
    require_nvidia_gpu()
    programs = json.loads(options.list.read_bytes())
    jobs = [(name, each) for _ in range(options.rounds) for name in programs for each in COMPILERS]
    runs: dict[tuple[str, str], list[Run]] = {job: [] for job in jobs}
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(options.jobs) as pool:
        build_timer(Path(folder))
        results = pool.map(lambda job: run(programs[job[0]], job[1], Path(folder), options), jobs)
        for job, result in zip(jobs, results, strict=True):
            runs[job].append(result)
    return [(name, *compare(runs[name, "nvcc"], runs[name, "xvcc"])) for name in sorted(programs)]


def summarise(results: Path, chart_file: Path | None) -> int:
    with results.open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    speeds = {row["program"]: float(row["speed"]) for row in rows if row["speed"]}
    if not speeds:
        raise Failure(f"no program in {results} has launched a kernel")
    mean = statistics.geometric_mean(min(each, LARGEST_COUNTED) for each in speeds.values())
    summary = f"{len(speeds)} programs: geometric mean {mean:.3f}×"
    print(f"{summary}, median {statistics.median(speeds.values()):.3f}×")
    print("below 0.97×:", *(f"{name} {each:.2f}" for name, each in speeds.items() if each < 0.97))
    differing = [row["program"] for row in rows if row["verdict"] == "DIFFERS"]
    agreeing = sum(row["verdict"] == "same" for row in rows)
    print(f"the same verdict: {agreeing}; another:", *differing)
    if chart_file:
        chart_file.write_text(chart(speeds, summary), encoding="utf-8")
    return bool(differing)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("results", type=Path, help="a table with each program's speed")
    add("--list", type=Path, help="measure these programs first, and write the table")
    add("--chart", type=Path, metavar="SVG")
    add("--rounds", type=int, default=3)
    add("--jobs", type=int, default=os.cpu_count())
    add("--timeout", type=float, default=60, metavar="SECONDS", help="for one run")
    add("--kernel-seconds", type=float, default=0.1, help="end a program after this much")
    add("--launches", type=int, default=400, help="or after this many")
    options = parser.parse_args()
    if options.list:
        rows = [("program", "speed", "verdict"), *measure(options)]
        with options.results.open("w", newline="") as file:
            csv.writer(file, delimiter="\t", lineterminator="\n").writerows(rows)
    return summarise(options.results, options.chart)
