"""The shell commands that build a user's CMake project for one target and one flag set."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from xvcc_tools.common import BIN

# The flags of the form -f... that are nvcc's own.
NVCC_FLAG = re.compile(r"-f(tz|mad|atbin|orward-|template-|device-|random-|orce-)")


def is_project(path: Path) -> bool:
    return (path / "CMakeLists.txt").exists()


def clang_flags(flags: list[str]) -> list[str]:
    """Those that under CMake would reach only host code."""
    return [
        flag
        for before, flag in zip(["", *flags], flags)
        if flag == "-Ofast" or (flag.startswith("-f") and not NVCC_FLAG.match(flag))
        if not before.startswith("-X")
    ]


def for_both_sides(flags: list[str]) -> list[str]:
    return [*flags, *(word for flag in clang_flags(flags) for word in ("-Xarch_device", flag))]


def configure_commands(source: Path, tree: Path, options: Sequence[str], target: str) -> list[str]:
    # Some projects insist on that variable, whatever CUDACXX says.
    configure = ["-S", str(source), "-B", str(tree), *options]
    return [
        shlex.join([".", str(BIN / "xvcc-env"), target]),
        f'cmake -DCMAKE_CUDA_COMPILER="$CUDACXX" {shlex.join(configure)}',
    ]


def build_commands(tree: Path, flags: list[str], options: Sequence[str] = ()) -> list[str]:
    # Appended flags beat the project's own. ccache does not see them.
    escaped = " ".join(re.sub(r'([\\"\s])', r"\\\1", flag) for flag in flags)
    return [
        f'export CCACHE_DISABLE=1 NVCC_APPEND_FLAGS="$NVCC_APPEND_FLAGS "{shlex.quote(escaped)}',
        shlex.join(["cmake", "--build", str(tree), *options]),
    ]


def leave_out_of_project(folder: str, names: list[str]) -> list[str]:
    """Its history, its build folders and earlier results."""
    signs = ("CMakeCache.txt", "results.html")
    return [n for n in names if n == ".git" or any(Path(folder, n, s).exists() for s in signs)]
