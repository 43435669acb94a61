"""A work folder: shell scripts that build and run, and what they leave.

    probeN/   finds the device of one target
    filesN/   the inputs of one program, or a copy of one project
    cellN/    one program under one column

    build.sh  writes build.log and build.status
    run.sh    writes record/{device,probe.log,stdout,stderr,status}, and runs the program in work/

run.sh needs only a POSIX shell and coreutils, so the folders can run on another machine.
"""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from xvcc_tools.common import XVCC, emulator_for, split_words
from xvcc_tools.matrix import reading
from xvcc_tools.matrix.engine import Job
from xvcc_tools.matrix.plan import Column, Program, Target
from xvcc_tools.matrix.results import Cell, Verdict
from xvcc_tools.project import cmake

PROBE = Path(__file__).with_name("probe.cu")
PROBE_SECONDS = 120
# The file that has the LD_LIBRARY_PATH of a project's build.
LIBRARY_PATH = "library.path"


@dataclass
class Entry:
    program: Program
    column: Column
    folder: Path
    probe: Path
    files: Path
    # Its own folder, or that of an earlier entry with the same build.
    built_in: Path
    job: Job | None = None

    @property
    def name(self) -> str:
        return f"{self.program.name} [{self.column.name}]"

    @property
    def results(self) -> list[str]:
        """What comes back from another machine, from the work folder."""
        names = ["record", *(f"work/{name}" for name in self.program.outputs)]
        return [f"{self.folder.name}/{name}" for name in names]

    def cell(self) -> Cell:
        return Cell(self.program.name, self.column.name)

    def excluded_cell(self) -> Cell | None:
        """If there is no point in building it."""
        if reason := self.program.reason_to_skip(self.column):
            return self.cell().mark(Verdict.DOES_NOT_APPLY, reason)
        # Under CMake, nvcc would hand such a flag to the host compiler alone.
        is_forwarded = self.program.is_project and self.column.target.compiler == "nvcc"
        if is_forwarded and (flags := cmake.clang_flags(flags_of(self.column))):
            return self.cell().mark(Verdict.NOT_RUN, f"nvcc has no {flags[0]} for device code")
        return reading.build_failure(self.cell(), reading.folder_reader(self.probe), is_probe=True)

    def unbuilt_cell(self) -> Cell | None:
        read = reading.folder_reader(self.built_in)
        return self.excluded_cell() or reading.build_failure(self.cell(), read, is_probe=False)


def flags_of(column: Column) -> list[str]:
    """nvcc's build has NVIDIA's bits without being asked."""
    is_nvcc = column.target.compiler == "nvcc"
    return [w for w in split_words(column.flags) if not (is_nvcc and w == "-ffp-nvidia-bits")]


def compiler_for(target: Target) -> list[str]:
    if target.compiler == "nvcc":
        return ["nvcc", f"-arch={target.arch}"]
    return [XVCC, f"--offload-arch={target.arch}"]


def write_script(path: Path, text: str) -> None:
    """A file's name need not be UTF-8."""
    path.write_bytes(os.fsencode(text))


def write_build_script(folder: Path, name: str, commands: list[str]) -> Job:
    folder.mkdir()
    here = shlex.quote(str(folder))
    write_script(
        folder / "build.sh",
        f"({' && '.join(commands)}) >{here}/build.log 2>&1\necho $? >{here}/build.status\n",
    )
    return Job(name, ("bash", str(folder / "build.sh")))


def prepare_probe(folder: Path, target: Target, is_here: bool) -> Job:
    command = [*compiler_for(target), str(PROBE), "-o", str(folder / "program")]
    job = write_build_script(folder, f"the probe for {target.name}", [shlex.join(command)])
    probe = ["timeout", str(PROBE_SECONDS), *(emulator_for(target.arch) if is_here else [])]
    write_script(
        folder / "run.sh",
        f"""cd "$(dirname "$0")" && rm -rf record && mkdir record || exit
unset XVCC_DEVICE
{shlex.join(probe)} ./program >record/device 2>record/probe.log </dev/null || rm record/device
""",
    )
    return job


def project_commands(source: Path, tree: Path, project: Program, column: Column) -> list[str]:
    flags, target = flags_of(column), column.target
    if target.compiler == "nvcc":
        configure = ["cmake", "-S", str(source), "-B", str(tree), *project.options]
        configure.append(f"-DCMAKE_CUDA_ARCHITECTURES={target.arch.removeprefix('sm_')}")
        commands = ["export CUDACXX=nvcc", shlex.join(configure)]
    else:
        commands = cmake.configure_commands(source, tree, project.options, target.arch)
        flags = cmake.for_both_sides(flags)
    return [
        *commands,
        *cmake.build_commands(tree, flags),
        f'printf %s "$LD_LIBRARY_PATH" >{shlex.quote(str(tree.with_name(LIBRARY_PATH)))}',
    ]


