"""Runs the builds of the user's program, one at a time, and judges their output by the first's."""

from __future__ import annotations

import contextlib
import ctypes
import hashlib
import math
import os
import signal
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from xvcc_tools.common import describe_status, printable, without_policy_tag
from xvcc_tools.numbers import Mismatch, Pair, Rule, first_difference, pairs
from xvcc_tools.tune.builder import Builder
from xvcc_tools.tune.lab import Choice, Failure, Kernel, Run

STANDARD_OUTPUT = "standard output"
LARGEST_OUTPUT = 64 << 20
FIRST_TIMEOUT = 600

Outputs = dict[str, bytes]


def limits_of(rule: Rule) -> dict[str, float]:
    limits = {"ulp": rule.ulp, "tolerance": rule.tolerance, "absolute": rule.absolute}
    return {kind: limit for kind, limit in limits.items() if limit} or {"tolerance": 0}


def error_of(pair: Pair, rule: Rule, limits: dict[str, float]) -> float:
    """In the unit of the limit. Of several, as a share of the one that it is furthest within."""

    def measured(kind: str) -> float:
        if kind == "ulp":
            return pair.ulps(rule.precision)
        return pair.difference(is_relative=kind == "tolerance")

    return min(measured(kind) / (limit if len(limits) > 1 else 1) for kind, limit in limits.items())


def judge(got: Outputs, want: Outputs, rule: Rule) -> tuple[float, str | None]:
    """The largest error, and the first place that breaks the limit."""
    limits, largest, breach = limits_of(rule), 0.0, None
    for name in (name for name in want if got[name] != want[name]):
        breach = breach or first_difference(name, got[name], want[name], rule)
        try:
            numbers = pairs(name, got[name], want[name], rule.ignore)
            errors = (error_of(pair, rule, limits) for pair in numbers if not pair.is_same)
            largest = max(largest, max(errors, default=0))
        except Mismatch:
            largest = math.inf
    return largest, breach


def read_kernels(path: Path) -> tuple[str, tuple[Kernel, ...]]:
    """The device, and what timer.cu measured on it."""
    lines = path.read_text(errors="replace").splitlines() if path.exists() else []
    kernels = tuple(
        Kernel(
            without_policy_tag(name), max(int(nanoseconds), 1) / 1e6, int(registers), int(occupancy)
        )
        for nanoseconds, registers, occupancy, name in (line.split("\t") for line in lines[1:])
    )
    if not kernels:
        raise Failure("ran no kernel, or ended without exit() or a return from main")
    # A processor's registers limit nothing, whatever its runtime has to answer.
    if lines[0].startswith("CPU"):
        kernels = tuple(replace(kernel, registers=0) for kernel in kernels)
    return lines[0], kernels


def wait_for(process: subprocess.Popen[bytes], limit: float) -> int | None:
    """None if it takes too long. Whatever it has started ends with it."""
    try:
        return process.wait(limit)
    except subprocess.TimeoutExpired:
        return None
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def describe_failure(verb: str, status: int, log: Path) -> str:
    last_words = log.read_text(errors="replace").strip().splitlines()[-1:]
    return printable(": ".join([verb, describe_status(status), *last_words])[:300])


@dataclass
class Program:
    builder: Builder
    arguments: list[str]
    output_files: list[Path]
    # None: the outputs are not compared.
    rule: Rule | None
    check: list[str] | None
    timeout: float | None
    device: str = ""
    reference: Outputs = field(default_factory=dict)
    verdicts: dict[bytes, tuple[float, str | None]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.check_timeout = self.timeout or FIRST_TIMEOUT

    def build(self, choices: Sequence[Choice]) -> None:
        self.builder.build(choices)

    def execute(self, program: Path, stdout: Path, times: Path) -> None:
        stderr, limit = stdout.with_name("stderr"), self.timeout or FIRST_TIMEOUT
        start = time.monotonic()
        with stdout.open("wb") as out, stderr.open("wb") as err:
            process = subprocess.Popen(
                ["program", *self.arguments],
                executable=program,
                env=os.environ | {"XVCC_TUNE_TIMES": str(times)},
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                start_new_session=True,
            )
        status = wait_for(process, limit)
        if status is None:
            raise Failure(f"hangs: it was stopped after {limit:.3g} s")
        if status != 0:
            raise Failure(describe_failure("crashes" if status < 0 else "fails", status, stderr))
        self.timeout = self.timeout or 5 + 10 * (time.monotonic() - start)

    def run_check(self, command: list[str], program: Path, stdout: Path) -> None:
        log = stdout.with_name("check")
        with stdout.open("rb") as output, log.open("wb") as messages:
            process = subprocess.Popen(
                command,
                env=os.environ | {"XVCC_TUNE_PROGRAM": str(program)},
                stdin=output,
                stdout=messages,
                stderr=messages,
                start_new_session=True,
            )
        status = wait_for(process, self.check_timeout)
        if status is None:
            raise Failure(f"hangs in the check: it was stopped after {self.check_timeout:.3g} s")
        if status != 0:
            raise Failure(describe_failure("fails the check", status, log))

    def read_outputs(self, stdout: Path) -> Outputs:
        outputs = {}
        for name, path in {
            STANDARD_OUTPUT: stdout,
            **{str(p): p for p in self.output_files},
        }.items():
            if path.stat().st_size > LARGEST_OUTPUT:
                raise Failure(f"writes more than {LARGEST_OUTPUT >> 20} MiB to {name}")
            outputs[name] = path.read_bytes()
        return outputs

    def run(self, choice: Choice) -> Run:
        stdout, times = self.builder.folder / "stdout", self.builder.folder / "times"
        program = self.builder.program(choice)
        # A file is removed only once the program has been seen to write it.
        for path in [times, *(self.output_files if self.reference else [])]:
            path.unlink(missing_ok=True)
        before = {path: path.stat().st_mtime_ns for path in self.output_files if path.exists()}
        self.execute(program, stdout, times)
        for path in self.output_files:
            if not path.is_file() or path.stat().st_mtime_ns == before.get(path):
                raise Failure(f"does not write '{path}'")
        is_first = not self.device
        self.device, kernels = read_kernels(times)
        if is_first and self.device.startswith("NVIDIA"):
            # While a process holds the driver open, each run starts much sooner.
            ctypes.CDLL("libcuda.so.1").cuInit(0)
        outputs = self.read_outputs(stdout) if self.rule else {}
        if self.check:
            self.run_check(self.check, program, stdout)
        if not self.rule:
            return Run(kernels)
        self.reference = self.reference or outputs
        digest = b"".join(hashlib.sha256(output).digest() for output in outputs.values())
        if digest not in self.verdicts:
            self.verdicts[digest] = judge(outputs, self.reference, self.rule)
        return Run(kernels, *self.verdicts[digest])

    def restore_output_files(self) -> None:
        for path in self.output_files if self.reference else []:
            path.write_bytes(self.reference[str(path)])
