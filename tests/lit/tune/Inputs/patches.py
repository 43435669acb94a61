"""Run in a folder with shapes.cu. A patch must change the chosen sites, and only those."""

import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, sys.argv[1])
from xvcc_tools.project.recipe import recipe_of_files
from xvcc_tools.tune.builder import Builder
from xvcc_tools.tune.patch import patched_files, unified_diff

HEADER = Path("my folder/é.cuh")
HEADER.parent.mkdir()
HEADER.write_bytes(
    b"\xef\xbb\xbftemplate <class T> __device__ T ratio(T a, T b) { return std::sin(a) / b; }\r\n"
    b"// caf\xe9\r\n"
    b"inline __device__ float last(float x) { return powf(x, x); }"
)


def inspected(folder: str) -> Builder:
    builder = Builder(recipe_of_files(["shapes.cu"], ["--offload-arch=cpu"]), Path(folder), 1)
    builder.inspect({"intrinsics", "prec_div", "prec_sqrt"})
    return builder


def replaced_lines() -> list[bytes]:
    """The text of the lines on which the compiler replaces a function."""
    command = ["xvcc", "--offload-arch=cpu", "-c", "-Rpass=xvcc-fp", "shapes.cu"]
    log = subprocess.run(command, stderr=subprocess.PIPE, text=True, check=True).stderr
    places = {tuple(line.split(":")[:2]) for line in log.splitlines() if "replaced by" in line}
    return sorted(Path(file).read_bytes().splitlines()[int(n) - 1].strip() for file, n in places)


with tempfile.TemporaryDirectory() as scratch:
    builder = inspected(scratch)
for site in builder.sites:
    lines = site.lines
    print(site.file.name, f"{lines.first}-{lines.last}", site.function.name, *sorted(site.settings))

# All but three: the body of a loop whose condition is chosen, and two others.
spared = [s for s in builder.sites if s.lines.first in (21, 28, 50)]
changes = {(site, "intrinsics") for site in builder.sites if site not in spared}
changes = {(site, setting) for site, setting in changes if setting in site.settings}
# And of the three calls in the last of those, the innermost and the one that stands alone.
changes |= {(call, "intrinsics") for call in spared[-1].calls}
patched = patched_files(builder.sources, builder.sites, changes)
patch = unified_diff(builder.sources, patched, Path.cwd())
for command in (["patch", "-s", "-p1"], ["git", "apply", "--whitespace=nowarn"]):
    for file in patched:
        file.write_bytes(builder.sources[file].content)
    subprocess.run(command, input=patch, check=True)
    assert all(file.read_bytes() == content for file, content in patched.items()), command

header = HEADER.read_bytes()
assert header.startswith(b"\xef\xbb\xbf#pragma") and header.count(b"\n") == header.count(b"\r\n")
for line in replaced_lines():
    print("replaced:", line.decode())
