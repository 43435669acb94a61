"""The conda-forge packages that xvcc is built against, and that the archive carries."""

import shutil
import subprocess
from pathlib import Path

TOOLS = [
    *(f"{name}=22" for name in ("clangdev", "llvmdev", "lld", "compiler-rt")),
    "sysroot_linux-64=2.28",
    "gxx_impl_linux-64=14",
    # This build has no ICU, which would add 8 MB.
    "libxml2-16=*=hf2a90c1_*",
    "zlib",
    "gtest",
    "gmock",
    "patchelf",
    "rattler-build",
]
# Each of these folders gets the named packages alone.
PARTS = {
    # The last build that runs on the libstdc++ of RHEL 8.
    "tbb": ["tbb=2021.5.0=h924138e_1", "tbb-devel=2021.5.0=h924138e_1"],
    "msgpack": ["msgpack-cxx=7"],
    "xxhash": ["xxhash=0.8"],
    "tomli": ["tomli=2"],
    "cccl-12": ["cccl=2.8.5"],
    "cccl-13": ["cccl=3.2.0"],
}
# conda-forge has no static builds of these. Each has its header, and any libraries.
STATIC_FROM_DEBIAN = {
    "libboost-context-dev": ("boost", "libboost_context.a"),
    "libmpfr-dev": ("mpfr.h", "libmpfr.a"),
    "libgmp-dev": ("x86_64-linux-gnu/gmp.h", "libgmp.a"),
    "libkissfft-dev": ("kissfft",),
}
DEBIAN_PACKAGES = ["cmake", "ninja-build", "xz-utils", *STATIC_FROM_DEBIAN]
THREAD_LIBRARY = "libxvcc-tbb.so.12"


def install(prefix: Path, packages: list[str], *options: str) -> None:
    command = ["micromamba", "create", "--yes", "--prefix", str(prefix), *options]
    subprocess.run([*command, "--override-channels", "-c", "conda-forge", *packages], check=True)


def create(folder: Path) -> Path:
    """Gives the folder of the compilers, which also finds the other parts."""
    tools = folder / "tools"
    done = tools / "made-from"
    if done.exists() and done.read_text() == repr((TOOLS, PARTS, STATIC_FROM_DEBIAN)):
        return tools
    for name in "tools", *PARTS:
        shutil.rmtree(folder / name, ignore_errors=True)
    install(tools, TOOLS)
    for name, packages in PARTS.items():
        install(folder / name, packages, "--no-deps")
    for name in "tbb", "msgpack", "xxhash":
        shutil.copytree(folder / name / "include", tools / "include", dirs_exist_ok=True)
    shutil.copytree(folder / "tbb/lib", tools / "lib", symlinks=True, dirs_exist_ok=True)
    # Under a name of its own, it can't take the place of a newer oneTBB in the user's process.
    renaming = ["--set-soname", THREAD_LIBRARY, "--remove-rpath"]
    subprocess.run([tools / "bin/patchelf", *renaming, tools / "lib/libtbb.so.12"], check=True)
    for header, *libraries in STATIC_FROM_DEBIAN.values():
        for library in libraries:
            shutil.copy(Path("/usr/lib/x86_64-linux-gnu", library), tools / "lib")
        (tools / "include" / Path(header).name).symlink_to(Path("/usr/include", header))
    done.write_text(repr((TOOLS, PARTS, STATIC_FROM_DEBIAN)))
    return tools
