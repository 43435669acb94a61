"""The programs to compare. Each prints lines of a name and a checksum."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from mathtools.catalog import split_call
from project import ROOT

sys.path.append(str(ROOT / "tests/parity"))

from random_kernels import INTRINSICS, LIBRARY, Vocabulary, kernels  # noqa: E402

KERNELS_PER_FILE = 125
BOTH_MODES = ("", "-use_fast_math")
# The benchmarks' sizes are divided by this, so that an emulated card can run them.
SHRINK = "256"


@dataclass(frozen=True)
class Program:
    # What the names of its checksums start with.
    label: str = ""
    text: str = ""
    # More words for the compiler.
    words: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()


def checksummed(header: str, text: str, names: list[str], threads: int) -> Program:
    rows = "".join(f'{{"{name}", {name}}},\n' for name in names)
    main = f"int main() {{ return printChecksums({threads}, {{{rows}}}); }}\n"
    return Program(text=f'#include "{header}"\n{text}{main}')


def random_programs(vocabulary: Vocabulary, count: int, threads: int) -> list[Program]:
    programs = []
    for first in range(0, count, KERNELS_PER_FILE):
        seeds = range(first, min(count, first + KERNELS_PER_FILE))
        names = [f"random_{seed}" for seed in seeds]
        programs.append(checksummed("checksums.cuh", kernels(seeds, vocabulary), names, threads))
    return programs


def math_programs(_: int, threads: int) -> list[Program]:
    lines = (ROOT / "mathlib/functions.def").read_text().splitlines()
    rows = [split_call(line)[1] for line in lines if line.startswith("XVCC_MATH_FUNCTION(")]
    # nan() takes a string, and computes nothing.
    rows = [row for row in rows if "char *" not in row[2]]
    programs = []
    for first in range(0, len(rows), KERNELS_PER_FILE):
        some = rows[first : first + KERNELS_PER_FILE]
        text = "#include <xvcc/math.h>\n"
        text += "".join(f"MATH_KERNEL({row[0]}, {row[1]}{row[2]})\n" for row in some)
        programs.append(checksummed("math.cuh", text, [f"call_{row[0]}" for row in some], threads))
    return programs


def whole_programs(_: int, __: int) -> list[Program]:
    copies = (str(ROOT / "tests/nvidia-bits/copies.cu"), "-Xlinker", "--wrap=cudaMemcpy")
    main = ROOT / "bench/kernels/main.cu"
    programs = [
        Program(f"{path.stem}/", words=(str(path), str(main), *copies), arguments=(SHRINK,))
        for path in sorted(main.parent.glob("*.cu"))
        if path != main
    ]
    example = ROOT / "examples/drifting_filter.cu"
    return [*programs, Program(f"{example.stem}/", words=(str(example), *copies))]


@dataclass(frozen=True)
class Suite:
    # From the numbers of kernels and of threads.
    programs: Callable[[int, int], list[Program]]
    modes: tuple[str, ...] = BOTH_MODES


SUITES = {
    "math": Suite(math_programs),
    "random": Suite(lambda count, threads: random_programs(LIBRARY, count, threads)),
    "programs": Suite(whole_programs),
    "intrinsics": Suite(
        lambda count, threads: random_programs(INTRINSICS, count, threads), ("-use_fast_math",)
    ),
}
