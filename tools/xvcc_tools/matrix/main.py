"""Builds and runs programs for every target and flag set, and compares their results."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from xvcc_tools.common import (
    AGREE,
    TROUBLE,
    Trouble,
    join_option_values,
    printable,
    split_program_arguments,
    split_words,
    write_atomically,
)
from xvcc_tools.matrix import bundle, page, report
from xvcc_tools.matrix.config import is_below, nearest, read_plan
from xvcc_tools.matrix.plan import Plan, Program, Target, local_targets
from xvcc_tools.matrix.reading import WORK_PREFIX
from xvcc_tools.matrix.results import Results, Verdict
from xvcc_tools.matrix.runner import Runner
from xvcc_tools.numbers import Rule, add_rule_options, given_rule
from xvcc_tools.project.cmake import is_project

DEFAULT_CONFIG = Path("xvcc-matrix.toml")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="xvcc-matrix",
        description=__doc__,
        usage="%(prog)s [OPTION...] [FILE...] [-- ARGUMENT...]",
        epilog="Exit status: 0 if all cells pass, 1 for a wrong result, 2 for any other trouble.",
    )
    add = parser.add_argument
    add(
        "files", nargs="*", type=Path, help="programs of one source each, CMake folders, or a .toml"
    )
    add("--link", action="store_true", help="the sources make one program")
    add("--config", type=Path, help=f"a TOML file (with no files: {DEFAULT_CONFIG})")
    add("--target", action="append", help="cpu, gfx942, sm_90, nvcc or nvcc:sm_90; repeatable")
    add("--flags", action="append", help="one flag set, which may be empty; repeatable")
    add("--reference", metavar="COLUMN", help="such as 'cpu -use_fast_math' (default: the first)")
    add_rule_options(parser)
    add("--status-only", action="store_true", help="judge by the exit status alone")
    add("--input-file", action="append", metavar="NAME", help="the programs read it; repeatable")
    add("--output-file", action="append", metavar="NAME", help="compare this file too; repeatable")
    add("--timeout", type=float, help=f"seconds for one run (default: {Plan.timeout})")
    add("-j", "--jobs", type=int, default=os.cpu_count(), help="cells at a time")
    add(
        "-o", "--output", type=Path, default=Path("xvcc-matrix-results"), help="the reports' folder"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--bundle", type=Path, metavar="FILE.tar.xz", help="build, to run elsewhere")
    mode.add_argument("--merge", action="store_true", help="join the result files that are given")
    words, arguments = split_program_arguments(sys.argv[1:])
    options = parser.parse_intermixed_args(join_option_values(words, {"--flags"}))
    options.arguments = tuple(arguments)
    for name in [*(options.input_file or ()), *(options.output_file or ())]:
        if not is_below(name):
            parser.error(f"'{name}' must be below the folder where the program runs")
    for name in ("timeout", "jobs"):
        value = getattr(options, name)
        if value is not None and not 0 < value < 1e9:
            parser.error(f"--{name} can't be {value}")
    options.rule = given_rule(parser, options)
    return options


def rule_from(options: argparse.Namespace, rule: Rule | None) -> Rule | None:
    if options.status_only:
        return None
    return replace(rule or Rule(), **options.rule) if options.rule else rule


def program_at(path: Path) -> Program:
    if is_project(path):
        return Program(path.resolve().name, path.resolve())
    if not path.is_file():
        raise Trouble(f"'{path}' is neither a source file nor a folder with a CMakeLists.txt")
    return Program(str(path), Path.cwd(), (str(path),))


def programs_at(files: list[Path], options: argparse.Namespace) -> list[Program]:
    programs = [program_at(path) for path in files]
    if options.link and programs:
        if any(program.is_project for program in programs):
            raise Trouble("--link takes sources, not CMake projects")
        programs = [replace(programs[0], sources=tuple(map(str, files)))]
    return programs


def with_options(program: Program, options: argparse.Namespace) -> Program:
    inputs = tuple(options.input_file or ())
    if missing := next((name for name in inputs if not (program.folder / name).exists()), None):
        raise Trouble(f"there is no file '{missing}' in '{program.folder}'")
    return replace(
        program,
        rule=rule_from(options, program.rule),
        arguments=options.arguments or program.arguments,
        inputs=program.inputs + inputs,
        outputs=program.outputs + tuple(options.output_file or ()),
    )


def make_plan(options: argparse.Namespace) -> Plan:
    files = [path for path in options.files if path.suffix != ".toml"]
    configs = [path for path in [options.config, *options.files] if path and path not in files]
    if len(configs) > 1:
        raise Trouble(f"one configuration is enough, but '{configs[1]}' is a second")
    if not configs and not files and DEFAULT_CONFIG.exists():
        configs = [DEFAULT_CONFIG]
    plan = read_plan(configs[0]) if configs else Plan()
    plan.programs = [with_options(p, options) for p in plan.programs + programs_at(files, options)]
    if options.target:
        described = {target.name: target for target in plan.targets}
        plan.targets = [described.get(name) or Target.named(name) for name in options.target]
    plan.targets = list(dict.fromkeys(plan.targets or local_targets()))
    plan.flag_sets = list(dict.fromkeys(options.flags or plan.flag_sets or [""]))
    plan.reference = options.reference or plan.reference
    plan.timeout = options.timeout or plan.timeout
    check(plan, options)
    return plan


def check(plan: Plan, options: argparse.Namespace) -> None:
    if not plan.programs:
        raise Trouble("there is no program to run; see --help")
    columns = [column.name for column in plan.columns]
    for names in ([program.name for program in plan.programs], columns):
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise Trouble(f"'{twice}' is listed twice; give each its own name")
    for flags in plan.flag_sets:
        split_words(flags)
    if not options.reference and plan.reference not in (None, *columns):
        problem = f"there is no column '{plan.reference}'; {nearest(plan.reference or '', columns)}"
        raise Trouble(f"{plan.reference_place}: {problem}")
    Results(columns, reference=plan.reference).judge()
    # Before the work is done.
    if not options.bundle:
        options.output.mkdir(parents=True, exist_ok=True)
    elif not options.bundle.parent.is_dir():
        raise Trouble(f"there is no folder '{options.bundle.parent}' for the bundle")


def write_reports(results: Results, folder: Path, work: Path) -> int:
    results.judge()
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / "results.json", results.to_json())
    write_atomically(folder / "results.html", page.html_page(results).encode(errors="replace"))
    report.write_junit(results, work, folder / "junit.xml")
    print(report.terminal_text(results))
    print(f"The page is {folder / 'results.html'}")
    return results.exit_status


def merge(options: argparse.Namespace) -> Results:
    if not options.files:
        raise Trouble("--merge needs result files")
    results = Results([], reference=options.reference)
    for path in options.files:
        results.merge(bundle.read_results(path / "results.json" if path.is_dir() else path))
    results.rows = {name: rule_from(options, rule) for name, rule in results.rows.items()}
    return results


def write_bundle(runner: Runner, path: Path) -> int:
    ready = runner.build(runner.probe())
    results = runner.results()
    bundle.mark_waiting(results, ready)
    cells = (entry.unbuilt_cell() for entry in runner.entries)
    unbuilt = [cell for cell in cells if cell and cell.verdict != Verdict.DOES_NOT_APPLY]
    for cell in unbuilt:
        print(printable(f"{cell.row} [{cell.column}]: {cell.verdict}: {cell.reason}"))
    if not ready:
        raise Trouble("nothing was built, so there is no bundle")
    bundle.write_bundle(path, ready, results)
    print(f"Run it with: tar -xf {shlex.quote(path.name)} && {bundle.TOP}/run.sh")
    return TROUBLE if unbuilt else AGREE


def main() -> int:
    options = parse_options()
    # A bundled project runs under the path where it was built, which every machine must have.
    parent = "/tmp" if options.bundle else None
    with tempfile.TemporaryDirectory(prefix=WORK_PREFIX, dir=parent) as scratch:
        work = Path(scratch)
        if options.merge:
            return write_reports(merge(options), options.output, work)
        runner = Runner(make_plan(options), work, options.jobs, bool(options.bundle))
        if options.bundle:
            return write_bundle(runner, options.bundle)
        try:
            runner.run()
        except KeyboardInterrupt:
            print("xvcc-matrix: interrupted; the finished cells are kept", file=sys.stderr)
        return write_reports(runner.results(), options.output, work)
