"""Counts each math function's instructions on an emulated AMD card, beside AMD's OCML.

It is a count, not a timing.
"""

import argparse
import ctypes
import json
import math
import random
import shlex
import statistics
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from mathtools import catalog
from mathtools.catalog import Function
from project import ROOT, Failure, add_build_option, installed_folder, tables

LLVM = Path("/usr/lib/llvm-22/bin")
BLOCKS, THREADS, SLOTS = 16, 64, 16
PACKING = {"float": "<f4x", "double": "<d", "int": "<i4x", "long": "<q"}
OCML_NAMES = {
    "cyl_bessel_i0": "i0",
    "cyl_bessel_i1": "i1",
    "normcdf": "ncdf",
    "normcdfinv": "ncdfinv",
    "norm3d": "len3",
    "norm4d": "len4",
    "rnorm3d": "rlen3",
    "rnorm4d": "rlen4",
}


@dataclass(frozen=True)
class Count:
    instructions: float
    scratch_accesses: int


def parameters_of(function: Function) -> list[str]:
    return catalog.split_call(function.parameters)[1]


def ocml_name(function: Function) -> str:
    name = function.name.removesuffix("f") if function.is_float else function.name
    return f"__ocml_{OCML_NAMES.get(name, name)}_f{32 if function.is_float else 64}"


def kernels(function: Function, is_ocml: bool) -> str:
    """One kernel that calls the function, and one that only loads and stores as much."""
    result, parameters = function.result, parameters_of(function)
    callee = function.name
    if is_ocml:
        # OCML returns the first result, and takes a private pointer for the second.
        if result == "void":
            result, parameters = parameters[0], parameters[:-1]
        callee = ocml_name(function)
    signature = f"{result}({', '.join(parameters)})"
    declaration = f"DECLARE_OCML({callee}, {signature})\n" if is_ocml else ""
    return f"{declaration}COUNTED_KERNELS({function.name}, {callee}, {signature})\n"


def build(command: list[str | Path], functions: list[Function], output: Path) -> None:
    source = output.with_suffix(".cu")
    rows = [kernels(function, output.stem == "ocml") for function in functions]
    source.write_text('#include "bench/amd/Counted.cuh"\n' + "".join(rows))
    command = [*command, "-std=c++20", f"-I{ROOT}", source, "-o", output]
    if subprocess.run(command, check=False).returncode:
        raise Failure(f"could not build {output.name}")


def ordinary_inputs(function: Function) -> bytes:
    generator = random.Random(function.name)
    ranges = [catalog.split_call(text) for text in catalog.split_call(function.inputs)[1]]
    types = parameters_of(function)

    def slot(position: int) -> bytes:
        position = min(position, len(ranges) - 1)
        spread, (low, high) = ranges[position][0], map(float, ranges[position][1])
        if spread == "Integers":
            return struct.pack(PACKING[types[position]], generator.randint(int(low), int(high)))
        value = generator.uniform(low, high)
        if spread == "Logarithmic":
            value = math.exp(generator.uniform(math.log(low), math.log(high)))
        if types[position] == "const float *":
            return struct.pack("<2f", value, -value)
        return struct.pack(PACKING.get(types[position], "<d"), value)

    return b"".join(slot(position) for _ in range(BLOCKS * THREADS) for position in range(SLOTS))


def launch_all(code: Path, functions: list[Function]) -> None:
    """Runs under xvcc-emulate."""
    hip = ctypes.CDLL("libamdhip64.so.6")

    def call(name: str, *arguments: object) -> None:
        if error := getattr(hip, name)(*arguments):
            raise Failure(f"{name} gave error {error}")

    module, kernel, slots = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_void_p()
    size = ctypes.c_size_t(8 * BLOCKS * THREADS * SLOTS)
    call("hipModuleLoad", ctypes.byref(module), bytes(code))
    call("hipMalloc", ctypes.byref(slots), size)
    arguments = (ctypes.c_void_p * 1)(ctypes.addressof(slots))
    for function in functions:
        call("hipMemcpyHtoD", slots, ordinary_inputs(function), size)
        for prefix in ("call_", "base_"):
            name = (prefix + function.name).encode()
            call("hipModuleGetFunction", ctypes.byref(kernel), module, name)
            shape = (BLOCKS, 1, 1, THREADS, 1, 1, 0)
            call("hipModuleLaunchKernel", kernel, *shape, None, arguments, None)
    call("hipDeviceSynchronize")


