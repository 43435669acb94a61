"""Names the first floating-point operation whose result differs between two configurations."""

import argparse
import os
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
)
from xvcc_tools.diff import report, search
from xvcc_tools.diff.trace import Trace, read_trace

TRACING = ["-include", "xvcc/cuda/trace.h", "-Xlinker", "--wrap=cudaLaunchKernel,--wrap=cudaMemcpy"]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="xvcc-diff",
        description=__doc__,
        usage="%(prog)s --left FLAGS --right FLAGS SOURCE... [-- ARGUMENT...]\n"
        "       %(prog)s --build FLAGS -o PROGRAM SOURCE...\n"
        "       %(prog)s --programs LEFT RIGHT [-- ARGUMENT...]\n"
        "       %(prog)s LEFT.trace RIGHT.trace",
        epilog="FLAGS are xvcc's, and may name a target: 'gfx942 -use_fast_math'. "
        "Exit status: 0 if the two agree, 1 if they differ, 2 for trouble.",
    )
    add = parser.add_argument
    add("files", nargs="+", help="sources, two traced programs, or two traces")
    add("--left", metavar="FLAGS", help="the first configuration")
    add("--right", metavar="FLAGS", help="the second configuration")
    add("--flags", default="", help="for both sides, such as -I and -D")
    add("--build", metavar="FLAGS", help="only build a program that writes a trace")
    add("-o", "--output", type=Path, help="the program that --build writes")
    add("--programs", action="store_true", help="run two programs from --build")
    words, arguments = split_program_arguments(sys.argv[1:])
    options = parser.parse_intermixed_args(
        join_option_values(words, {"--left", "--right", "--flags", "--build"})
    )
    options.arguments = arguments
    options.has_sides = options.left is not None or options.right is not None
    if (options.build is None) != (options.output is None):
        parser.error("--build and -o go together")
    if options.build is None and not options.has_sides and len(options.files) != 2:
        parser.error("give --left and --right, or two traces")
    return options


def build(configuration: str | None, options: argparse.Namespace, program: Path) -> list[str]:
    """Returns the command that runs it."""
    flags = words_of_configuration(f"{options.flags} {configuration or ''}")
    build_program([*flags, *TRACING, *options.files], program)
    return [*launcher_of(flags), str(program)]


def record(command: list[str], side: str, path: Path, focus: str) -> Trace:
    print(f"xvcc-diff: running the {side} side{', more closely' if focus else ''}", file=sys.stderr)
    environment = {key: v for key, v in os.environ.items() if key != "XVCC_TRACE_FOCUS"}
    environment |= {"XVCC_TRACE": str(path)} | ({"XVCC_TRACE_FOCUS": focus} if focus else {})
    path.unlink(missing_ok=True)
    status = subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False
    ).returncode
    # A program that fails its own check has still left a whole trace.
    try:
        trace = read_trace(path)
    except (Trouble, OSError):
        raise Trouble(f"the {side} side left no whole trace ({describe_status(status)})") from None
    if not trace.launches:
        raise Trouble(f"the {side} side ran no kernel ({describe_status(status)})")
    return trace


def conclude(overview: list[Trace], findings: list[search.Finding]) -> int:
    parting = search.first_parting(*overview)
    if findings:
        print(report.describe(findings))
    elif parting is None:
        print(f"No difference in {len(overview[0].launches)} launches.")
        return AGREE
    elif suspect := search.unordered_suspect(overview[0], overview[1], parting):
        print(report.describe_unordered(*suspect))
    else:
        print(
            f"The sides differ after {parting} launches, but in no recorded operation on equal "
            "operands.\nLook at the host code, the inputs, half precision, inline PTX or a race."
        )
    return DIFFER


def diagnose(commands: list[list[str]], folder: Path) -> int:
    def record_both(focus: str) -> list[Trace]:
        sides = zip(commands, ["left", "right"], strict=True)
        return [record(command, side, folder / f"{side}.trace", focus) for command, side in sides]

    traces = overview = record_both("")
    findings: list[search.Finding] = []
    while focus := search.next_focus(*traces):
        if findings and all(launch.counts for launch in traces[0].launches.values()):
            break
        traces = record_both(focus)
        findings = search.find(*traces) or findings
    return conclude(overview, findings)


def compare_files(paths: list[str]) -> int:
    traces = [read_trace(Path(path)) for path in paths]
    findings = search.find(*traces)
    if not findings and (focus := search.next_focus(*traces)):
        print(f"The traces differ. Record both sides again with XVCC_TRACE_FOCUS={focus}")
        return DIFFER
    return conclude(traces, findings)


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
        return diagnose([command + options.arguments for command in commands], folder)
