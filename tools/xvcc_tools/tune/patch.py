"""Writes changes into the text of a source as pragmas, and the result as a patch."""

import codecs
import difflib
import io
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Set
from pathlib import Path

from xvcc_tools.tune.sites import VALUES, Change, Function, Site, Sources


def spell(faster: Set[str], default: Set[str] = frozenset()) -> str:
    words = [f"{name}({VALUES[name][0]})" for name in VALUES if name in faster]
    return " ".join(words + [f"{name}({VALUES[name][1]})" for name in VALUES if name in default])


def is_in_body(site: Site, function: Function) -> bool:
    return 0 < function.body <= site.lines.first and site.lines.last <= function.lines.last


def for_whole_function(sites: list[Site], chosen: dict[Site, set[str]]) -> set[str]:
    """The settings that several of a body's sites get, and none is spared."""
    return {
        setting
        for setting in VALUES
        if sum(setting in chosen[site] for site in sites) > 1
        and all(setting in chosen[site] for site in sites if setting in site.settings)
    }


def pragmas_by_line(sites: list[Site], changes: Iterable[Change]) -> dict[int, list[str]]:
    """For one file: what goes before each line."""
    chosen: dict[Site, set[str]] = defaultdict(set)
    for site, setting in changes:
        chosen[site].add(setting)
    pragmas: dict[int, list[str]] = defaultdict(list)
    bodies: dict[Function, list[Site]] = defaultdict(list)
    for site in sites:
        if is_in_body(site, site.function):
            bodies[site.function].append(site)
    hoisted = {function: for_whole_function(body, chosen) for function, body in bodies.items()}
    for function, settings in hoisted.items():
        if settings:
            pragmas[function.body].append(f"fp {spell(settings)}")

    # The sites around the current one, each with the settings that are in force inside it.
    outer: list[tuple[Site, set[str]]] = []
    pops: dict[int, int] = defaultdict(int)
    for site in sorted(sites, key=lambda site: (site.lines.first, -site.lines.last)):
        outer = [entry for entry in outer if entry[0].lines.holds(site.lines)]
        inherited = set(outer[-1][1]) if outer else set()
        if is_in_body(site, site.function):
            inherited |= hoisted[site.function]
        added, spared = chosen[site] - inherited, (inherited & site.settings) - chosen[site]
        if added or spared:
            pragmas[site.lines.first] += ["push", f"fp {spell(added, spared)}"]
            pops[site.lines.last + 1] += 1
        outer.append((site, (inherited | added) - spared))
    for line, count in pops.items():
        pragmas[line][:0] = ["pop"] * count
    return pragmas


def with_intrinsic(line: bytes, call: Site, newline: bytes) -> bytes:
    """Gives the call a line of its own."""
    start, end = call.columns
    indentation = line[: len(line) - len(line.lstrip())] + b"    "
    pieces = [line[:start].rstrip(), b"#pragma xvcc push", b"#pragma xvcc fp intrinsics(on)"]
    pieces += [indentation + line[start:end], b"#pragma xvcc pop"]
    return newline.join([*pieces, indentation + line[end:].lstrip(b" ")])


def patched_text(content: bytes, sites: list[Site], changes: Set[Change]) -> bytes:
    lines = content.splitlines(keepends=True)
    newline = b"\r\n" if lines[0].endswith(b"\r\n") else b"\n"
    calls = [call for site in sites if (site, "intrinsics") not in changes for call in site.calls]
    for call in sorted(calls, key=lambda call: call.columns, reverse=True):
        if (call, "intrinsics") in changes:
            lines[call.lines.first - 1] = with_intrinsic(lines[call.lines.first - 1], call, newline)

    pragmas = pragmas_by_line(sites, changes)
    mark = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
    lines[0] = lines[0].removeprefix(mark)
    if len(lines) + 1 in pragmas and not lines[-1].endswith((b"\n", b"\r")):
        lines[-1] += newline
    return mark + b"".join(
        b"".join(b"#pragma xvcc " + text.encode() + newline for text in pragmas.get(number, []))
        + line
        for number, line in enumerate([*lines, b""], 1)
    )


def patched_files(sources: Sources, sites: list[Site], changes: Set[Change]) -> dict[Path, bytes]:
    return {
        file: patched_text(sources[file].content, [s for s in sites if s.file == file], changes)
        for file in sorted({site.file for site, _ in changes})
    }


def header_name(name: bytes) -> bytes:
    """As GNU diff and git write it."""
    escaped = re.sub(rb'[\0-\x1f"\\]', lambda match: b"\\%03o" % match[0][0], name)
    if escaped != name:
        return b'"' + escaped + b'"'
    return name + b"\t" if b" " in name else name


def unified_diff(sources: Sources, patched: dict[Path, bytes], root: Path) -> bytes:
    lines: list[bytes] = []
    for file, content in patched.items():
        name = os.fsencode(file.relative_to(root))
        lines += difflib.diff_bytes(
            difflib.unified_diff,
            io.BytesIO(sources[file].content).readlines(),
            io.BytesIO(content).readlines(),
            header_name(b"a/" + name),
            header_name(b"b/" + name),
        )
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for line in lines
    )
