"""Runs a test on AMD's own libraries, on an emulated card.

PART is `kernels`, for rocBLAS's kernels alone, or the first word of some programs' names, in this
folder or in tests/programs/libraries.
"""

import argparse
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from project import ROOT, Failure, Skip, add_build_option, installed_folder, launcher_for

FOLDERS = [ROOT / "tests/programs/libraries", Path(__file__).resolve().parent]


def compile_program(build: Path, card: str, source: Path, program: Path) -> None:
    flags = re.search(r"^// flags:(.*)", source.read_text(encoding="utf-8"), re.MULTILINE)
    command = [str(build / "bin/xvcc"), f"--offload-arch={card}", f"-I{ROOT}/tests/support"]
    command += [*shlex.split(flags[1] if flags else ""), str(source), "-o", str(program)]
    subprocess.run(command, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("card")
    parser.add_argument("part")
    arguments = parser.parse_args()
    build, card, part = arguments.build, arguments.card, arguments.part

    libraries = installed_folder("install-amd-libraries")
    if not (libraries / f"lib/products/TensileLibrary_lazy_{card}.dat").exists():
        raise Skip(f"this needs AMD's libraries; run scripts/install-amd-libraries {card}")
    launcher = [*launcher_for(build, card), str(libraries / "run")]
    if part == "kernels":
        subprocess.run([*launcher, str(build / "tests/amd-libraries/rocblas_kernels")], check=True)
        return

    sources = [source for folder in FOLDERS for source in sorted(folder.glob(f"{part}_*.cu"))]
    if not sources:
        raise Failure(f"no program's name starts with '{part}_'")
    with tempfile.TemporaryDirectory() as folder:
        for source in sources:
            program = Path(folder, source.stem)
            compile_program(build, card, source, program)
            subprocess.run([*launcher, str(program)], check=True)