def prepare_build(entry: Entry, is_bundled: bool) -> Job:
    program, column = entry.program, entry.column
    if program.is_project:
        source = entry.files if is_bundled else program.folder
        commands = project_commands(source, entry.folder / "tree", program, column)
    else:
        # A name with a leading dash is still a file.
        sources = [f"./{name}" if name.startswith("-") else name for name in program.sources]
        compile_ = [*compiler_for(column.target), *sources, *program.options]
        compile_ += [*flags_of(column), "-o", str(entry.folder / "program")]
        commands = [shlex.join(["cd", str(program.folder)]), shlex.join(compile_)]
    return write_build_script(entry.folder, entry.name, commands)


def copy_files(folder: Path, program: Program, is_bundled: bool) -> None:
    if program.is_project and is_bundled:
        shutil.copytree(
            program.folder, folder, ignore=cmake.leave_out_of_project, ignore_dangling_symlinks=True
        )
        return
    folder.mkdir()
    for name in program.inputs:
        source, copy = program.folder / name, folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, copy, dirs_exist_ok=True)
        else:
            shutil.copy(source, copy)


def copy_shared_runtime(folder: Path) -> None:
    """Another machine has no libcudart, or not this one."""
    environment = dict(os.environ)
    if (folder / LIBRARY_PATH).exists():
        environment["LD_LIBRARY_PATH"] = (folder / LIBRARY_PATH).read_text()
    search = ["find", str(folder), "-name", "CMakeFiles", "-prune", "-o", "-type", "f"]
    search += ["-executable", "-exec", "ldd", "{}", "+"]
    needed = subprocess.run(
        search, env=environment, capture_output=True, text=True, check=False
    ).stdout
    for name, path in set(re.findall(r"(libcudart\S*) => (/.*) \(0x", needed)):
        (folder / "lib").mkdir(exist_ok=True)
        shutil.copy(path, folder / "lib" / name)


def prepare_run(entry: Entry, timeout: float, is_here: bool) -> None:
    """CTest enforces the time limit of a local program; elsewhere the script has to."""
    folder, program, column = entry.folder, entry.program, entry.column
    if entry.built_in != folder:
        folder.mkdir()
        os.link(entry.built_in / "program", folder / "program")
    if program.is_project or not is_here:
        copy_shared_runtime(folder)

    command = emulator_for(column.target.arch) if is_here else []
    if program.is_project:
        start = "pwd -P >record/folder && mkdir work"
        command += ["ctest", "--test-dir", str(folder / "tree"), "--timeout", str(timeout)]
        command += ["--output-junit", str(folder / "record/tests.xml")]
        command += [f"--test-output-size-{kind}=16777216" for kind in ("passed", "failed")]
    else:
        start = f"cp -R ../{entry.files.name} work"
        command += [] if is_here else ["timeout", "-k", "2", str(timeout)]
        command += [*program.wrapper, "../program", *program.arguments]
    write_script(
        folder / "run.sh",
        f"""cd "$(dirname "$0")" && rm -rf record work || exit
cp -R ../{entry.probe.name}/record . || exit
[ -f record/device ] || exit 0
[ -d lib ] && export LD_LIBRARY_PATH="$PWD/lib${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}"
{start} && cd work || exit
unset XVCC_DEVICE
export XVCC_MATRIX_TARGET={shlex.quote(column.target.name)}
export XVCC_MATRIX_FLAGS={shlex.quote(column.flags)}
{{
  {shlex.join(command)} 2>../record/stderr </dev/null
  echo $? >../record/status
}} | stdbuf -o0 head -c {reading.LARGEST_OUTPUT + 1} >../record/stdout
""",
    )


def run_job(entry: Entry, timeout: float) -> Job:
    folder, launcher = entry.folder, entry.column.target.launcher
    if not launcher:
        limit = 0 if entry.program.is_project else timeout
        return Job(entry.name, ("sh", str(folder / "run.sh")), limit)
    # The launcher gets one word, sh, whose input is a script. So no launcher's quoting matters.
    # Each cell may land on another machine, so each takes the probe along.
    folders = [entry.probe.name, entry.files.name, folder.name]
    start = 'd=$(mktemp -d) && cd "$d" || exit; base64 -d <<"_END_" | tar -xzf -'
    finish = f"sh {entry.probe.name}/run.sh; sh {folder.name}/run.sh; "
    finish += f'tar -czhf - {shlex.join(entry.results)} 2>/dev/null; cd /; rm -rf "$d"'
    write_script(
        folder / "launch.sh",
        f"""cd "$(dirname "$0")/.." || exit
{{
  echo {shlex.quote(start)}
  tar -cf - --exclude=launcher.log --exclude={folder.name}/tree {" ".join(folders)} |
    gzip -1 | base64
  printf '_END_\\n%s\\n' {shlex.quote(finish)}
}} | {shlex.join(launcher)} sh 2>{folder.name}/launcher.log | tar -xzf - {folder.name} 2>/dev/null
""",
    )
    return Job(entry.name, ("sh", str(folder / "launch.sh")))
