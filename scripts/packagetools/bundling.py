"""Adds to an installation what it would otherwise need from the machine."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from project import Failure

from packagetools.environment import PARTS, STATIC_FROM_DEBIAN

BACK_ENDS = {"X86", "AMDGPU", "NVPTX"}
BUILTINS = "lib/clang/22/lib/linux/libclang_rt.builtins-x86_64.a"
# Of these, the archive holds only code that was linked into xvcc.
LINKED_IN = {"libstdcxx-devel_linux-64", "llvmdev"}


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def is_elf(file: Path) -> bool:
    return file.is_file() and not file.is_symlink() and file.read_bytes().startswith(b"\x7fELF")


def programs_of(stage: Path) -> list[Path]:
    """The programs and libraries that run as parts of xvcc."""
    own = stage / "lib/xvcc"
    folders = [stage / "bin", own, own / "emulate", own / "llvm/bin", own / "llvm/lib"]
    return [file for folder in folders for file in sorted(folder.iterdir()) if is_elf(file)]


def symbols_of(*files: Path) -> set[str]:
    return set(re.findall(r" ([\w.$]+)(?:@.*)?$", output_of("nm", "-D", *files), re.MULTILINE))


def link_small_llvm(tools: Path, users: list[Path], output: Path) -> None:
    """libLLVM from conda-forge's own objects, with only what `users` need."""
    config = tools / "bin/llvm-config"
    others = "|".join(set(output_of(config, "--targets-built").split()) - BACK_ENDS)
    unwanted = rf"libLLVM({others}|Exegesis|TableGen|FileCheck|Testing)"
    archives = output_of(config, "--link-static", "--libfiles").split()
    archives = [each for each in archives if not re.match(unwanted, Path(each).name)]
    # clang calls the registration of every back end.
    symbols = symbols_of(tools / "lib" / output.name)
    registrations = [name for name in symbols if re.match(rf"LLVMInitialize({others})", name)]
    source, versions = output.with_suffix(".c"), output.with_suffix(".map")
    source.write_text("".join(f"void {name}(void) {{}}\n" for name in sorted(registrations)))
    # The emulator looks the disassembler up by name.
    kept = [*sorted(symbols & symbols_of(*users)), "LLVMInitialize*", "LLVM*Disasm*"]
    node = f"LLVM_{output.name.split('.so.')[1]}"
    versions.write_text(f"{node} {{ global: {'; '.join(kept)}; local: *; }};\n")
    options = f"-soname,{output.name},--version-script,{versions},-Bsymbolic-functions,-z,defs"
    command = [
        str(tools / "bin/clang++"),
        "-shared",
        "-fPIC",
        "-s",
        "-fuse-ld=lld",
        "-o",
        str(output),
    ]
    command += [
        "-xc",
        str(source),
        "-xnone",
        f"-Wl,{options},--undefined-version,--gc-sections,--icf=safe,--whole-archive",
    ]
    command += [*archives, "-Wl,--no-whole-archive", "-lz", "-l:libzstd.so.1", "-l:libxml2.so.16"]
    subprocess.run([*command, "-pthread", "-ldl", "-lrt"], check=True)
    source.unlink()
    versions.unlink()


def add_llvm(tools: Path, stage: Path) -> list[Path]:
    """Gives the files of `tools` that it took."""
    llvm = stage / "lib/xvcc/llvm"
    llvm.unlink()
    (llvm / "bin").mkdir(parents=True)
    shutil.copytree(tools / "lib/clang/22/include", llvm / "lib/clang/22/include")
    (llvm / BUILTINS).parent.mkdir(parents=True)
    shutil.copy(tools / BUILTINS, llvm / BUILTINS)
    programs = [tools / "bin" / name for name in ("clang", "lld", "offload-arch")]
    needed = re.findall(r"=> (\S+)", output_of("ldd", *programs))
    libraries = {Path(os.path.normpath(path)) for path in needed}
    files = programs + sorted(path for path in libraries if path.is_relative_to(tools))
    whole = next(file for file in files if file.name.startswith("libLLVM"))
    for file in set(files) - {whole}:
        copy = llvm / file.relative_to(tools)
        subprocess.run(["strip", "-o", copy, file], check=True)
        # conda writes its prefix into some, as the place of their /etc and /share.
        prefix = os.fsencode(tools)
        copy.write_bytes(copy.read_bytes().replace(prefix, b"/" * len(prefix)))
    link_small_llvm(tools, programs_of(stage), llvm / "lib" / whole.name)
    (llvm / "bin/clang++").symlink_to("clang")
    (llvm / "bin/ld.lld").symlink_to("lld")
    return [tools / BUILTINS, *(file.resolve() for file in files)]


def point_to_libraries(tools: Path, stage: Path) -> None:
    """An RPATH comes before LD_LIBRARY_PATH, where a cluster's modules put older libraries."""
    for file in programs_of(stage):
        path = f"$ORIGIN/{os.path.relpath(stage / 'lib/xvcc/llvm/lib', file.parent)}"
        subprocess.run(
            [tools / "bin/patchelf", "--force-rpath", "--set-rpath", path, file], check=True
        )


def add_licences(folder: Path, taken: list[Path], notices: Path) -> None:
    """Of each package that gave a file."""
    for prefix in (folder / name for name in ("tools", *PARTS)):
        for record in (json.loads(file.read_bytes()) for file in prefix.glob("conda-meta/*.json")):
            files = {prefix / name for name in record["files"]}
            if (
                prefix.name == "tools"
                and record["name"] not in LINKED_IN
                and files.isdisjoint(taken)
            ):
                continue
            to = notices / f"{record['name']}-{record['version']}"
            texts = Path(record["extracted_package_dir"], "info/licenses")
            to.mkdir(parents=True, exist_ok=True)
            (to / "SPDX").write_text(record["license"] + "\n")
            if texts.is_dir():
                shutil.copytree(texts, to, dirs_exist_ok=True)
    for package in STATIC_FROM_DEBIAN:
        (notices / package).mkdir()
        shutil.copy(f"/usr/share/doc/{package}/copyright", notices / package)
    # GCC's libraries, iconv, MPFR and GMP refer to these.
    for name in "GPL-3", "LGPL-3", "LGPL-2.1":
        shutil.copy(f"/usr/share/common-licenses/{name}", notices)
    shutil.copy("/usr/share/doc/libstdc++6/copyright", notices / "GCC")


def check_that_it_stands_alone(folder: Path, stage: Path) -> None:
    for file in stage.rglob("*"):
        if file.is_symlink() and not file.resolve().is_relative_to(stage):
            raise Failure(f"'{file}' links to a place outside the archive")
        if file.is_file() and os.fsencode(folder) in file.read_bytes():
            raise Failure(f"'{file}' holds the path of the build")


def add_everything(folder: Path, stage: Path) -> None:
    tools, own = folder / "tools", stage / "lib/xvcc"
    taken = add_llvm(tools, stage)
    point_to_libraries(tools, stage)
    for generation in "12", "13":
        for part in "include", "lib":
            shutil.copytree(folder / f"cccl-{generation}" / part, own / "cccl" / generation / part)
    tomli = next((folder / "tomli").rglob("tomli/__init__.py")).parent
    shutil.copytree(tomli, own / "tomli", ignore=shutil.ignore_patterns("__pycache__"))
    add_licences(folder, taken, stage / "share/doc/xvcc/licences")
    check_that_it_stands_alone(folder, stage)
