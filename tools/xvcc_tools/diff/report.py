"""The diagnosis, as text."""

from __future__ import annotations

import math
import os
import re
import subprocess
from pathlib import Path

from xvcc_tools.common import printable, without_policy_tag
from xvcc_tools.diff.causes import Cause, cause_of
from xvcc_tools.diff.compare import Finding
from xvcc_tools.diff.exact import exact_value
from xvcc_tools.diff.trace import Launch, Record, Site
from xvcc_tools.pairing import paired


def places(site: Site) -> list[tuple[str, int, int]]:
    """The innermost first. A file below the current folder gets its short name."""
    split = re.findall(r"(.+?):(\d+):(\d+)\n", site.place, re.DOTALL)
    return [
        (os.path.normpath(file).removeprefix(os.getcwd() + "/"), int(line), int(column))
        for file, line, column in split
    ]


def site_of(finding: Finding) -> Site:
    return finding.left.site if finding.left.site.place else finding.right.site


def line_of(site: Site) -> str:
    return next((f"{file}:{line}" for file, line, _ in places(site)), "(no line)")


def quotation(file: str, line: int, column: int) -> list[str]:
    """The source's line, if it is on this machine, with a mark under the column."""
    try:
        source = Path(file).read_bytes().splitlines()[line - 1]
    except (OSError, IndexError):
        return []
    # A column counts bytes.
    text, before = (
        printable(part.decode("utf-8-sig", errors="replace").replace("\t", " "))
        for part in (source.rstrip(), source[: max(column - 1, 0)])
    )
    return [f"{line:6} | {text}", f"{'':6} | {' ' * len(before)}^"]


def passage(site: Site, title: str, facts: dict[str, str | None]) -> str:
    lines = [f"(no line): {title}"]
    if places(site):
        (file, line, column), *callers = places(site)
        lines = [f"{file}:{line}:{column}: {title}", *quotation(file, line, column)]
        lines += [f"  called at {file}:{line}:{column}" for file, line, column in callers]
    return "\n".join(lines + [f"  {name:9} {fact}" for name, fact in facts.items() if fact])


def kernel_of(launch: Launch) -> str:
    name = launch.kernel.name if launch.kernel else "(not traced)"
    demangled = subprocess.run(["c++filt", name], capture_output=True, text=True, check=False)
    return f"{without_policy_tag(demangled.stdout.strip())}, launch {launch.focus.launch + 1}"


def coordinates(index: int, extent: tuple[int, ...]) -> str:
    return str(tuple(index // math.prod(extent[:axis]) % extent[axis] for axis in range(3)))


def shown(record: Record) -> list[str]:
    formats = {"f": "{:.9g}", "d": "{:.17g}", "i": "{}", "l": "{}"}
    return [formats[t].format(v) for t, v in paired(record.site.types, record.values())]


def infix(record: Record) -> str:
    leaves, stack = shown(record)[1:], list[str]()
    for word in record.site.formula.split():
        if word.isdigit():
            stack.append(leaves[int(word)])
        elif word in ("+", "-", "*", "/", "<", ">", "!="):
            stack[-2:] = [f"({stack[-2]} {word} {stack[-1]})"]
        else:
            return f"{word}({', '.join(stack)})"
    return stack[0][1:-1]


def advice(cause: Cause) -> str:
    return cause.remedy or f"{cause.fix}    or, for the whole file, {cause.flag}"


def whereabouts(finding: Finding) -> dict[str, str | None]:
    launch, (block, thread) = finding.launch, divmod(finding.thread, finding.launch.block_size)
    return {
        "kernel": kernel_of(launch),
        "thread": f"{coordinates(thread, launch.block)} of block {coordinates(block, launch.grid)}",
    }


def describe_operation(finding: Finding) -> str:
    # The side that shows more of a fused or regrouped tree.
    full = max(finding.left, finding.right, key=lambda record: len(record.site.types))
    cause = cause_of(finding)
    facts = whereabouts(finding) | {
        "operands": infix(full),
        "left": shown(finding.left)[0],
        "right": shown(finding.right)[0],
        "exact": exact_value(full.site.formula, full.values()[1:]),
        "fix": advice(cause),
    }
    return passage(site_of(finding), f"first difference: {cause.name}", facts)


def describe_unordered(site: Site, launch: Launch, cause: Cause) -> str:
    facts: dict[str, str | None] = {"kernel": kernel_of(launch), "fix": advice(cause)}
    text = passage(site, f"first difference: {cause.name}", facts)
    return f"{text}\nNo single operation of this launch differs on equal operands."


def describe_store(store: Finding) -> str:
    values = {"left": shown(store.left)[0], "right": shown(store.right)[0]}
    return passage(site_of(store), "first differing store", whereabouts(store) | values)


def ranking(findings: list[Finding], suspects: list[tuple[Site, Cause]]) -> str:
    worst: dict[tuple[str, Cause], float] = {}
    for finding in findings:
        key = line_of(site_of(finding)), cause_of(finding)
        worst[key] = max(worst.get(key, 0), finding.size)
    sizes = {key: f"{size:.2e}" for key, size in sorted(worst.items(), key=lambda each: -each[1])}
    for site, cause in suspects:
        sizes.setdefault((line_of(site), cause), "perhaps")
    lines = [f"  {size:>8}  {line}: {c.name}: {c.fix}" for (line, c), size in sizes.items()]
    return "\n".join(["Lines that start a difference, by its largest relative size:", *lines])
