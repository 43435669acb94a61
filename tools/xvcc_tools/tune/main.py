"""Finds which fast math is worth its error in a program, and writes it as a patch of pragmas."""

import argparse
import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

from xvcc_tools.common import (
    AGREE,
    Trouble,
    join_option_values,
    launcher_of,
    split_program_arguments,
    split_words,
    words_of_configuration,
    write_atomically,
)
from xvcc_tools.numbers import Rule, add_rule_options, given_rule
from xvcc_tools.project import options as projects
from xvcc_tools.tables import FAST_MATH
from xvcc_tools.tune.builder import Builder
from xvcc_tools.tune.lab import BASELINE, LEAST_REPEATS, Choice, Lab
from xvcc_tools.tune.moves import plan_moves
from xvcc_tools.tune.patch import patched_files, unified_diff
from xvcc_tools.tune.program import FIRST_TIMEOUT, Program
from xvcc_tools.tune.report import FAST_MATH_FLAG, Report
from xvcc_tools.tune.search import Search
from xvcc_tools.tune.sites import VALUES

# The others are promises about all inputs, which no run can check.
DEFAULT_SETTINGS = (*FAST_MATH, "reassociate", "reciprocal")
NO_GAIN = 1


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="xvcc-tune",
        description=__doc__,
        usage="%(prog)s [OPTION...] {SOURCE... | PROJECT} [-- ARGUMENT...]",
        epilog="Exit status: 0 if it recommends a change, 1 if none is worth it, 2 for trouble.",
    )
    add = parser.add_argument
    add("files", nargs="+", help=projects.FILES_HELP)
    add("--target", help="cpu, sm_90 or gfx942 (default: this machine's GPU, or else cpu)")
    add("--flags", default="", help="xvcc's, such as -I, -D and -l")
    projects.add_project_options(parser)
    add_rule_options(parser)
    add("--status-only", action="store_true", help="judge by the program's exit status alone")
    add(
        "--check", metavar="COMMAND", help="judge by its exit status; it reads the program's output"
    )
    add("--output-file", action="append", default=[], type=Path, metavar="NAME",
        help="compare this file too; repeatable")  # fmt: skip
    add("--settings", default=",".join(DEFAULT_SETTINGS), help="to try (default: %(default)s)")
    add("--repeats", type=int, default=7, help="runs for a close call (default: %(default)s)")
    add("--timeout", type=float,
        help=f"seconds for one run (default: {FIRST_TIMEOUT}, then from the first's)")  # fmt: skip
    add("--time-limit", type=float, default=240, help="seconds to search (default: %(default)s)")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)), help="builds at once")
    add("-o", "--output", type=Path, default="xvcc-tune.patch", help="default: %(default)s")
    words, arguments = split_program_arguments(sys.argv[1:])
    options = parser.parse_intermixed_args(
        join_option_values(words, {"--flags"} | projects.DASHED_OPTIONS)
    )
    options.arguments = arguments
    projects.check_project_options(parser, options)
    rule = given_rule(parser, options)
    if options.status_only and (rule or options.output_file):
        parser.error("--status-only compares nothing, so it takes no limit and no --output-file")
    is_compared = rule or options.output_file or not (options.status_only or options.check)
    options.rule = Rule(**rule) if is_compared else None
    if options.check is not None:
        options.check = split_words(options.check)
        if not options.check or not shutil.which(options.check[0]):
            parser.error(f"--check: there is no command '{''.join(options.check[:1])}'")
    for name in ("timeout", "time_limit", "jobs"):
        if (value := getattr(options, name)) is not None and not 0 < value < 1e9:
            parser.error(f"--{name.replace('_', '-')} can't be {value}")
    if options.repeats < LEAST_REPEATS:
        parser.error(f"--repeats must be at least {LEAST_REPEATS}, to tell a gain from noise")
    options.settings = set(options.settings.split(","))
    for name in options.settings - VALUES.keys():
        parser.error(f"--settings can't have '{name}'; choose from {', '.join(VALUES)}")
    return options


def flags_of(options: argparse.Namespace) -> list[str]:
    target = f" --offload-arch={options.target}" if options.target else ""
    flags = words_of_configuration(options.flags + target)
    if launcher_of(flags) or "XVCC_EMULATED_CARD" in os.environ:
        raise Trouble(
            "that card would be emulated here, and an emulator's time says nothing about a GPU's; "
            "tune on the card itself, or with --target cpu"
        )
    return flags


def check_written_files(options: argparse.Namespace, builder: Builder) -> None:
    sources = {Path(file).resolve() for file in options.files} | builder.sources.keys()
    for path in [options.output, *options.output_file]:
        if path.resolve() in sources:
            raise Trouble(f"'{path}' is one of the program's sources, and can't be an output")
    if options.output.is_dir() or not os.access(options.output.parent, os.W_OK):
        raise Trouble(f"can't write '{options.output}'")


def write_patch(builder: Builder, best: Choice, path: Path) -> Path:
    """Returns the folder that it applies in. An empty patch replaces that of an earlier run."""
    patched = patched_files(builder.sources, builder.sites, best.changes)
    root = Path(os.path.commonpath([Path.cwd(), *patched]))
    if patched or path.exists():
        write_atomically(path, unified_diff(builder.sources, patched, root))
    return root


def helpers_on(device: str, builder: Builder) -> set[str]:
    """Off NVIDIA, a flush takes time unless the whole kernel flushes."""
    helpers = {"ftz"} if device.startswith("NVIDIA") else set()
    # No remark tells where a pragma has switched these off.
    if not any(re.search(rb"intrinsics\s*\(\s*off", f.content) for f in builder.sources.values()):
        helpers.add("intrinsics")
    return helpers


def announce(text: str) -> None:
    print(f"xvcc-tune: {text}", file=sys.stderr)


def tune(options: argparse.Namespace, builder: Builder) -> int:
    builder.inspect(options.settings)
    check_written_files(options, builder)
    announce(f"sites found: {len(builder.sites)}; timing the unchanged program")
    program = Program(
        builder,
        options.arguments,
        options.output_file,
        options.rule,
        options.check,
        options.timeout,
    )
    lab = Lab(program, options.repeats)
    try:
        builder.build([BASELINE, FAST_MATH_FLAG])
        start = time.monotonic()
        lab.measure_baseline()

        def progress() -> float:
            return (time.monotonic() - start) / float(options.time_limit)

        roots = plan_moves(builder.sites, helpers_on(program.device, builder) & options.settings)
        search = Search(lab, roots, options.jobs, progress, announce)
        outcome = search.run(beside=FAST_MATH_FLAG)
    finally:
        program.restore_output_files()
    root = write_patch(builder, outcome.best, options.output)
    report = Report(search, outcome, options.rule).text(program.device, options.output, root)
    if options.drop_flag:
        dropped = " ".join(options.drop_flag)
        report += f"\nThese builds leave out {dropped}. For their results, yours must too."
    sys.stdout.buffer.write(os.fsencode(report + "\n"))
    return AGREE if outcome.best != BASELINE else NO_GAIN


def main() -> int:
    options = parse_options()
    flags = flags_of(options)
    with tempfile.TemporaryDirectory(prefix="xvcc-tune-") as scratch:
        if Path(options.files[0]).is_dir():
            announce("building a copy of the project")
        recipe = projects.recipe_of(options, flags, Path(scratch, "project"), options.jobs)
        return tune(options, Builder(recipe, Path(scratch), options.jobs))
