"""Reads a compile_commands.json, and turns its commands into ones that write nothing beside it."""

from __future__ import annotations

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from xvcc_tools.common import XVCC, Trouble, split_words
from xvcc_tools.project.cmake import for_both_sides
from xvcc_tools.project.recipe import Input, Recipe, Unit

LAUNCHERS = ("ccache", "sccache", "distcc", "icecc")
# The options that choose the outputs or the target, in nvcc's, GCC's and clang's spellings.
WITH_VALUE = (
    "-o|--output-file|-odir|--output-directory|--?keep-dir|-M[FTQJ]|--dependency-output"
    "|--dependency-target-name|--fp-remarks-file|--offload-arch|--cuda-gpu-arch"
)
LEFT_OUT = re.compile(
    rf"({WITH_VALUE})(=.*)?|-M[FTQJ].+|-o.+\.o(bj)?|-c|--compile|-MM?D|-MP|-Wp,-MM?D,.*|--?keep"
    r"|--?save-temps(=.*)?|--generate-(nonsystem-)?dependencies-with-compile"
    r"|--generate-dependency-targets"
)
COMPILE_FLAGS = {"-dc": "-rdc=true", "--device-c": "-rdc=true"}
COMPILE_FLAGS |= {"-dw": "-rdc=false", "--device-w": "-rdc=false"}
LINKED = re.compile(r"\.(o|a|so(\.\d+)*)$")
LINK_ADVICE = (
    "A compile_commands.json does not say how to link. If it has several programs, name the "
    "sources or folders of one after it. Give libraries with --flags."
)


@dataclass(frozen=True)
class Command:
    folder: Path
    source: Path
    words: tuple[str, ...]

    def value_of(self, option: str) -> str:
        joined = (w.removeprefix(f"{option}=") for w in self.words if w.startswith(f"{option}="))
        apart = (word for before, word in zip(self.words, self.words[1:]) if before == option)
        return next(apart, next(joined, ""))

    @property
    def output(self) -> Path:
        return (self.folder / (self.value_of("-o") or f"{self.source.stem}.o")).resolve()

    @property
    def is_cuda(self) -> bool:
        language = self.value_of("-x") or self.value_of("--x")
        if language:
            return language in ("cu", "cuda")
        return self.source.suffix == ".cu" or "-xcuda" in self.words

    @property
    def is_relocatable(self) -> bool:
        value = self.value_of("-rdc") or self.value_of("--relocatable-device-code")
        return value == "true" or not {"-dc", "--device-c"}.isdisjoint(self.words)

    def unit(self, flags: list[str], dropped: list[str]) -> Unit:
        """xvcc takes the place of the CUDA compiler. Only CUDA sources get the user's `flags`."""
        compiler, *words = self.words
        kept = [
            COMPILE_FLAGS.get(word, word)
            for before, word in zip(["", *words], words)
            if not re.fullmatch(WITH_VALUE, before) and not LEFT_OUT.fullmatch(word)
            if not (self.is_cuda and word in dropped)
            if os.path.realpath(self.folder / word) != os.path.realpath(self.source)
        ]
        if self.is_cuda:
            command = [XVCC, *kept, *for_both_sides(flags)]
        elif Path(compiler).name in ("nvcc", "xvcc"):
            command = [XVCC, *kept, *(f for f in flags if f.startswith("--offload-arch="))]
        else:
            command = [compiler, *kept]
        return Unit(str(self.source), self.folder, tuple(command), self.is_cuda)


def read_commands(path: Path) -> list[Command]:
    commands = []
    try:
        for entry in json.loads(path.read_text("utf-8-sig", "surrogateescape")):
            words = entry["arguments"] if "arguments" in entry else split_words(entry["command"])
            if Path(words[0]).name in LAUNCHERS:
                words = words[1:]
            folder = path.absolute().parent / entry["directory"]
            source = Path(os.path.abspath(folder / entry["file"]))
            commands.append(Command(folder, source, tuple(map(os.fspath, words))))
    except KeyError as error:
        raise Trouble(f"an entry of '{path}' has no {error}") from None
    except (ValueError, TypeError, IndexError, AttributeError) as error:
        raise Trouble(f"'{path}' is not a list of compile commands: {error}") from None
    return commands


def check_cuda_commands(commands: list[Command], dropped: list[str], owner: str) -> None:
    cuda = [command for command in commands if command.is_cuda]
    if not cuda:
        raise Trouble(f"{owner} has no CUDA source")
    for flag in dropped:
        if not any(flag in command.words[1:] for command in cuda):
            raise Trouble(f"--drop-flag: no CUDA source of {owner} is compiled with '{flag}'")


def chosen_commands(commands: list[Command], names: list[str]) -> list[Command]:
    """Those whose source or object is one of `names`, or below one."""
    chosen: set[Command] = set()
    for name in names:
        place = Path(name).resolve()
        found = {
            command
            for command in commands
            if any(p.is_relative_to(place) for p in (command.source.resolve(), command.output))
        }
        if not found:
            raise Trouble(f"no compile command has its source or its object at '{name}'")
        chosen |= found
    return [command for command in commands if command in chosen or not names]


def recipe_of_database(
    path: Path, names: list[str], flags: list[str], dropped: list[str]
) -> Recipe:
    commands = read_commands(path)
    outputs = {command.output for command in commands}
    built = [n for n in names if LINKED.search(n) and Path(n).resolve() not in outputs]
    commands = chosen_commands(commands, [name for name in names if name not in built])
    # A precompiled header is no part of the link.
    commands = [c for c in commands if c.output.suffix not in (".gch", ".pch")]
    check_cuda_commands(commands, dropped, f"'{path}'")
    units: dict[Path, Unit] = {}
    for command in commands:
        unit = command.unit(flags, dropped)
        if units.setdefault(command.source, unit) != unit:
            raise Trouble(
                f"'{path}' compiles '{command.source}' in two ways; after it, name the objects "
                f"of one program or their folders, such as '{command.output.parent}'"
            )
    inputs: list[Input] = [*units.values(), *built]
    return Recipe(inputs, flags, link_advice=LINK_ADVICE)
