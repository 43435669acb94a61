"""Compares outputs as text with numbers in it, or as arrays of floats."""

from __future__ import annotations

import argparse
import codecs
import decimal
import math
import os
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from xvcc_tools.pairing import paired

NUMBER = re.compile(
    r"(?<![\w.])([-+]?(?:0x[0-9a-f]+(?:\.[0-9a-f]*)?p[-+]?\d+"
    r"|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,9})?(?![\dx])|(?:nan|inf(?:inity)?)\b))",
    re.IGNORECASE,
)
# Those that are not in a terminal's output either.
CONTROL_BYTE = re.compile(rb"[\0-\6\x0e-\x1a\x1c-\x1f]")
ARRAY_FORMATS = {".f16": "e", ".f32": "f", ".f64": "d"}
# Text can hold more digits and larger exponents than a double.
WIDE = decimal.Context(Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX, traps=[])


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
    # As the text has them, or as the array does.
    got: str | float
    want: str | float
    is_same: bool
    # Of struct, where the output fixes the precision.
    code: str | None = None

    @property
    def values(self) -> tuple[Decimal, Decimal]:
        return exact_value(self.got), exact_value(self.want)

    def difference(self, is_relative: bool) -> float:
        """Only equal numbers have none, however many digits they share."""
        got, want = self.values
        if self.is_same or got == want:
            return 0
        if not (got.is_finite() and want.is_finite()):
            return math.inf
        scale = max(got.copy_abs(), want.copy_abs()) if is_relative else Decimal(1)
        return max(abs(float(WIDE.divide(WIDE.subtract(got, want), scale))), math.ulp(0))

    def ulps(self, precision: str) -> float:
        values = self.values
        got, want = map(float, values)
        # As floats, all numbers that only a double can hold would be zeros.
        is_double = precision == "double" or any(0 < abs(x) < 2**-150 for x in (got, want))
        code = self.code or ("d" if is_double else "f")
        apart = ulps_apart(got, want, code)
        if self.code or values[0] == values[1] or all(is_printed(x, code) for x in values):
            return apart
        # Rounding would hide the last digits of a count, a checksum or a wider number.
        are_integers = all(str(x).lstrip("+-").isdigit() for x in (self.got, self.want))
        return math.inf if are_integers or math.isinf(got) or math.isinf(want) else max(apart, 1)


class Mismatch(Exception):
    """The outputs differ in more than their numbers."""


def exact_value(number: str | float) -> Decimal:
    if isinstance(number, float) or "x" not in number.lower():
        return Decimal(number)
    try:
        return Decimal(float.fromhex(number))
    except OverflowError:
        return Decimal("nan")


def is_printed(value: Decimal, code: str) -> bool:
    """Whether printing a number of struct's format `code` can give these digits."""
    last_place = value.as_tuple().exponent
    if isinstance(last_place, str):
        return True
    try:
        (nearest,) = struct.unpack(">" + code, struct.pack(">" + code, float(value)))
    except OverflowError:
        return False
    return WIDE.subtract(value, Decimal(nearest)).copy_abs() <= WIDE.scaleb(5, last_place - 1)


def ulps_apart(a: float, b: float, code: str) -> float:
    def position(x: float) -> int:
        return int(math.copysign(1, x)) * int.from_bytes(struct.pack(">" + code, abs(x)), "big")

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
        for a, b in paired(parts[1::2], expected[1::2]):
            is_same = a == b or ("nan" in a.lower() and "nan" in b.lower())
            yield Pair(f"line {ours[0]}", a, b, is_same)


def array_pairs(got: bytes, want: bytes, code: str) -> Iterator[Pair]:
    if len(got) != len(want) or len(got) % struct.calcsize(code):
        raise Mismatch(f"{len(got)} bytes for {len(want)}")
    values = paired(struct.iter_unpack(code, got), struct.iter_unpack(code, want))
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
    return (
        pair.is_same
        or (rule.ulp is not None and pair.ulps(rule.precision) <= rule.ulp)
        or (rule.tolerance is not None and pair.difference(is_relative=True) <= rule.tolerance)
        or (rule.absolute is not None and pair.difference(is_relative=False) <= rule.absolute)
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
        f"{name}, {wrong.place}: {wrong.got!s:.80} for {wrong.want!s:.80} "
        f"(relative error {wrong.difference(is_relative=True):.2g})"
    )
