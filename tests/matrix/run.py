"""Runs the test programs in xvcc-matrix, here or as a bundle for another machine.

They and a sample of the Math API run on NVIDIA, the emulated AMD cards and the CPU, under four flag
sets. A target that no result file has is run here.
"""

import argparse
import json
import os
import re
import shlex
import signal
import subprocess
import tempfile
from pathlib import Path

from mathtools.folder import Folder
from mathtools.matrix_rows import Table, accuracy_rows
from matrix_page import matrix_page
from project import ROOT, Failure, add_build_option, has_nvidia_gpu, tables

NVIDIA, CARDS = "sm_90", tables.DEFAULT_CARDS
FAMILIES = {name: tables.family_of(name) for name in (NVIDIA, *CARDS, "cpu")}
# The settings that each flag set makes. The programs' host code has their references, so it stays
# strict.
FLAG_SETS = {
    "": "",
    "-use_fast_math": " ".join(f"{name}({value})" for name, value in tables.FAST_MATH.items()),
    "-Xarch_device -ffast-math": "no_nans(on) no_infs(on) no_signed_zeros(on) reassociate(on) "
    "reciprocal(on) fmad(on) prec_div(off)",
    "-ffp-reproducible": "reproducible(on)",
    "-ffp-nvidia-bits": "nvidia_bits(on)",
}


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("results", nargs="*", type=Path, help="what a bundle wrote, or an earlier run's folder")
    add("--target", action="append", choices=FAMILIES, help="repeatable (default: all)")
    add("--flags", action="append", choices=FLAG_SETS, metavar="SET", help="likewise")
    add("--only", type=pattern, default="", metavar="REGEX", help="the rows whose name matches")
    add("--bundle", type=Path, metavar="FILE.tar.xz", help="only build, to run elsewhere")
    add("--page", type=Path, metavar="FILE", help="write the manual's page there")
    add_build_option(parser)
    add("-j", "--jobs", type=int, default=os.cpu_count())
    add("-o", "--output", type=Path, default=ROOT / "build/matrix", help="the reports' folder")
    return parser.parse_args()


def contradiction(need: str, flags: str) -> bool:
    setting, _, value = need.partition("(")
    if not any(f"{setting}(" in made for made in FLAG_SETS.values()) or value not in (
        "on)",
        "off)",
    ):
        raise Failure(f"no flag set decides '{need}', which a test program needs")
    return any(made.startswith(f"{setting}(") and made != need for made in FLAG_SETS[flags].split())


def program_row(case: Table) -> Table:
    skips = [
        {"target": target, "reason": f"it is for {' and '.join(case['families'])}"}
        for target, family in FAMILIES.items()
        if case["families"] and family not in case["families"]
    ]
    for flags in FLAG_SETS:
        if flags and "." in case["name"]:
            skips.append({"flags": flags, "reason": "it has flags of its own"})
        elif lost := [need for need in case["needs"] if contradiction(need, flags)]:
            skips.append({"flags": flags, "reason": f"its checks need {' '.join(lost)}"})
    # A flag may name another source, from the program's own folder.
    folder = Path(case["source"]).parent
    own = [str(folder / flag) if flag.endswith(".cu") else flag for flag in case["flags"]]
    options = [f"-I{ROOT}/tests/support", f"-I{ROOT}", "-s", *own]
    return {
        "name": case["name"],
        "sources": [case["source"]],
        "flags": shlex.join(options),
        "skip": skips,
    }


def write_plan(folder: Folder, options: argparse.Namespace) -> Path:
    runner = [str(ROOT / "scripts/check"), "programs", "describe"]
    rows = accuracy_rows(folder, list(FLAG_SETS), ROOT) + list(
        map(program_row, json.loads(subprocess.check_output(runner)))
    )
    # One build serves both cards.
    emulator = str(folder.build / "bin/xvcc-emulate")
    cards = [
        {"name": card, "arch": ",".join(CARDS), "launcher": shlex.join([emulator, card])}
        for card in CARDS
    ]
    programs = [row for row in rows if options.only.search(row["name"])]
    if not programs:
        raise Failure(f"no row matches '{options.only.pattern}'")
    flags = options.flags or list(FLAG_SETS)
    return folder.write_plan({"flags": flags, "timeout": 600, "target": cards, "program": programs})


def main() -> int:
    options = parse_options()
    tool = str(options.build / "bin/xvcc-matrix")
    with tempfile.TemporaryDirectory() as scratch:

        def merge(files: list[Path], output: Path, shows: bool) -> tuple[int, Table]:
            (output / "results.json").unlink(missing_ok=True)
            command = [tool, "--merge", *map(str, files), "-o", str(output)]
            status = subprocess.call(command, stdout=None if shows else subprocess.DEVNULL)
            return status, json.loads((output / "results.json").read_bytes())

        files, targets = [], options.target or list(FAMILIES)
        if options.results:
            files = [Path(scratch, "given")]
            given = merge(options.results, files[0], shows=False)[1]
            targets = [target for target in targets if target not in given["columns"]]
        if NVIDIA in targets and not (options.target or options.bundle or has_nvidia_gpu()):
            print(f"skipped {NVIDIA}: there is no NVIDIA GPU here; see --bundle")
            targets.remove(NVIDIA)
        if targets:
            plan = write_plan(Folder(Path(scratch, "plan"), options), options)
            command = [tool, str(plan), f"-j{options.jobs}", *(f"--target={t}" for t in targets)]
            if options.bundle:
                return subprocess.call([*command, "--bundle", options.bundle])
            # The tool ends at an interruption, and keeps its finished cells.
            signal.signal(signal.SIGINT, lambda *_: None)
            files.append(Path(scratch, "here"))
            subprocess.call([*command, "-o", files[-1]], stdout=subprocess.DEVNULL)
        status, results = merge(files, options.output, shows=True)
    if options.page:
        options.page.write_text(matrix_page(results, list(FAMILIES), list(FLAG_SETS)), "utf-8")
    return status
