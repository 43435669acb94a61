"""Builds and runs programs for every target and flag set, and compares their results."""

import argparse
import os
import re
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
    split_words,
    write_atomically,
)
from xvcc_tools.matrix import bundle, report
from xvcc_tools.matrix.config import read_plan
from xvcc_tools.matrix.plan import Plan, Program, Target, local_targets
from xvcc_tools.matrix.results import Results
from xvcc_tools.matrix.runner import Runner
from xvcc_tools.numbers import Rule

DEFAULT_CONFIG = Path("xvcc-matrix.toml")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="xvcc-matrix",
        description=__doc__,
        epilog="Exit status: 0 if all cells pass, 1 for a wrong result, 2 for any other trouble.",
    )
    add = parser.add_argument
    add(
        "files", nargs="*", type=Path, help="programs of one source each, CMake folders, or a .toml"
    )
    add("--config", type=Path, help=f"a TOML file (with no files: {DEFAULT_CONFIG})")
    add("--target", action="append", help="cpu, gfx942, sm_90, nvcc or nvcc:sm_90; repeatable")
    add("--flags", action="append", help="one flag set, which may be empty; repeatable")
    add("--reference", metavar="COLUMN", help="such as 'cpu -use_fast_math' (default: the first)")
    add("--ulp", type=float, help="accept numbers this many ulp apart")
    add("--precision", choices=["float", "double"], help="of the ulps in text (default: float)")
    add("--tolerance", type=float, help="accept this relative difference")
    add("--absolute", type=float, help="accept this absolute difference")
    add("--ignore", metavar="REGEX", help="leave out the lines that match")
    add("--status-only", action="store_true", help="judge by the exit status alone")
    add("--output-file", action="append", metavar="NAME", help="compare this file too; repeatable")
    add("--timeout", type=float, help=f"seconds for one run (default: {Plan.timeout})")
    add("-j", "--jobs", type=int, default=os.cpu_count())
    add(
        "-o", "--output", type=Path, default=Path("xvcc-matrix-results"), help="the reports' folder"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--bundle", type=Path, metavar="FILE.tar.xz", help="build, to run elsewhere")
    mode.add_argument("--merge", action="store_true", help="join the result files that are given")
    options = parser.parse_intermixed_args(join_option_values(sys.argv[1:], {"--flags"}))
    for name in ("ulp", "tolerance", "absolute", "timeout", "jobs"):
        value = getattr(options, name)
        if value is not None and not (value >= 0 if name in vars(Rule()) else 0 < value < 1e9):
            parser.error(f"--{name} can't be {value}")
    try:
        re.compile(options.ignore or "")
    except re.error as error:
        parser.error(f"--ignore is not a regular expression: {error}")
    return options


def rule_from(options: argparse.Namespace, rule: Rule | None) -> Rule | None:
    given = {key: value for key in vars(Rule()) if (value := getattr(options, key)) is not None}
    if options.status_only:
        return None
    return replace(rule or Rule(), **given) if given else rule


def program_at(path: Path) -> Program:
    if (path / "CMakeLists.txt").exists():
        return Program(path.resolve().name, path.resolve())
    if not path.is_file():
        raise Trouble(f"'{path}' is neither a source file nor a folder with a CMakeLists.txt")
    return Program(str(path), Path.cwd(), (str(path),))


def make_plan(options: argparse.Namespace) -> Plan:
    files = [path for path in options.files if path.suffix != ".toml"]
    configs = [path for path in [options.config, *options.files] if path and path not in files]
    if len(configs) > 1:
        raise Trouble(f"one configuration is enough, but '{configs[1]}' is a second")
    if not configs and not files and DEFAULT_CONFIG.exists():
        configs = [DEFAULT_CONFIG]
    plan = read_plan(configs[0]) if configs else Plan()
    plan.programs = [
        replace(
            p, rule=rule_from(options, p.rule), outputs=p.outputs + tuple(options.output_file or ())
        )
        for p in plan.programs + [program_at(path) for path in files]
    ]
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
    Results(columns, reference=plan.reference).judge()
    if options.bundle and (project := next((p for p in plan.programs if p.is_project), None)):
        raise Trouble(f"the CMake project '{project.name}' can't be bundled: its tests need CTest")


def write_reports(results: Results, folder: Path, work: Path) -> int:
    results.judge()
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / "results.json", results.to_json())
    write_atomically(folder / "results.html", report.html_page(results).encode(errors="replace"))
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
    ready = runner.build(is_local=False)
    results = runner.results()
    bundle.mark_waiting(results, ready)
    unbuilt = [cell for entry in runner.entries if (cell := entry.unbuilt_cell())]
    for cell in unbuilt:
        print(report.printable(f"{cell.row} [{cell.column}]: {cell.verdict}: {cell.reason}"))
    if not ready:
        raise Trouble("nothing was built, so there is no bundle")
    bundle.write_bundle(path, ready, results)
    print(f"Run it with: tar -xf {shlex.quote(path.name)} && {bundle.TOP}/run.sh")
    return TROUBLE if unbuilt else AGREE


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory(prefix="xvcc-matrix-") as scratch:
        work = Path(scratch)
        if options.merge:
            return write_reports(merge(options), options.output, work)
        runner = Runner(make_plan(options), work, options.jobs)
        if options.bundle:
            return write_bundle(runner, options.bundle)
        try:
            runner.run(runner.build(is_local=True))
        except KeyboardInterrupt:
            print("xvcc-matrix: interrupted; the finished cells are kept", file=sys.stderr)
        return write_reports(runner.results(), options.output, work)
