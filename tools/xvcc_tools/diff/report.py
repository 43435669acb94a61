"""The diagnosis, as text."""

import linecache
import math
import os
import subprocess

from xvcc_tools.diff.causes import ATOMICS, REGROUPING, Cause, cause_of
from xvcc_tools.diff.exact import exact_value
from xvcc_tools.diff.search import Finding
from xvcc_tools.diff.trace import Launch, Record, Site


def places(site: Site) -> list[tuple[str, int, int]]:
    """The innermost first. A file below the current folder gets its short name."""
    split = (line.rsplit(":", 2) for line in site.place.splitlines())
    return [
        (f.removeprefix(os.getcwd() + "/"), int(line), int(column)) for f, line, column in split
    ]


def site_of(finding: Finding) -> Site:
    return finding.left.site if finding.left.site.place else finding.right.site


def line_of(site: Site) -> str:
    return next((f"{file}:{line}" for file, line, _ in places(site)), "(no line)")


def heading(site: Site, cause: Cause) -> list[str]:
    if not places(site):
        return [f"(no line): first difference: {cause.name}"]
    (file, line, column), *callers = places(site)
    lines = [f"{file}:{line}:{column}: first difference: {cause.name}"]
    if source := linecache.getline(file, line).rstrip().replace("\t", " "):
        lines += [f"{line:6} | {source}", f"{'':6} | {'^':>{column}}"]
    return lines + [f"  called at {file}:{line}:{column}" for file, line, column in callers]


def kernel_of(launch: Launch) -> str:
    name = launch.kernel.name if launch.kernel else "(not traced)"
    demangled = subprocess.run(["c++filt", name], capture_output=True, text=True, check=False)
    return f"{demangled.stdout.strip()}, launch {launch.focus.launch + 1}"


def coordinates(index: int, extent: tuple[int, ...]) -> str:
    return str(tuple(index // math.prod(extent[:axis]) % extent[axis] for axis in range(3)))


def shown(record: Record) -> list[str]:
    formats = {"f": "{:.9g}", "d": "{:.17g}", "i": "{}"}
    return [formats[t].format(v) for t, v in zip(record.site.types, record.values(), strict=True)]


def infix(record: Record) -> str:
    leaves, stack = shown(record)[1:], list[str]()
    for word in record.site.formula.split():
        if word.isdigit():
            stack.append(leaves[int(word)])
        elif word in "+-*/":
            stack[-2:] = [f"({stack[-2]} {word} {stack[-1]})"]
        else:
            return f"{word}({', '.join(stack)})"
    return stack[0][1:-1]


def advice(cause: Cause) -> str:
    if not cause.pragma:
        return "no flag fixes the order; add in a fixed order, or in integers"
    return f"#pragma xvcc fp {cause.pragma}    or, for the whole file, {cause.flag}"


def describe(findings: list[Finding]) -> str:
    first = findings[0]
    launch, (block, thread) = first.launch, divmod(first.thread, first.launch.block_size)
    # The side that shows more of a fused or regrouped tree.
    full = max(first.left, first.right, key=lambda record: len(record.site.types))
    facts = {
        "kernel": kernel_of(launch),
        "thread": f"{coordinates(thread, launch.block)} of block {coordinates(block, launch.grid)}",
        "operands": infix(full),
        "left": shown(first.left)[0],
        "right": shown(first.right)[0],
        "exact": exact_value(full.site.formula, full.values()[1:]),
        "fix": advice(cause_of(first)),
    }
    lines = heading(site_of(first), cause_of(first))
    lines += [f"  {name:9} {fact}" for name, fact in facts.items() if fact]

    worst: dict[tuple[str, Cause], float] = {}
    for finding in findings:
        key = line_of(site_of(finding)), cause_of(finding)
        worst[key] = max(worst.get(key, 0), finding.size)
    lines += ["", "Lines that start a difference, by its largest relative size:"]
    for (line, cause), size in sorted(worst.items(), key=lambda item: -item[1]):
        lines.append(f"  {size:8.2e}  {line}: {cause.name}: #pragma xvcc fp {cause.pragma}")
    return "\n".join(lines)


def describe_unordered(site: Site, launch: Launch) -> str:
    cause = ATOMICS if site.name == "atomic" else REGROUPING
    lines = [f"  {'kernel':9} {kernel_of(launch)}", f"  {'fix':9} {advice(cause)}"]
    note = "No single operation differs on equal operands, and this one's order is open."
    return "\n".join([*heading(site, cause), *lines, note])
