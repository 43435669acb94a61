"""Names the first floating-point operation whose result differs between two configurations."""

from __future__ import annotations

import argparse
import itertools
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from xvcc_tools.common import (
    AGREE,
    DIFFER,
    Trouble,
    build_program,
    describe_status,
    join_option_values,
    launcher_of,
    split_program_arguments,
    words_of_configuration,
    write_atomically,
)
from xvcc_tools.diff import search
from xvcc_tools.diff.diagnosis import SIDES, Diagnosis
from xvcc_tools.diff.trace import Trace, read_trace
from xvcc_tools.numbers import Rule, first_difference
from xvcc_tools.pairing import paired
from xvcc_tools.project import options as projects
from xvcc_tools.project.recipe import Product, Unit

# As at the end of <xvcc/cuda/trace_writer.h>.
ON_STREAMS = "LaunchKernel LaunchKernelExC LaunchCooperativeKernel StreamBeginCapture GraphLaunch"
WRAPPED = [f"cuda{name}{suffix}" for name in ON_STREAMS.split() for suffix in ("", "_ptsz")]
WRAPPED += ["cudaMemcpy", "cudaMemcpy_ptds"]
TRACED = ["-include", "xvcc/cuda/trace.h"]
WRAPPING = ["-Xlinker", ",".join(f"--wrap={name}" for name in WRAPPED)]
SHOWN_ERROR_BYTES = 2000
LONGEST_TIMEOUT = 1_000_000


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="xvcc-diff",
        description=__doc__,
        usage="%(prog)s --left FLAGS --right FLAGS {SOURCE... | PROJECT} [-- ARGUMENT...]\n"
        "       %(prog)s --build FLAGS -o PROGRAM {SOURCE... | PROJECT}\n"
        "       %(prog)s --programs LEFT RIGHT [-- ARGUMENT...]\n"
        "       %(prog)s LEFT.trace RIGHT.trace",
        epilog="FLAGS are xvcc's, and may name a target: 'gfx942 -use_fast_math'. "
        "Exit status: 0 if the two agree, 1 if they differ, 2 for trouble.",
    )
    add = parser.add_argument
    add("files", nargs="+", help=f"{projects.FILES_HELP}; or two programs or traces")
    add("--left", metavar="FLAGS", help="the first configuration")
    add("--right", metavar="FLAGS", help="the second configuration")
    add("--flags", default="", help="for both sides, such as -I and -D")
    projects.add_project_options(parser)
    add("--stdin", type=Path, default=Path(os.devnull), metavar="FILE", help="the program's input")
    add("--timeout", type=float, default=600, metavar="SECONDS", help="for one run (default: 600)")
    add("--build", metavar="FLAGS", help="only build a program that writes a trace")
    add("-o", "--output", type=Path, help="the program that --build writes")
    add("--programs", action="store_true", help="run two programs from --build")
    words, arguments = split_program_arguments(sys.argv[1:])
    options = parser.parse_intermixed_args(
        join_option_values(
            words, {"--left", "--right", "--flags", "--build"} | projects.DASHED_OPTIONS
        )
    )
    options.arguments = arguments
    options.has_sides = options.left is not None or options.right is not None
    if not 0 < options.timeout <= LONGEST_TIMEOUT:
        parser.error(f"--timeout must be more than 0 and at most {LONGEST_TIMEOUT}")
    if (options.build is None) != (options.output is None):
        parser.error("--build and -o go together")
    if options.has_sides + options.programs + (options.build is not None) > 1:
        parser.error("--left and --right, --build and --programs exclude each other")
    if options.build is None and not options.has_sides and len(options.files) != 2:
        parser.error("give --left and --right, or two traces")
    projects.check_project_options(parser, options)
    return options


def build_project(options: argparse.Namespace, flags: list[str], program: Path) -> None:
    jobs = len(os.sched_getaffinity(0))
    print(f"xvcc-diff: building the project with {shlex.join(flags)}", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="xvcc-diff-") as scratch:
        recipe = projects.recipe_of(options, flags, Path(scratch, "project"), jobs)

        def compile_(number: int, unit: Unit) -> Product:
            return unit.compile(TRACED if unit.is_cuda else [], Path(scratch, f"{number}.o"))

        with ThreadPoolExecutor(jobs) as pool:
            objects = dict(zip(recipe.units, pool.map(compile_, itertools.count(), recipe.units)))
        product = recipe.link(objects, WRAPPING, Path(scratch, "program"))
        if product.has_failed:
            problem = f"the program did not build with {shlex.join(flags)}"
            raise Trouble(f"{problem}:\n{product.log.rstrip()}")
        write_atomically(program, product.path.read_bytes())
        shutil.copymode(product.path, program)


def build(configuration: str | None, options: argparse.Namespace, program: Path) -> list[str]:
    """Returns the command that runs it."""
    flags = words_of_configuration(f"{options.flags} {configuration or ''}")
    if projects.names_project(options):
        build_project(options, flags, program)
    else:
        try:
            build_program([*flags, *TRACED, *WRAPPING, *options.files], program)
        except Trouble:
            raise Trouble(f"the program did not build with {shlex.join(flags)}") from None
    return [*launcher_of(flags), str(program)]


