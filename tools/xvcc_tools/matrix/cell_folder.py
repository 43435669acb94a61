"""One program under one column, as a folder of shell scripts and of what they leave.

    build.sh  writes build.log and build.status
    run.sh    writes record/{device,probe.log,stdout,stderr,status}, and runs the program in work/

run.sh needs only a POSIX shell and coreutils, so the folder can run on another machine.
"""

import re
import shlex
import shutil
from pathlib import Path

from xvcc_tools.common import BIN, XVCC, emulator_for, split_words
from xvcc_tools.matrix.engine import Job
from xvcc_tools.matrix.plan import Column, Program, Target

PROBE = Path(__file__).with_name("probe.cu")
# The flags of the form -f... that are nvcc's own.
NVCC_FLAG = re.compile(r"-f(tz|mad|atbin|orward-|template-|device-|random-|orce-)")


def compiler_for(target: Target) -> list[str]:
    if target.compiler == "nvcc":
        return ["nvcc", f"-arch={target.arch}"]
    return [XVCC, f"--offload-arch={target.arch}"]


def for_device_too(flags: list[str]) -> list[str]:
    """Under CMake a flag that GCC knows would reach only host code."""
    words = list(flags)
    for before, flag in zip(["", *flags], flags, strict=False):
        is_clangs = flag == "-Ofast" or (flag.startswith("-f") and not NVCC_FLAG.match(flag))
        if is_clangs and not before.startswith("-X"):
            words += ["-Xarch_device", flag]
    return words


def write_build_script(folder: Path, name: str, commands: list[str]) -> Job:
    folder.mkdir(parents=True)
    here = shlex.quote(str(folder))
    (folder / "build.sh").write_text(
        f"({' && '.join(commands)}) >{here}/build.log 2>&1\necho $? >{here}/build.status\n"
    )
    return Job(name, ("bash", str(folder / "build.sh")))


def prepare_probe(folder: Path, target: Target) -> Job:
    command = [*compiler_for(target), str(PROBE), "-o", str(folder / "program")]
    return write_build_script(folder, f"the probe for {target.name}", [shlex.join(command)])


def project_commands(folder: Path, project: Program, column: Column) -> list[str]:
    flags, target = split_words(column.flags), column.target
    tree = str(folder / "tree")
    configure = ["cmake", "-S", str(project.folder), "-B", tree, *project.options]
    if target.compiler == "nvcc":
        setup = ["export CUDACXX=nvcc"]
        configure.append(f"-DCMAKE_CUDA_ARCHITECTURES={target.arch.removeprefix('sm_')}")
    else:
        setup = [shlex.join([".", str(BIN / "xvcc-env"), target.arch])]
        flags = for_device_too(flags)
    # Appended flags beat the project's own.
    escaped = " ".join(re.sub(r'([\\"\s])', r"\\\1", flag) for flag in flags)
    return [
        *setup,
        shlex.join(configure),
        f"export NVCC_APPEND_FLAGS={shlex.quote(escaped)}",
        shlex.join(["cmake", "--build", tree]),
    ]


def prepare_build(folder: Path, program: Program, column: Column) -> Job:
    if program.is_project:
        commands = project_commands(folder, program, column)
    else:
        sources = [str(program.folder / source) for source in program.sources]
        compile_ = [*compiler_for(column.target), *sources, *program.options]
        compile_ += [*split_words(column.flags), "-o", str(folder / "program")]
        commands = [shlex.join(["cd", str(program.folder)]), shlex.join(compile_)]
    return write_build_script(folder, f"{program.name} [{column.name}]", commands)


def prepare_run(
    folder: Path, probe: Path, program: Program, target: Target, timeout: float, is_local: bool
) -> None:
    """CTest enforces the time limit of a local program; elsewhere the script has to."""
    (folder / "work").mkdir()
    (folder / "probe").hardlink_to(probe / "program")
    for name in program.inputs:
        source, copy = program.folder / name, folder / "work" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, copy, dirs_exist_ok=True)
        else:
            shutil.copy(source, copy)

    emulator = emulator_for(target.arch) if is_local else []
    if program.is_project:
        command = ["ctest", "--test-dir", str(folder / "tree"), "--timeout", str(timeout)]
        command += ["--output-junit", str(folder / "record/tests.xml")]
        command += [f"--test-output-size-{kind}=16777216" for kind in ("passed", "failed")]
    else:
        limit = [] if is_local else ["timeout", "-k", "2", str(timeout)]
        command = [*limit, "../program", *program.arguments]
    label = "emulator: " if emulator else ""
    (folder / "run.sh").write_text(
        f"""cd "$(dirname "$0")/work" && mkdir -p ../record || exit
unset XVCC_DEVICE
device=$({shlex.join([*emulator, "../probe"])} 2>../record/probe.log </dev/null) || exit 0
printf '%s\\n' "{label}$device" >../record/device
{shlex.join([*emulator, *command])} >../record/stdout 2>../record/stderr </dev/null
echo $? >../record/status
"""
    )


def run_job(folder: Path, name: str, program: Program, target: Target, timeout: float) -> Job:
    if not target.launcher:
        return Job(name, ("sh", str(folder / "run.sh")), 0 if program.is_project else timeout)
    # The launcher gets one word, sh, whose input is a script. So no launcher's quoting matters.
    if program.is_project:
        remote = f"printf '%s\\n' {shlex.quote(shlex.join(['sh', str(folder / 'run.sh')]))}"
        receive = "cat"
    else:
        start = 'd=$(mktemp -d) && cd "$d" || exit; base64 -d <<"_END_" | tar -xzf -'
        finish = 'sh run.sh; tar -czf - record work; cd /; rm -rf "$d"'
        remote = (
            f"{{ echo {shlex.quote(start)}; tar -czf - program probe run.sh work | base64; "
            f"echo _END_; echo {shlex.quote(finish)}; }}"
        )
        receive = "tar -xzf - 2>/dev/null"
    (folder / "launch.sh").write_text(
        f'cd "$(dirname "$0")" || exit\n'
        f"{remote} | {shlex.join(target.launcher)} sh 2>launcher.log | {receive}\n"
    )
    return Job(name, ("sh", str(folder / "launch.sh")))
