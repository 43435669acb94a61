"""The places where a pragma could change something, from the compiler's outline and remarks."""

from __future__ import annotations

import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Optional

from xvcc_tools.tables import FAST_MATH, SETTINGS

RELAXATIONS = ("reassociate", "reciprocal", "no_signed_zeros", "no_nans", "no_infs")
DEFAULTS = {setting.name: setting.default for setting in SETTINGS}
# Each setting that can be tried, with its faster value and its default.
VALUES = {
    name: (faster, DEFAULTS[name])
    for name, faster in (FAST_MATH | dict.fromkeys(RELAXATIONS, "on")).items()
}

# Up to the end of the line, or to what a pragma might not survive.
CALL = re.compile(rb"""(?:\w*::)*(\w+?)f?\s*(\((?:(?!/[/*])[^{}"'\\])*)""")
CONDITIONAL = re.compile(rb"\s*#\s*(if|el|endif)")


@dataclass(frozen=True, order=True)
class Lines:
    first: int
    last: int

    def holds(self, other: Lines) -> bool:
        return self.first <= other.first and other.last <= self.last


@dataclass(frozen=True, order=True)
class Function:
    lines: Lines
    name: str
    # The line after its opening brace, or 0 if no pragma fits there.
    body: int


@dataclass(frozen=True, order=True)
class Site:
    """Whole statements on whole lines, less the sites inside them; or else one call."""

    file: Path
    lines: Lines
    function: Function
    # Those that would change one of its operations.
    settings: frozenset[str]
    # Of a call, the offsets of its start and its end in its line.
    columns: tuple[int, int] = (0, 0)
    # Where the statements call several functions that have intrinsics.
    calls: tuple[Site, ...] = field(default=(), compare=False)


Change = tuple[Site, str]


@dataclass
class SourceFile:
    content: bytes
    # The paths by which the compiler opens it.
    aliases: set[str] = field(default_factory=set)
    spans: set[Lines] = field(default_factory=set)
    functions: set[Function] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.lines = self.content.splitlines(keepends=True)

    def has_whole_conditionals(self, span: Lines) -> bool:
        depth = 0
        for line in self.lines[span.first - 1 : span.last]:
            if directive := CONDITIONAL.match(line):
                if depth == 0 and directive[1] != b"if":
                    return False
                depth += {b"if": 1, b"el": 0, b"endif": -1}[directive[1]]
        return depth == 0

    def span_around(self, line: int) -> Lines | None:
        around = [span for span in self.spans if span.first <= line <= span.last]
        around.sort(key=lambda span: (span.last - span.first, span))
        return next((span for span in around if self.has_whole_conditionals(span)), None)

    def function_around(self, line: int) -> Function | None:
        return min((f for f in self.functions if f.lines.holds(Lines(line, line))), default=None)


Sources = dict[Path, SourceFile]
# The user's file for a path of the compiler's, or None if it is not theirs to patch.
Locator = Callable[[Path], Optional[Path]]


class Remark(NamedTuple):
    """A setting changes an operation, such as "division" or "sinf"."""

    file: Path
    line: int
    column: int
    setting: str
    subject: str


def read_outline(path: Path, sources: Sources, folder: Path, locate: Locator) -> None:
    """`folder` is where the compiler ran."""
    for entry in json.loads(path.read_bytes())["files"]:
        name = folder / os.fsdecode(bytes.fromhex(entry["name"]))
        if not (file := locate(name)):
            continue
        if file not in sources:
            sources[file] = SourceFile(file.read_bytes())
        sources[file].aliases.add(os.path.abspath(name))
        sources[file].spans.update(Lines(*span) for span in entry["spans"])
        sources[file].functions.update(
            Function(Lines(f["first"], f["last"]), f["name"], f["body"] or 0)
            for f in entry["functions"]
        )


def read_remarks(path: Path, folder: Path, locate: Locator) -> Iterator[Remark]:
    """Those of --fp-remarks-file. What a pragma has chosen is the user's, and is left out."""
    for remark in map(json.loads, path.read_bytes().splitlines()):
        setting, subject = remark["setting"], remark["subject"]
        is_idle = setting == "reciprocal" and subject not in ("division", "fdividef")
        if setting in VALUES and not is_idle and not remark["from_pragma"]:
            if file := locate(folder / os.fsdecode(bytes.fromhex(remark["file"]))):
                yield Remark(file, remark["line"], remark["column"], setting, subject)


def columns_of_call(line: bytes, remark: Remark) -> tuple[int, int] | None:
    """Unless a macro makes the call, or it goes on to the next line."""
    call = CALL.match(line, remark.column - 1)
    if not call or call[1] + b"f" != remark.subject.encode():
        return None
    depth = 0
    for offset in range(*call.span(2)):
        depth += (line[offset] == ord("(")) - (line[offset] == ord(")"))
        if depth == 0:
            return call.start(), offset + 1
    return None


def calls_in(site: Site, source: SourceFile, remarks: list[Remark]) -> Iterator[Site]:
    """Those that have no other in their arguments."""
    replaced = [remark for remark in remarks if remark.setting == "intrinsics"]
    for remark in replaced if len(replaced) > 1 else []:
        columns = columns_of_call(source.lines[remark.line - 1], remark)
        if columns and not any(
            other.line == remark.line and remark.column < other.column <= columns[1]
            for other in replaced
        ):
            line = Lines(remark.line, remark.line)
            yield Site(site.file, line, site.function, frozenset({"intrinsics"}), columns)


def find_sites(sources: Sources, remarks: Iterable[Remark]) -> list[Site]:
    spans: dict[tuple[Path, Lines], list[Remark]] = defaultdict(list)
    for (file, line), here in groupby(sorted(remarks), lambda remark: (remark.file, remark.line)):
        if file in sources and (span := sources[file].span_around(line)):
            spans[file, span] += here
    sites = []
    for (file, span), own in spans.items():
        function = sources[file].function_around(own[0].line) or Function(span, "no function", 0)
        site = Site(file, span, function, frozenset(remark.setting for remark in own))
        sites.append(replace(site, calls=tuple(calls_in(site, sources[file], own))))
    return sorted(sites)
