"""What goes into one program of a configured CMake project, from CMake's file API.

The project's own shared libraries become part of the program, since the tools see only the
launches of what they link.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xvcc_tools.common import Trouble, split_words
from xvcc_tools.project.database import Command, read_commands

API = Path(".cmake/api/v1")
# xvcc links the runtime of its own target.
RUNTIME = re.compile(r"(-l|.*/lib)cuda(rt|rt_static|devrt)(\.a|\.so[.\d]*)?")


@dataclass(frozen=True)
class StaticLibrary:
    objects: tuple[Command, ...]


def request_codemodel(tree: Path) -> None:
    (tree / API / "query").mkdir(parents=True)
    (tree / API / "query/codemodel-v2").touch()


def read_json(path: Path) -> Any:
    return json.loads(path.read_text("utf-8", "surrogateescape"))


class Codemodel:
    def __init__(self, source: Path, tree: Path) -> None:
        self.source, self.tree = source, tree
        replies = tree / API / "reply"
        index = read_json(max(replies.glob("index-*.json")))
        model = read_json(replies / index["reply"]["codemodel-v2"]["jsonFile"])
        configuration, *others = model["configurations"]
        if others:
            raise Trouble("that generator has several configurations; use Ninja or Unix Makefiles")
        if not (tree / "compile_commands.json").exists():
            raise Trouble("the project compiles nothing, or sets CMAKE_EXPORT_COMPILE_COMMANDS off")
        self.targets: dict[str, dict[str, Any]] = {
            each["name"]: read_json(replies / each["jsonFile"]) for each in configuration["targets"]
        }
        self.commands = {c.output: c for c in read_commands(tree / "compile_commands.json")}
        self.libraries = {
            (tree / artifact["path"]).resolve(): name
            for name, target in self.targets.items()
            if target["type"] in ("STATIC_LIBRARY", "SHARED_LIBRARY")
            for artifact in target["artifacts"]
        }

    def choose_program(self, name: str | None) -> str:
        programs = sorted(n for n, target in self.targets.items() if target["type"] == "EXECUTABLE")
        if not programs:
            raise Trouble("the project has no executable")
        if name is None and len(programs) == 1:
            return programs[0]
        if name is None or name not in programs:
            problem = "several programs" if name is None else f"no program '{name}'"
            raise Trouble(
                f"the project has {problem}; choose with --cmake-target from {', '.join(programs)}"
            )
        return name

    def objects_of(self, name: str) -> Iterator[Command]:
        target = self.targets[name]
        folder = self.tree / target["paths"]["build"] / "CMakeFiles" / f"{name}.dir"
        own = [c for o, c in self.commands.items() if o.is_relative_to(folder) and o.suffix == ".o"]
        if not own and target.get("compileGroups"):
            raise Trouble(f"CMake has exported no compile commands for '{name}'")
        yield from own
        # Those of object libraries are listed as sources.
        for path in self.listed_objects(name):
            if path in self.commands:
                yield self.commands[path]

    def listed_objects(self, name: str) -> list[Path]:
        paths = ((self.source / each["path"]).resolve() for each in self.targets[name]["sources"])
        return [path for path in paths if path.suffix == ".o"]

    def file_of(self, word: str, name: str) -> Path | None:
        """Make links in the target's folder, and Ninja in the top one."""
        for folder in (Path(self.tree, self.targets[name]["paths"]["build"]), self.tree):
            if not word.startswith("-") and (folder / word).is_file():
                return (folder / word).resolve()
        return None

    def link_of(self, name: str, seen: set[str]) -> Iterator[Command | StaticLibrary | str]:
        """The project must be built. `seen` has the targets whose objects are all in the link."""
        if name in seen:
            return
        seen.add(name)
        yield from self.objects_of(name)
        yield from (str(path) for path in self.listed_objects(name) if path not in self.commands)
        target, is_whole = self.targets[name], False
        fragments = target.get("link", {}).get("commandFragments", [])
        for fragment in fragments:
            # A shared library's own flags, such as a version script, don't suit a program.
            if fragment["role"] == "flags" and target["type"] != "EXECUTABLE":
                continue
            for word in split_words(fragment["fragment"]):
                file = self.file_of(word, name)
                library = self.libraries.get(file) if file else None
                if library and self.targets[library]["type"] == "SHARED_LIBRARY":
                    yield from self.link_of(library, seen)
                elif library and is_whole:
                    yield from self.link_of(library, seen)
                elif library:
                    yield StaticLibrary(tuple(self.objects_of(library)))
                elif not RUNTIME.fullmatch(word):
                    is_whole = "--whole-archive" in word or (
                        is_whole and not re.search("--no-whole-archive|--pop-state", word)
                    )
                    yield str(file or word)
