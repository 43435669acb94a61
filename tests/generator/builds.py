"""Compiles and runs batches of kernels, and finds the ones that fail."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from kernels import Kernel, program
from project import launcher_for

FOLDER = Path(__file__).resolve().parent
COMPILE_SECONDS = 900
RUN_SECONDS = 60


class Broken(Exception):
    """A step gave no results at all."""


@dataclass(frozen=True)
class Build:
    """One run of a compiler, whose program then runs on each of its targets."""

    compiler: Path
    targets: tuple[str, ...]
    flags: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.compiler.name, *self.options()])

    def options(self) -> list[str]:
        if self.targets == ("nvidia",):
            return ["-arch=native", "-DLANES_DRIFT", *self.flags]
        return ["--offload-arch=" + ",".join(self.targets), *self.flags]

    def only_for(self, target: str) -> "Build":
        return replace(self, targets=(target,))


@dataclass(frozen=True)
class Failure:
    build: Build
    # One, unless they fail only together.
    kernels: Sequence[Kernel]
    # "differs", "does not compile" or "does not finish".
    kind: str
    output: str = ""


def execute(command: Sequence[str | Path], seconds: int, **variables: str) -> tuple[int, str, str]:
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=seconds,
            env=os.environ | variables,
        )
    except subprocess.TimeoutExpired as late:
        return -1, (late.stdout or b"").decode(), f"no end after {seconds} seconds"
    return done.returncode, done.stdout, done.stderr


def compile_program(command: Sequence[str | Path], text: str, folder: str) -> Path:
    source, binary = Path(folder) / "kernels.cu", Path(folder) / "kernels"
    source.write_text(text, encoding="utf-8")
    common: list[str | Path] = ["-std=c++17", "-w", "-I", FOLDER, source, "-o", binary]
    status, _, errors = execute([*command, *common], COMPILE_SECONDS)
    if status != 0:
        raise Broken("does not compile", errors)
    return binary


def reference_checksums(kernels: Sequence[Kernel], flags: Sequence[str] = ()) -> list[str]:
    """What g++ makes of the same source, with a fiber for each thread."""
    command = ["g++", "-ffp-contract=off", *flags, "-x", "c++"]
    with tempfile.TemporaryDirectory() as folder:
        binary = compile_program(command, program(kernels, ["0"] * len(kernels)), folder)
        checksums, errors = run_program([binary])
    if len(checksums) != len(kernels):
        raise Broken(f"does not finish for seed {kernels[len(checksums)].seed}", errors)
    return checksums


def run_program(command: Sequence[str | Path], **variables: str) -> tuple[list[str], str]:
    status, output, errors = execute(command, RUN_SECONDS, **variables)
    return re.findall("^0x.*", output, re.MULTILINE), f"exit status {status}\n{errors}"


def failures_on(
    build: Build, binary: Path, kernels: Sequence[Kernel], wanted: Sequence[str]
) -> Iterator[Failure]:
    """Runs the program on the build's one target, and again after each kernel that ends it."""
    (target,), done = build.targets, 0
    launcher = launcher_for(build.compiler.parent.parent, target)
    while done < len(kernels):
        checksums, errors = run_program([*launcher, binary], XVCC_DEVICE=target, SKIP=str(done))
        for checksum in checksums:
            if checksum != wanted[done]:
                yield Failure(build, [kernels[done]], "differs")
            done += 1
        if done < len(kernels):
            yield Failure(build, [kernels[done]], "does not finish", errors)
            done += 1


def failures(build: Build, kernels: Sequence[Kernel], wanted: Sequence[str]) -> Iterator[Failure]:
    command: list[str | Path] = [build.compiler, *build.options()]
    with tempfile.TemporaryDirectory() as folder:
        try:
            binary = compile_program(command, program(kernels, wanted), folder)
        except Broken as broken:
            yield from narrowed(Failure(build, kernels, *broken.args), wanted)
            return
        for target in build.targets:
            yield from failures_on(build.only_for(target), binary, kernels, wanted)


def narrowed(whole: Failure, wanted: Sequence[str]) -> Iterator[Failure]:
    """Takes a batch that doesn't compile apart, first by targets and then by halves."""
    build, kernels, middle = whole.build, whole.kernels, len(whole.kernels) // 2
    if len(build.targets) > 1:
        parts = [failures(build.only_for(target), kernels, wanted) for target in build.targets]
    else:
        halves = (slice(middle), slice(middle, None)) if middle else ()
        parts = [failures(build, kernels[half], wanted[half]) for half in halves]
    is_explained = False
    for failure in chain.from_iterable(parts):
        is_explained |= failure.kind == whole.kind
        yield failure
    if not is_explained:
        yield whole