class Recorder:
    """Runs the two programs."""

    def __init__(
        self, commands: list[list[str]], folder: Path, stdin: Path, timeout: float
    ) -> None:
        self.commands, self.folder = dict(paired(SIDES, commands)), folder
        self.input = stdin.read_bytes()
        self.timeout = timeout
        self.outputs: dict[str, bytes] = {}

    def record(self, side: str, focus: str) -> Trace:
        closely = ", more closely" if focus else ""
        print(f"xvcc-diff: running the {side} side{closely}", file=sys.stderr)
        path = self.folder / f"{side}.trace"
        path.unlink(missing_ok=True)
        environment = {key: v for key, v in os.environ.items() if key != "XVCC_TRACE_FOCUS"}
        environment |= {"XVCC_TRACE": str(path)} | ({"XVCC_TRACE_FOCUS": focus} if focus else {})
        try:
            run = subprocess.run(
                self.commands[side],
                env=environment,
                input=self.input,
                capture_output=True,
                timeout=self.timeout,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise Trouble(
                f"the {side} side was stopped after {self.timeout:g} s. Each launch is waited for, "
                "so a kernel that waits for the host or for another kernel can't be traced. "
                "If the program is only slow, raise --timeout."
            ) from None
        status = describe_status(run.returncode)
        if run.returncode and side not in self.outputs:
            print(run.stderr[-SHOWN_ERROR_BYTES:].decode(errors="replace"), end="", file=sys.stderr)
            print(f"xvcc-diff: the {side} side failed ({status})", file=sys.stderr)
        self.outputs.setdefault(side, run.stdout)
        # A program that fails its own check has still left a whole trace.
        try:
            trace = read_trace(path)
        except (Trouble, OSError):
            raise Trouble(f"the {side} side left no whole trace ({status})") from None
        if not trace.launches:
            raise Trouble(f"the {side} side ran no kernel ({status})")
        return trace

    def record_both(self, focus: str) -> list[Trace]:
        return [self.record(side, focus) for side in SIDES]


def start_diagnosis(left: Trace, right: Trace) -> Diagnosis:
    diagnosis = Diagnosis(left, right)
    diagnosis.add(left, right)
    return diagnosis


def conclude(diagnosis: Diagnosis, text: str | None) -> int:
    count = len(diagnosis.left.launches)
    print(text or f"No difference in {count} launch{'' if count == 1 else 'es'}.")
    return DIFFER if text else AGREE


def has_lost_records(traces: list[Trace]) -> bool:
    return any(launch.has_lost_records for trace in traces for launch in trace.launches.values())


def diagnose(recorder: Recorder) -> int:
    traces = recorder.record_both("")
    diagnosis = start_diagnosis(*traces)
    while focus := search.next_focus(*traces):
        explained = {finding.launch.focus.launch for finding in diagnosis.operations}
        if explained >= traces[0].launches.keys():
            break
        traces = recorder.record_both(focus)
        diagnosis.add(*traces)
    diagnosis.has_lost_records = has_lost_records(traces)
    for focus in search.further_focuses(diagnosis.left, diagnosis.right):
        diagnosis.add(*recorder.record_both(focus))

    def is_repeatable() -> bool:
        return not search.differing_launches(diagnosis.left, recorder.record("left", ""))

    status = conclude(diagnosis, diagnosis.text(is_repeatable))
    left, right = (recorder.outputs[side] for side in SIDES)
    if status == AGREE and (difference := first_difference("output", left, right, Rule())):
        print(f"xvcc-diff: note: the host code prints another {difference}", file=sys.stderr)
    return status


def compare_files(paths: list[str]) -> int:
    traces = [read_trace(Path(path)) for path in paths]
    for ours, theirs in zip(*(trace.launches.values() for trace in traces)):
        if ours.focus != theirs.focus and ours.shape == theirs.shape:
            raise Trouble("the two traces were recorded with different values of XVCC_TRACE_FOCUS")
    diagnosis = start_diagnosis(*traces)
    if not diagnosis.operations and (focus := search.next_focus(*traces)):
        print(f"The traces differ. Record both sides again with XVCC_TRACE_FOCUS={focus}")
        return DIFFER
    diagnosis.has_lost_records = has_lost_records(traces)
    return conclude(diagnosis, diagnosis.text(lambda: True))


def main() -> int:
    options = parse_options()
    if options.build is not None:
        build(options.build, options, options.output)
        return AGREE
    if not options.has_sides and not options.programs:
        return compare_files(options.files)
    with tempfile.TemporaryDirectory(prefix="xvcc-diff-") as scratch:
        folder = Path(scratch)
        if options.programs:
            commands = [[os.path.abspath(file)] for file in options.files]
        else:
            with ThreadPoolExecutor() as pool:
                commands = list(
                    pool.map(
                        build,
                        [options.left, options.right],
                        [options] * 2,
                        [folder / "left", folder / "right"],
                    )
                )
        commands = [command + options.arguments for command in commands]
        return diagnose(Recorder(commands, folder, options.stdin, options.timeout))
