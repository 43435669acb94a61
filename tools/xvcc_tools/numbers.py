"""Compares outputs as text with numbers in it, or as arrays of floats."""

import argparse
import codecs
import math
import os
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

NUMBER = re.compile(
    r"(?<![\w.])([-+]?(?:0x[0-9a-f]+(?:\.[0-9a-f]*)?p[-+]?\d+"
    r"|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?(?![\dx])|(?:nan|inf(?:inity)?)\b))",
    re.IGNORECASE,
)
# Those that are not in a terminal's output either.
CONTROL_BYTE = re.compile(rb"[\0-\6\x0e-\x1a\x1c-\x1f]")
ARRAY_FORMATS = {".f16": "e", ".f32": "f", ".f64": "d"}


@dataclass(frozen=True)
class Rule:
    """With no limit, the same bits. With several, a number passes by any."""

    ulp: float | None = None
    precision: str = "float"
    tolerance: float | None = None
    absolute: float | None = None
    ignore: str | None = None


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--ulp", type=float, help="accept numbers this many ulp apart")
    add("--precision", choices=["float", "double"], help="of the ulps in text (default: float)")
    add("--tolerance", type=float, help="accept this relative difference")
    add("--absolute", type=float, help="accept this absolute difference")
    add("--ignore", metavar="REGEX", help="leave out the lines that match")


def given_rule(parser: argparse.ArgumentParser, options: argparse.Namespace) -> dict[str, Any]:
    """The fields of a Rule that the command line sets."""
    given = {key: value for key in vars(Rule()) if (value := getattr(options, key)) is not None}
    for key, value in given.items():
        if isinstance(value, float) and not 0 <= value < math.inf:
            parser.error(f"--{key} can't be {value}")
    try:
        re.compile(given.get("ignore", ""))
    except re.error as error:
        parser.error(f"--ignore is not a regular expression: {error}")
    return given


@dataclass(frozen=True)
class Pair:
    place: str
    got: float
    want: float
    is_same: bool
    # Of struct, where the output fixes the precision.
    code: str | None = None

    @property
    def relative_error(self) -> float:
        if self.is_same or self.got == self.want:
            return 0
        error = abs(self.got - self.want) / max(abs(self.got), abs(self.want))
        return math.inf if math.isnan(error) else error


class Mismatch(Exception):
    """The outputs differ in more than their numbers."""


def parse_number(text: str) -> float:
    try:
        return float.fromhex(text) if "x" in text.lower() else float(text)
    except OverflowError:
        return -math.inf if text.startswith("-") else math.inf


def ulps_apart(a: float, b: float, code: str) -> float:
    def position(x: float) -> int:
        return int(math.copysign(1, x)) * int.from_bytes(struct.pack(">" + code, abs(x)))

    try:
        return math.inf if math.isnan(a) or math.isnan(b) else abs(position(a) - position(b))
    except OverflowError:
        return math.inf


def text_pairs(got: bytes, want: bytes, ignore: str | None) -> Iterator[Pair]:
    def lines(output: bytes) -> Iterator[tuple[int, str]]:
        for number, line in enumerate(output.removeprefix(codecs.BOM_UTF8).splitlines(), 1):
            text = line.decode(errors="backslashreplace")
            if not (ignore and re.search(ignore, text)):
                yield number, text

    for ours, theirs in zip_longest(lines(got), lines(want)):
        if ours is None or theirs is None:
            kind = "a line too many" if theirs is None else "a line missing"
            raise Mismatch(f"{kind}: {(ours or theirs)[1][:80]!r}")
        parts, expected = NUMBER.split(ours[1]), NUMBER.split(theirs[1])
        # Numbers of other lengths are padded otherwise.
        if [part.split() for part in parts[::2]] != [part.split() for part in expected[::2]]:
            raise Mismatch(f"line {ours[0]}: {ours[1][:80]!r} for {theirs[1][:80]!r}")
        for a, b in zip(parts[1::2], expected[1::2], strict=True):
            x, y = parse_number(a), parse_number(b)
            yield Pair(f"line {ours[0]}", x, y, a == b or (math.isnan(x) and math.isnan(y)))


def array_pairs(got: bytes, want: bytes, code: str) -> Iterator[Pair]:
    if len(got) != len(want) or len(got) % struct.calcsize(code):
        raise Mismatch(f"{len(got)} bytes for {len(want)}")
    values = zip(struct.iter_unpack(code, got), struct.iter_unpack(code, want), strict=True)
    for index, ((x,), (y,)) in enumerate(values):
        is_same = repr(x) == repr(y) if x == 0 or math.isnan(x) else x == y
        yield Pair(f"element {index}", x, y, is_same, code)


def is_text(name: str, data: bytes) -> bool:
    return name[-4:].lower() not in ARRAY_FORMATS and not CONTROL_BYTE.search(data)


def pairs(name: str, got: bytes, want: bytes, ignore: str | None) -> Iterator[Pair]:
    """The numbers of two outputs called `name`, side by side. Raises Mismatch."""
    if code := ARRAY_FORMATS.get(name[-4:].lower()):
        yield from array_pairs(got, want, code)
    elif is_text(name, got) and is_text(name, want):
        yield from text_pairs(got, want, ignore)
    elif got != want:
        offset = len(os.path.commonprefix([got, want]))
        raise Mismatch(f"byte {offset} (a file of numbers must end in .f16, .f32 or .f64)")


def is_accepted(pair: Pair, rule: Rule) -> bool:
    # As floats, all numbers that only a double can hold would be zeros.
    is_double = rule.precision == "double" or any(
        0 < abs(x) < 2**-150 for x in (pair.got, pair.want)
    )
    code = pair.code or ("d" if is_double else "f")
    return (
        pair.is_same
        or (rule.ulp is not None and ulps_apart(pair.got, pair.want, code) <= rule.ulp)
        or (rule.tolerance is not None and pair.relative_error <= rule.tolerance)
        or (rule.absolute is not None and abs(pair.got - pair.want) <= rule.absolute)
    )


def first_difference(name: str, got: bytes, want: bytes, rule: Rule) -> str | None:
    if got == want:
        return None
    try:
        wrong = next(
            (p for p in pairs(name, got, want, rule.ignore) if not is_accepted(p, rule)), None
        )
    except Mismatch as mismatch:
        return f"{name}, {mismatch}"
    if wrong is None:
        return None
    return (
        f"{name}, {wrong.place}: {wrong.got!r} for {wrong.want!r} "
        f"(relative error {wrong.relative_error:.2g})"
    )
