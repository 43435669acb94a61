"""Times cuBLAS and cuFFT on the CPU, beside direct calls of the libraries below them."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from project import add_build_option

SOURCE = Path(__file__).resolve().with_name("overhead.cu")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    build = parser.parse_args().build
    xvcc, clang = str(build / "bin/xvcc"), str(build / "lib/xvcc/llvm/bin/clang++")
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder, "overhead"))
        # KISS FFT is a header, so it gets the compiler and the flags that xvcc's own copy has.
        direct = str(Path(folder, "direct.o"))
        command = [clang, "-O3", "-fcx-limited-range", "-c", str(SOURCE.with_name("Direct.cpp"))]
        subprocess.run([*command, "-o", direct], check=True)
        libraries = ["-lcublas", "-lcufft", "-l:libopenblas.so.0"]
        command = [xvcc, "--offload-arch=cpu", "-O2", str(SOURCE), direct, *libraries]
        subprocess.run([*command, "-o", program], check=True)
        return subprocess.run([program], check=False).returncode
