"""Builds a copy of a CMake project once, and gives the recipe of one of its programs.

A copy, because many projects write generated headers or their programs among their sources.
"""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from xvcc_tools.common import Trouble
from xvcc_tools.project import cmake
from xvcc_tools.project.codemodel import Codemodel, StaticLibrary, request_codemodel
from xvcc_tools.project.database import Command, check_cuda_commands
from xvcc_tools.project.recipe import Archive, Input, ProjectCopy, Recipe, Unit

SHOWN_LOG_LINES = 40
# CMake's link flags are the host compiler's.
FORWARDING = ["-forward-unknown-to-host-compiler", "-forward-unknown-to-host-linker"]


def copy_project(original: Path, copy: Path) -> None:
    def leave_out(folder: str, names: list[str]) -> list[str]:
        # TMPDIR may be inside the project.
        scratch = [name for name in names if copy.is_relative_to(Path(folder, name))]
        # Many builds ask Git for their version.
        return scratch + [n for n in cmake.leave_out_of_project(folder, names) if n != ".git"]

    shutil.copytree(original, copy, symlinks=True, ignore=leave_out)
    for folder, folders, files in os.walk(copy):
        # That of a read-only project must still take what the build writes.
        os.chmod(folder, 0o700)
        for link in filter(Path.is_symlink, (Path(folder, name) for name in folders + files)):
            end = Path(os.path.realpath(original / link.relative_to(copy)))
            link.unlink()
            link.symlink_to(
                copy / end.relative_to(original) if end.is_relative_to(original) else end
            )


def target_of(flags: list[str]) -> str:
    targets = [flag.split("=", 1)[1] for flag in flags if flag.startswith("--offload-arch=")]
    if target := ",".join(targets) or os.environ.get("XVCC_TARGET"):
        return target
    raise Trouble("a CMake project needs a target such as cpu or sm_90, and not -arch")


def run_script(commands: list[str], problem: str) -> None:
    done = subprocess.run(
        ["bash", "-c", " && ".join(commands)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode != 0:
        lines = done.stdout.decode(errors="replace").splitlines()[-SHOWN_LOG_LINES:]
        raise Trouble("\n".join([f"{problem}:", *lines]))


@dataclass
class CMakeProject:
    folder: Path
    options: list[str]
    program: str | None
    dropped: list[str]

    def recipe(self, flags: list[str], scratch: Path, jobs: int) -> Recipe:
        if not shutil.which("cmake"):
            raise Trouble("there is no cmake on the path")
        target, tree = target_of(flags), scratch.resolve() / "build"
        project = ProjectCopy(self.folder.resolve(), tree.with_name("source"))
        copy_project(project.original, project.copy)
        request_codemodel(tree)
        options = [*self.options, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
        setup, configure = cmake.configure_commands(project.copy, tree, options, target)
        run_script([setup, configure], f"a copy of '{self.folder}' does not configure")

        model = Codemodel(project.copy, tree)
        name = model.choose_program(self.program)
        choice = ["--target", name, "--parallel", str(jobs)]
        build = cmake.build_commands(tree, cmake.for_both_sides(flags), choice)
        run_script([setup, *build], f"'{name}' does not build with {shlex.join(flags)}")

        # __FILE__ and the lines of a trace then name the user's files.
        renaming = [f"-ffile-prefix-map={project.copy}={project.original}"]
        renaming += [f"-ffile-prefix-map={tree}=(generated)"]
        used: list[Command] = []

        def object_of(command: Command) -> Unit | str:
            used.append(command)
            if command.is_cuda:
                return command.unit([*flags, *renaming], self.dropped)
            return str(command.output)

        inputs: list[Input] = [*FORWARDING]
        for each in model.link_of(name, set()):
            if isinstance(each, StaticLibrary):
                # The host's link would pass over a member that only device code calls, and with it
                # the constructor that has the member traced.
                direct = [command for command in each.objects if command.is_relocatable]
                inputs += [object_of(command) for command in direct if command not in used]
                if members := [command for command in each.objects if command not in direct]:
                    inputs.append(Archive(tuple(map(object_of, members))))
            elif isinstance(each, str):
                inputs.append(each)
            elif not (each.is_relocatable and each in used):
                inputs.append(object_of(each))
        check_cuda_commands(used, self.dropped, f"'{name}'")
        return Recipe(inputs, flags, project)