def count(options: argparse.Namespace, code: Path, functions: list[Function]) -> dict[str, Count]:
    log = code.with_suffix(".json")
    emulator = [options.build / "bin/xvcc-emulate", f"--statistics={log}", options.card]
    names = [function.name for function in functions]
    if subprocess.run(
        [*emulator, ROOT / "scripts/bench", "amd", "--launch", code, *names], check=False
    ).returncode:
        raise Failure(f"could not run {code.name}")
    launches = {row["kernel"]: row for row in map(json.loads, log.read_text().splitlines())}

    def work(kernel: str) -> float:
        row = launches[kernel]
        return float(row["instructions"] - row["waits"]) / int(row["waves"])

    return {
        name: Count(
            max(1, work(f"call_{name}") - work(f"base_{name}")),
            launches[f"call_{name}"]["scratch_accesses"],
        )
        for name in names
    }


def measure(options: argparse.Namespace, folder: Path) -> tuple[dict[str, Count], dict[str, Count]]:
    bitcode = installed_folder("install-rocm") / "lib/amdgcn/bitcode"
    if not (bitcode / "ocml.bc").exists():
        raise Failure("AMD's math library is missing; run scripts/install-rocm")
    symbols = subprocess.check_output([LLVM / "llvm-nm", bitcode / "ocml.bc"], text=True).split()
    functions = catalog.select(options.functions)
    shared = [function for function in functions if ocml_name(function) in symbols]
    if not shared:
        raise Failure("OCML has none of these functions")

    card = f"--offload-arch={options.card}"
    ours = [options.build / "bin/xvcc", card, "-cubin", *shlex.split(options.flags)]
    build(ours, functions, folder / "xvcc.co")
    clang: list[str | Path] = [
        LLVM / "clang++",
        "-x",
        "hip",
        "-O3",
        card,
        "-nogpuinc",
        "-mcode-object-version=5",
    ]
    clang += ["--offload-device-only", "--no-gpu-bundle-output"]
    build([*clang, f"--rocm-device-lib-path={bitcode}"], shared, folder / "ocml.co")
    return count(options, folder / "xvcc.co", functions), count(options, folder / "ocml.co", shared)


def report(ours: dict[str, Count], theirs: dict[str, Count]) -> None:
    print(f"{'function':20}{'xvcc':>8}{'OCML':>8}{'ratio':>8}")
    ratios = {name: ours[name].instructions / theirs[name].instructions for name in theirs}
    for name, counted in ours.items():
        other = f"{theirs[name].instructions:8.0f}{ratios[name]:8.2f}" if name in theirs else ""
        print(f"{name:20}{counted.instructions:8.0f}{other}")
    inexact = {f.name for f in catalog.all_functions() if f.bound != "Ulp(0)"} & set(ratios)
    for label, names in (("functions", set(ratios)), ("inexact functions", inexact)):
        if names:
            mean = statistics.geometric_mean(ratios[name] for name in names)
            print(f"geometric mean of the ratio over {len(names)} {label}: {mean:.3f}")
    using = [name for name, counted in ours.items() if counted.scratch_accesses]
    print(f"of xvcc's {len(ours)} functions, these use scratch memory:", *using or ["none"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    cards = tables.DEFAULT_CARDS
    parser.add_argument("card", nargs="?", choices=cards, default=cards[0])
    parser.add_argument("functions", nargs="*", help="names or patterns (default: all)")
    parser.add_argument("--flags", default="", help="for xvcc, such as --flags=-ffp-nvidia-bits")
    add_build_option(parser)
    if sys.argv[1:2] == ["--launch"]:
        launch_all(Path(sys.argv[2]), catalog.select(sys.argv[3:]))
        return 0
    with tempfile.TemporaryDirectory() as folder:
        report(*measure(parser.parse_args(), Path(folder)))
    return 0
