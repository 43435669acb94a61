"""Runs xvcc's conformance programs and a sample of its Math API on this machine's GPU, and writes a
report to send to the project."""

import argparse
import os
import platform
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from xvcc_tools.common import BIN, XVCC, Trouble, has_amd_gpu, nvidia_architecture
from xvcc_tools.matrix.config import read_plan
from xvcc_tools.matrix.main import write_reports
from xvcc_tools.matrix.plan import Plan, Target
from xvcc_tools.matrix.reading import WORK_PREFIX
from xvcc_tools.matrix.runner import Runner
from xvcc_tools.tables import family_of

PLAN = BIN.parent / "lib/xvcc/selftest/plan.toml"
REPORT = "xvcc-selftest-report.tar.gz"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="xvcc-selftest",
        description=__doc__,
        epilog="Exit status: 0 if all tests pass, 1 for a wrong result, 2 for any other trouble.",
    )
    add = parser.add_argument
    add("--target", help="as for --offload-arch (default: this machine's GPU, or else cpu)")
    add("--only", default="", metavar="TEXT", help="the tests whose name has this in it")
    add("--timeout", type=int, default=300, help="seconds after which a test counts as hanging")
    add("-j", "--jobs", type=int, default=os.cpu_count(), help="tests at a time")
    add("-o", "--output", type=Path, default=Path("xvcc-selftest-results"), help="a folder")
    options = parser.parse_args()
    if min(options.timeout, options.jobs) < 1:
        parser.error("--timeout and --jobs must be at least 1")
    if options.output.is_file():
        parser.error(f"-o needs a folder, and '{options.output}' is a file")
    return options


def make_plan(options: argparse.Namespace) -> Plan:
    target = options.target or nvidia_architecture() or ("native" if has_amd_gpu() else "cpu")
    family = "amd" if target == "native" and has_amd_gpu() else family_of(target)
    if not family:
        raise Trouble(f"xvcc has no target '{target}'")
    plan = read_plan(PLAN)
    # In this plan, a skip names a family of targets.
    plan.programs = [
        program
        for program in plan.programs
        if options.only in program.name and all(skip.target != family for skip in program.skips)
    ]
    if not plan.programs:
        raise Trouble(f"no test has '{options.only}' in its name")
    plan.targets, plan.flag_sets, plan.timeout = [Target.named(target)], [""], options.timeout
    return plan


def describe_machine() -> str:
    version = subprocess.run([XVCC, "--version"], capture_output=True, text=True, check=False)
    rocm = Path("/opt/rocm/.info/version")
    rocm_version = rocm.read_text().strip() if rocm.exists() else "not in /opt/rocm"
    return f"{version.stdout}{platform.platform()}\nROCm: {rocm_version}\n"


def main() -> int:
    options = parse_options()
    plan = make_plan(options)
    options.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=WORK_PREFIX) as scratch:
        runner = Runner(plan, Path(scratch), options.jobs, False)
        try:
            runner.run()
        except KeyboardInterrupt:
            print("xvcc-selftest: interrupted; the finished tests are kept", file=sys.stderr)
        status = write_reports(runner.results(), options.output, Path(scratch))
    (options.output / "machine.txt").write_text(describe_machine(), encoding="utf-8")
    with tarfile.open(options.output / REPORT, "w:gz") as report:
        for name in "results.json", "results.html", "machine.txt":
            report.add(options.output / name, f"xvcc-selftest/{name}")
    print(f"Please send {options.output / REPORT} to the project, whatever it says.")
    return status
