"""Compares the operations that two sides recorded in one thread."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from xvcc_tools.diff.trace import Launch, Record

STORE, INLINE_PTX = "store", "inline PTX"
# The optimiser turns these into each other.
FAMILIES = {"subtraction": "addition", "fdividef": "division"}


@dataclass(frozen=True)
class Finding:
    """One operation whose operands agree and whose results do not, or one store."""

    launch: Launch
    thread: int
    # Its position among that thread's operations.
    step: int
    left: Record
    right: Record

    @property
    def size(self) -> float:
        """The relative difference of the results."""
        a, b = abs(self.left.values()[0]), abs(self.right.values()[0])
        size = abs(a - b) / (max(a, b) or 1)
        return math.inf if math.isnan(size) else size


# Takes a launch, one of its threads, and that thread's records on each side.
Comparison = Callable[[Launch, int, list[Record], list[Record]], Iterator[Finding]]


def identity(record: Record) -> tuple[str, int]:
    name = record.site.name.removeprefix("__")
    return FAMILIES.get(name, name), record.key


def result_size(record: Record) -> int:
    """Without the sign, which the optimiser moves between operations. All NaNs are one."""
    infinity = {"f": 0xFF << 23, "d": 0x7FF << 52}.get(record.site.types[0])
    if infinity is None:
        return record.bits[0]
    return min(record.bits[0] & ((1 << infinity.bit_length()) - 1), infinity + 1)


def is_twin(a: Record, b: Record) -> bool:
    """Equal keys are not enough: a key has no signs, and only the rounded form of a product."""
    leaves = [record.values()[1:] for record in (a, b)]
    if a.site.place != b.site.place:
        return repr(leaves[0]) == repr(leaves[1])
    sizes = [sorted(repr(abs(leaf)) for leaf in side) for side in leaves]
    return len(sizes[0]) != len(sizes[1]) or sizes[0] == sizes[1]


def differing_operations(
    launch: Launch, thread: int, left: list[Record], right: list[Record]
) -> Iterator[Finding]:
    """By operands and not by position, since each side has its own order and repeats."""
    others = defaultdict[tuple[str, int], dict[int, Record]](dict)
    translated = {record.site.place for record in right if record.site.name == INLINE_PTX}
    for record in right:
        name = record.site.name
        if name == INLINE_PTX or (name != STORE and record.site.place not in translated):
            others[identity(record)].setdefault(result_size(record), record)
    for step, record in enumerate(left):
        results = others.get(identity(record))
        if results and result_size(record) not in results:
            if twin := next((each for each in results.values() if is_twin(record, each)), None):
                yield Finding(launch, thread, step, record, twin)


def is_unusual(record: Record) -> bool:
    """Whether it met a NaN or an infinity."""
    if record.site.name == "classification":
        return bool(record.bits[0]) != ("finite" in record.site.formula)
    return not all(map(math.isfinite, record.values()))


def unusual_operations(places: set[str]) -> Comparison:
    """Of the left side, at one of these places. The other side may have no record there."""

    def compare(
        launch: Launch, thread: int, left: list[Record], _: list[Record]
    ) -> Iterator[Finding]:
        for step, record in enumerate(left):
            if record.site.own_place in places and record.site.name != STORE and is_unusual(record):
                yield Finding(launch, thread, step, record, record)
                return

    return compare


def differing_stores(
    launch: Launch, thread: int, left: list[Record], right: list[Record]
) -> Iterator[Finding]:
    """The first at each place."""
    others = defaultdict[str, list[Record]](list)
    for record in right:
        if record.site.name == STORE:
            others[record.site.place].append(record)
    seen, done = Counter[str](), set[str]()
    for step, record in enumerate(left):
        place = record.site.place
        if record.site.name == STORE and place not in done and seen[place] < len(others[place]):
            twin = others[place][seen[place]]
            seen[place] += 1
            if twin.bits[0] != record.bits[0]:
                done.add(place)
                yield Finding(launch, thread, step, record, twin)
