"""The places where a pragma could change something, from the compiler's outline and remarks."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

# Each setting that can be tried, with its faster value and its default.
VALUES = {
    "ftz": ("on", "off"),
    "prec_div": ("off", "on"),
    "prec_sqrt": ("off", "on"),
    "intrinsics": ("on", "off"),
    "reassociate": ("on", "off"),
    "reciprocal": ("on", "off"),
    "no_signed_zeros": ("on", "off"),
    "no_nans": ("on", "off"),
    "no_infs": ("on", "off"),
}
FAST_MATH = ("ftz", "prec_div", "prec_sqrt", "intrinsics")

REMARK = re.compile(
    r"^(?P<file>.+):(?P<line>\d+):\d+: remark: (?P<change>.*): (?P<setting>\w+)\(\w+\)"
    r"(?P<cause>.*) \[-Rpass=xvcc-fp\]$",
    re.MULTILINE,
)
CONDITIONAL = re.compile(rb"\s*#\s*(if|el|endif)")


@dataclass(frozen=True, order=True)
class Lines:
    first: int
    last: int

    def holds(self, other: "Lines") -> bool:
        return self.first <= other.first and other.last <= self.last


@dataclass(frozen=True, order=True)
class Function:
    lines: Lines
    name: str
    # The line after its opening brace, or 0 if no pragma fits there.
    body: int


@dataclass(frozen=True, order=True)
class Site:
    """Whole statements on whole lines, less the sites inside them."""

    file: Path
    lines: Lines
    function: Function
    # Those that would change one of its operations.
    settings: frozenset[str]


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
# A file, a line, and a setting that changes an operation there.
Remark = tuple[Path, int, str]


def read_outline(path: Path, sources: Sources) -> None:
    for entry in json.loads(path.read_bytes())["files"]:
        name = os.fsdecode(bytes.fromhex(entry["name"]))
        file = Path(name).resolve()
        if file not in sources:
            sources[file] = SourceFile(file.read_bytes())
        sources[file].aliases.add(os.path.abspath(name))
        sources[file].spans.update(Lines(*span) for span in entry["spans"])
        sources[file].functions.update(
            Function(Lines(f["first"], f["last"]), f["name"], f["body"] or 0)
            for f in entry["functions"]
        )


def read_remarks(log: str) -> Iterator[Remark]:
    """What a pragma has chosen is the user's decision, and is left out."""
    for remark in REMARK.finditer(log):
        setting = remark["setting"]
        is_idle = setting == "reciprocal" and "divi" not in remark["change"]
        if setting in VALUES and not is_idle and "from the pragma" not in remark["cause"]:
            yield Path(remark["file"]).resolve(), int(remark["line"]), setting


def find_sites(sources: Sources, remarks: Iterable[Remark]) -> list[Site]:
    by_line: dict[tuple[Path, int], set[str]] = defaultdict(set)
    for file, line, setting in remarks:
        by_line[file, line].add(setting)
    settings: dict[tuple[Path, Lines], set[str]] = defaultdict(set)
    functions: dict[tuple[Path, Lines], Function] = {}
    for (file, line), here in sorted(by_line.items()):
        if file in sources and (span := sources[file].span_around(line)):
            settings[file, span] |= here
            function = sources[file].function_around(line) or Function(span, "no function", 0)
            functions.setdefault((file, span), function)
    return sorted(Site(*key, functions[key], frozenset(settings[key])) for key in settings)
