"""How a program is compiled and linked, so that a tool can do it again with flags of its own."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Union

from xvcc_tools.common import XVCC

COMPILED = re.compile(r"\.(cu|c|cc|cpp|cxx)$")


@dataclass(frozen=True)
class Product:
    path: Path
    log: str
    has_failed: bool


def make(command: Sequence[str], path: Path, folder: Path | None = None) -> Product:
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    return Product(path, os.fsdecode(done.stderr), done.returncode != 0)


@dataclass(frozen=True)
class Unit:
    """One source, and the compiler and flags that it gets in `folder`."""

    source: str
    folder: Path
    command: tuple[str, ...]
    is_cuda: bool

    def compile(self, flags: Sequence[str], path: Path, kind: str = "-c") -> Product:
        return make([*self.command, *flags, kind, self.source, "-o", str(path)], path, self.folder)


@dataclass(frozen=True)
class Archive:
    """A static library, of which the link takes only the members that it needs."""

    members: tuple[Unit | str, ...]


# A string is a word for the link: a file that is built already, or a flag.
Input = Union[Unit, Archive, str]


@dataclass(frozen=True)
class ProjectCopy:
    original: Path
    copy: Path


@dataclass
class Recipe:
    inputs: list[Input]
    # The user's, which the link gets too. The units have them already.
    flags: list[str]
    project: ProjectCopy | None = None
    # What to tell the user if the link fails.
    link_advice: str = ""

    @property
    def units(self) -> list[Unit]:
        groups = (each.members if isinstance(each, Archive) else [each] for each in self.inputs)
        return list(dict.fromkeys(u for group in groups for u in group if isinstance(u, Unit)))

    def users_file(self, path: Path) -> Path | None:
        """The file that the compiler's `path` stands for. None if the build has generated it."""
        path = path.resolve()
        if not self.project or not path.is_relative_to(self.project.copy.parent):
            return path
        if path.is_relative_to(self.project.copy):
            original = self.project.original / path.relative_to(self.project.copy)
            if original.is_file() and original.read_bytes() == path.read_bytes():
                return original
        return None

    def link(self, objects: Mapping[Unit, Product], flags: Sequence[str], path: Path) -> Product:
        """Returns the first step that fails, if one does."""

        def word_for(each: Unit | str) -> str:
            return str(objects[each].path) if isinstance(each, Unit) else each

        if failure := next((product for product in objects.values() if product.has_failed), None):
            return failure
        words: dict[Input, str] = {}
        for each in dict.fromkeys(self.inputs):
            if isinstance(each, Archive):
                words[each] = f"{path}.{len(words)}.a"
                archive = make(["ar", "qc", words[each], *map(word_for, each.members)], path)
                if archive.has_failed:
                    return archive
            else:
                words[each] = word_for(each)
        command = [XVCC, *(words[each] for each in self.inputs), *without_language(self.flags)]
        program = make([*command, *flags, "-o", str(path)], path)
        for archive_path in (words[each] for each in words if isinstance(each, Archive)):
            os.unlink(archive_path)
        return Product(path, program.log + self.link_advice, program.has_failed)


def without_language(flags: list[str]) -> list[str]:
    """With `-x cu` the link would take objects for sources."""
    return [
        word
        for before, word in zip(["", *flags], flags)
        if before not in ("-x", "--x") and not re.fullmatch(r"--?x(=.*)?", word)
    ]


def recipe_of_files(files: list[str], flags: list[str]) -> Recipe:
    all_are_cuda = without_language(flags) != flags
    inputs: list[Input] = [
        Unit(file, Path.cwd(), (XVCC, *flags), all_are_cuda or file.endswith(".cu"))
        if COMPILED.search(file)
        else file
        for file in files
    ]
    return Recipe(inputs, flags)
