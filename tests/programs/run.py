"""Lists the test programs, or compiles and runs one of them.

A program is AREA/NAME.cu, and passes by exiting with 0. Each "// flags: ..." line is one run of
it; the second is called NAME.2. A "// targets: nvidia cpu amd" line restricts where it runs.
A "// needs: ftz(off) ..." line has the settings that its checks rely on. `scripts/check matrix`
leaves out the flag sets that contradict them.
A "// faults: address type" line names the sanitizers whose rules it breaks. The target
`sanitized` is the CPU with the others.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import tempfile
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

from project import Failure, add_build_option, launcher_for, require_nvidia_gpu, tables

PROGRAMS = Path(__file__).resolve().parent
SUPPORT = PROGRAMS.parent / "support"
NVIDIA_FLAGS = [str(SUPPORT / "announce_device.cpp")]


@dataclass(frozen=True)
class Case:
    name: str
    source: Path
    flags: list[str]
    families: list[str]
    needs: list[str]
    faults: list[str]

    def runs_on(self, target: str) -> bool:
        family = "cpu" if target == "sanitized" else tables.family_of(target) or target
        return not self.families or family in self.families

    def compile(self, build: Path, target_flags: list[str], output: Path) -> bool:
        command = [str(build / "bin" / "xvcc"), "-I", str(SUPPORT), "-I", str(PROGRAMS.parents[1])]
        command += [*self.flags, str(self.source), *target_flags, "-o", str(output)]
        if subprocess.run(command, cwd=self.source.parent, check=False).returncode == 0:
            return True
        print("failed:", shlex.join(command))
        return False


def cases_of(source: Path) -> list[Case]:
    text = source.read_text(encoding="utf-8")
    families, needs, faults = (
        " ".join(re.findall(rf"^// {key}:(.*)", text, re.MULTILINE)).split()
        for key in ("targets", "needs", "faults")
    )
    name = f"{source.parent.name}/{source.stem}"
    return [
        Case(
            name if run == 1 else f"{name}.{run}",
            source,
            shlex.split(flags),
            families,
            needs,
            faults,
        )
        for run, flags in enumerate(re.findall(r"^// flags:(.*)", text, re.MULTILINE) or [""], 1)
    ]


def all_cases() -> list[Case]:
    return [case for source in sorted(PROGRAMS.glob("*/*.cu")) for case in cases_of(source)]


def cards_for(case: Case) -> list[str]:
    """So that the tests stay short, most programs take both sizes of wave and one card more."""
    if case.name.startswith("amd/"):
        return tables.AMD_CARDS
    others = [card for card in tables.AMD_CARDS if card not in tables.DEFAULT_CARDS]
    return [*tables.DEFAULT_CARDS, others[zlib.crc32(case.name.encode()) % len(others)]]


def run(build: Path, test: str) -> int:
    target, _, name = test.partition("/")
    case = next((case for case in all_cases() if case.name == name), None)
    if not case:
        raise Failure(f"there is no test '{test}'; see `scripts/check programs list cpu`")
    source = case.source
    built = cards_for(case) if target == "amd" else ["cpu" if target == "sanitized" else target]
    devices = [card for card in built if target != "amd" or card in tables.EMULATED_CARDS]
    flags = [f"--offload-arch={','.join(built)}"]
    if target == "sanitized":
        for sanitizer in sorted({"address", "type"} - set(case.faults)):
            flags += ["-Xarch_device", f"-fsanitize={sanitizer}"]
    if target == "nvidia":
        require_nvidia_gpu()
        flags = ["-arch=native", *NVIDIA_FLAGS]
    launchers = [launcher_for(build, device) for device in devices]

    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / source.stem
        if not case.compile(build, flags, program):
            return 1
        for launcher in launchers:
            if status := subprocess.run([*launcher, program], cwd=folder, check=False).returncode:
                print("failed:", shlex.join([*launcher, program.name]))
                return status
        return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("list", help="print the tests' names").add_argument("targets", nargs="+")
    commands.add_parser("run", help="run one test").add_argument("test", help="TARGET/AREA/NAME")
    commands.add_parser("describe", help="print every run, as JSON")
    arguments = parser.parse_args()

    build = arguments.build.resolve()
    os.environ["XVCC_VERIFY"] = "1"
    if arguments.command == "run":
        return run(build, arguments.test)
    if arguments.command == "describe":
        print(json.dumps([asdict(case) for case in all_cases()], default=str))
        return 0
    for case in all_cases():
        for target in filter(case.runs_on, arguments.targets):
            print(f"{target}/{case.name}")
    return 0
