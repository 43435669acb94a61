"""What a matrix is to run: its rows and its columns."""

from __future__ import annotations

import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from xvcc_tools.common import emulator_for, has_amd_gpu, nvidia_architecture
from xvcc_tools.numbers import Rule
from xvcc_tools.tables import DEFAULT_CARDS, OLDEST_NVIDIA


@dataclass(frozen=True)
class Target:
    name: str
    arch: str
    compiler: str = "xvcc"
    launcher: tuple[str, ...] = ()

    @staticmethod
    def named(name: str) -> Target:
        """cpu, gfx942, sm_90, native, nvcc or nvcc:sm_90."""
        compiler, _, arch = name.partition(":")
        if compiler != "nvcc":
            return Target(name, name)
        return Target(name, arch or nvidia_architecture() or OLDEST_NVIDIA, "nvcc")


@dataclass(frozen=True)
class Column:
    target: Target
    flags: str

    @property
    def name(self) -> str:
        return f"{self.target.name} {self.flags}".strip()


@dataclass(frozen=True)
class Skip:
    """Columns in which a program makes no sense. None matches every target, or every flag set."""

    reason: str
    target: str | None = None
    flags: str | None = None

    def matches(self, column: Column) -> bool:
        has_flags = self.flags is None or self.flags.split() == column.flags.split()
        return has_flags and self.target in (None, column.target.name)


@dataclass(frozen=True)
class Program:
    """Sources that make one program, or else the folder of a CMake project."""

    name: str
    folder: Path
    sources: tuple[str, ...] = ()
    # For the compiler, or for a project's cmake.
    options: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    # None: only the exit status counts.
    rule: Rule | None = Rule()
    # The words before the program, such as mpirun's.
    wrapper: tuple[str, ...] = ()
    skips: tuple[Skip, ...] = ()

    def reason_to_skip(self, column: Column) -> str | None:
        return next((skip.reason for skip in self.skips if skip.matches(column)), None)

    @property
    def is_project(self) -> bool:
        return not self.sources


@dataclass
class Plan:
    programs: list[Program] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    flag_sets: list[str] = field(default_factory=list)
    reference: str | None = None
    # Its line in the file, for a message.
    reference_place: str = ""
    timeout: float = 60

    @property
    def columns(self) -> list[Column]:
        return [Column(target, flags) for target in self.targets for flags in self.flag_sets]


def local_targets() -> list[Target]:
    names = ["cpu"]
    if nvidia := nvidia_architecture():
        names += [nvidia, "nvcc"] if shutil.which("nvcc") else [nvidia]
    elif has_amd_gpu():
        names.append("native")
    for card in DEFAULT_CARDS:
        emulator = emulator_for(card)
        if emulator and subprocess.run([*emulator, "true"], capture_output=True).returncode == 0:
            names.append(card)
    return [Target.named(name) for name in names]
