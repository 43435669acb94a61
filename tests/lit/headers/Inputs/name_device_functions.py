"""Reads nvcc's preprocessed device side, and writes a file that names its device functions."""

import re
import sys

NOT_OFFERED = re.compile(
    r"""
    # Internal to the toolkit's headers.
      .*_impl | __nvvm_.* | __\w+Atomic[A-Z]\w* | __cuda.* | __cmath_power | __pow_helper
    # Undocumented, or listed in docs/targets.md.
    | __nv_memcpy_async_.* | __nv_aligned_device_malloc | __pm\d | __prof_trigger
    | (__)?(all|any|ballot) | syncthreads_\w+ | d(add|sub|mul) | \w+2double | double2[a-z]+
    """,
    re.VERBOSE,
)
DECLARATION = re.compile(r"__attribute__\(\(device\)\)([^;{]*)")
ATTRIBUTE = re.compile(r"__attribute__ ?\(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)\)")


def main() -> None:
    text = re.sub(r"(?m)^#.*", "", sys.stdin.read())
    names = set()
    for declaration in DECLARATION.findall(text):
        found = re.search(r"(operator\b.*|\w+)\s*\(", ATTRIBUTE.sub("", declaration))
        if found and not found[1].startswith(("operator", "_U", "sizeof", "__attribute__")):
            names.add(found[1])
    offered = sorted(name for name in names if not NOT_OFFERED.fullmatch(name))
    if len(offered) < 600:
        sys.exit(f"found only {len(offered)} functions")
    print("namespace names {", *(f"using ::{name};" for name in offered), "}", sep="\n")


main()
