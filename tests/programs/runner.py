"""Lists, compiles and runs the test programs, or packs NVIDIA's for another machine.

A program is AREA/NAME.cu, and passes by exiting with 0. Each "// flags: ..." line is one run of
it; the second is called NAME.2. A "// targets: nvidia cpu amd" line restricts where it runs.
A "// needs: ftz(off) ..." line has the settings that its checks rely on. scripts/test-matrix leaves
out the flag sets that contradict them.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent
SUPPORT = PROGRAMS.parent / "support"
SCRIPTS = PROGRAMS.parents[1] / "scripts"
SKIPPED = 77
# The target "amd" compiles for all of these, and runs on those that are emulated.
AMD_CARDS = "gfx90a,gfx942,gfx1100,gfx1201"
EMULATED_CARDS = ["gfx942", "gfx1100"]
NVIDIA_FLAGS = [str(SUPPORT / "announce_device.cpp")]


@dataclass(frozen=True)
class Case:
    name: str
    source: Path
    flags: list[str]
    families: list[str]
    needs: list[str]

    def runs_on(self, target: str) -> bool:
        family = "amd" if target.startswith("gfx") else target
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
    families, needs = (
        " ".join(re.findall(rf"^// {key}:(.*)", text, re.MULTILINE)).split()
        for key in ("targets", "needs")
    )
    name = f"{source.parent.name}/{source.stem}"
    return [
        Case(name if run == 1 else f"{name}.{run}", source, shlex.split(flags), families, needs)
        for run, flags in enumerate(re.findall(r"^// flags:(.*)", text, re.MULTILINE) or [""], 1)
    ]


def all_cases() -> list[Case]:
    return [case for source in sorted(PROGRAMS.glob("*/*.cu")) for case in cases_of(source)]


def has_rocm() -> bool:
    command = [str(SCRIPTS / "install-rocm"), "--print-folder"]
    folder = subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    return (Path(folder) / "lib" / "libamdhip64.so.6").exists()


def run(build: Path, test: str) -> int:
    target, name = test.split("/", 1)
    source = PROGRAMS / (re.sub(r"\.\d+$", "", name) + ".cu")
    case = next(case for case in cases_of(source) if case.name == name)
    flags, cards = [f"--offload-arch={target}"], [target] if target.startswith("gfx") else []
    if target == "amd":
        flags, cards = [f"--offload-arch={AMD_CARDS}"], EMULATED_CARDS
    if target == "nvidia":
        if status := subprocess.call([SCRIPTS / "require-nvidia"]):
            return status
        flags = ["-arch=native", *NVIDIA_FLAGS]
    elif cards and not has_rocm():
        print("skipped: this needs ROCm's runtime, which scripts/install-rocm installs")
        return SKIPPED
    launchers = [[str(build / "bin" / "xvcc-emulate"), card] for card in cards] or [[]]

    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / source.stem
        if not case.compile(build, flags, program):
            return 1
        for launcher in launchers:
            if status := subprocess.run([*launcher, program], cwd=folder, check=False).returncode:
                print("failed:", shlex.join([*launcher, program.name]))
                return status
        return 0


def pack(build: Path, folder: Path, pattern: str, architecture: str, jobs: int) -> int:
    cases = [
        case for case in all_cases() if case.runs_on("nvidia") and re.search(pattern, case.name)
    ]
    (folder / "programs").mkdir(parents=True, exist_ok=True)
    shutil.copy(PROGRAMS / "run-packed.sh", folder / "run.sh")
    flags = [f"-arch={architecture}", "-cudart", "shared", "-s", "-t1", *NVIDIA_FLAGS]

    def build_one(case: Case) -> bool:
        return case.compile(build, flags, folder / "programs" / case.name.replace("/", "-"))

    with ThreadPoolExecutor(jobs) as pool:
        built = sum(pool.map(build_one, cases))
    print(f"built {built} of {len(cases)} programs in {folder}")
    return 0 if cases and built == len(cases) else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=PROGRAMS.parents[1] / "build")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("list", help="print the tests' names").add_argument("targets", nargs="+")
    commands.add_parser("run", help="run one test").add_argument("test", help="TARGET/AREA/NAME")
    commands.add_parser("describe", help="print each program's first run, as JSON")
    packer = commands.add_parser("pack", help="build the NVIDIA tests into a folder with a run.sh")
    packer.add_argument("folder", type=Path)
    packer.add_argument("pattern", nargs="?", default="", help="a regular expression for AREA/NAME")
    packer.add_argument("--arch", default="sm_90")
    packer.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()

    build = arguments.build.resolve()
    os.environ["XVCC_VERIFY"] = "1"
    if arguments.command == "run":
        return run(build, arguments.test)
    if arguments.command == "describe":
        firsts = [asdict(case) for case in all_cases() if "." not in case.name]
        print(json.dumps(firsts, default=str))
        return 0
    if arguments.command == "pack":
        return pack(
            build, arguments.folder.resolve(), arguments.pattern, arguments.arch, arguments.jobs
        )
    for case in all_cases():
        for target in filter(case.runs_on, arguments.targets):
            print(f"{target}/{case.name}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
