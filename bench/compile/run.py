#!/usr/bin/python3
"""Times `xvcc -c` beside `nvcc -c`, taking turns, and prints the best of a few runs of each.

The target is to be no slower than nvcc by the clock. It needs the CUDA toolkit, but no GPU.
"""

import argparse
import resource
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ONE_KERNEL = "__global__ void scale(float *x, float k) { x[threadIdx.x] *= k; }\n"
THRUST = """#include <thrust/device_vector.h>
#include <thrust/sort.h>
void order(thrust::device_vector<float> &v) { thrust::sort(v.begin(), v.end()); }
"""


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds by the clock, and of all processors together."""
    clock, processor = time.perf_counter(), processor_seconds()
    subprocess.run(command, check=True)
    return time.perf_counter() - clock, processor_seconds() - processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    compilers = [str(ROOT / "build" / "bin" / "xvcc"), "nvcc"]
    pricing = (ROOT / "examples" / "option_pricing.cu").read_text(encoding="utf-8")

    print("| source | xvcc | nvcc | xvcc, processor time | nvcc, processor time |")
    print("|---|---|---|---|---|")
    for name, text in [
        ("one kernel", ONE_KERNEL),
        ("option pricing", pricing),
        ("Thrust sort", THRUST),
    ]:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder) / "source.cu"
            source.write_text(text, encoding="utf-8")
            flags = ["-O2", "-w", "-arch=sm_90", "-c", str(source), "-o", f"{folder}/source.o"]
            rounds = [[measure([each, *flags]) for each in compilers] for _ in range(runs)]
        best = [min(one[who][what] for one in rounds) for what in (0, 1) for who in (0, 1)]
        print(
            f"| {name} | " + " | ".join(f"{seconds:.2f} s" for seconds in best) + " |", flush=True
        )


if __name__ == "__main__":
    main()
