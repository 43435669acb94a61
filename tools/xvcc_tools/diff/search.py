"""Narrows a difference down: hashes of all launches, hashes of fewer threads, then records."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from xvcc_tools.diff.trace import BUCKETS, Focus, Launch, Record, Site, Trace

MOST_LAUNCHES = 8
# The optimiser turns these into each other.
FAMILIES = {"subtraction": "addition", "fdividef": "division"}


@dataclass(frozen=True)
class Finding:
    """One operation whose operands agree and whose results do not."""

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
        size = abs(a - b) / max(a, b)
        return math.inf if math.isnan(size) else size


def shared_launches(left: Trace, right: Trace) -> Iterator[tuple[Launch, Launch]]:
    """Up to where the host code takes different ways."""
    for ours, theirs in zip(left.launches.values(), right.launches.values(), strict=False):
        names = [launch.kernel and launch.kernel.name for launch in (ours, theirs)]
        if (ours.focus, ours.grid, ours.block, names[0]) != (
            theirs.focus,
            theirs.grid,
            theirs.block,
            names[1],
        ):
            return
        yield ours, theirs


def differing_launches(left: Trace, right: Trace) -> list[tuple[Launch, Launch]]:
    """The first of each kernel: by its next launch, its operands differ already."""
    firsts: dict[Site | None, tuple[Launch, Launch]] = {}
    for ours, theirs in shared_launches(left, right):
        if ours.hashes != theirs.hashes:
            firsts.setdefault(ours.kernel, (ours, theirs))
    return list(firsts.values())[:MOST_LAUNCHES]


def narrow(ours: Launch, theirs: Launch) -> Focus | None:
    number, first, width, recorded = ours.focus
    bucket = next(
        i for i, (a, b) in enumerate(zip(ours.hashes, theirs.hashes, strict=True)) if a != b
    )
    first, block = first + bucket * width, ours.block_size
    if width > block:
        return Focus(number, first, math.ceil(width / BUCKETS), 0)
    if not recorded:
        # Whole blocks, since a thread may only pass on what another has computed.
        start, end = first // block * block, math.ceil((first + width) / block) * block
        return Focus(number, start, math.ceil((end - start) / BUCKETS), end - start)
    if recorded > width and (ours.has_lost_records or theirs.has_lost_records):
        return Focus(number, first, 1, width)
    return None


def next_focus(left: Trace, right: Trace) -> str:
    """The value of XVCC_TRACE_FOCUS for another pair of runs, or nothing if none would help."""
    pairs = differing_launches(left, right)
    narrower = [narrow(*pair) for pair in pairs]
    if not any(narrower):
        return ""
    focuses = [new or ours.focus for new, (ours, _) in zip(narrower, pairs, strict=True)]
    return "".join(":".join(map(str, focus)) + "," for focus in focuses)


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


def compare_thread(
    left: Trace, right: Trace, pair: tuple[Launch, Launch], thread: int
) -> Iterator[Finding]:
    """By operands and not by position, since each side has its own order and repeats."""
    others = defaultdict[tuple[str, int], dict[int, Record]](dict)
    for record in right.records(pair[1], thread):
        others[identity(record)].setdefault(result_size(record), record)
    for step, record in enumerate(left.records(pair[0], thread)):
        results = others.get(identity(record))
        if results and result_size(record) not in results:
            if twin := next((each for each in results.values() if is_twin(record, each)), None):
                yield Finding(pair[0], pair[0].focus.first + thread, step, record, twin)


def find(left: Trace, right: Trace) -> list[Finding]:
    """Earliest first."""
    findings = [
        finding
        for pair in shared_launches(left, right)
        for thread in range(len(pair[0].counts))
        for finding in compare_thread(left, right, pair, thread)
    ]
    return sorted(findings, key=lambda f: (f.launch.focus.launch, f.step, f.thread))


def first_parting(left: Trace, right: Trace) -> int | None:
    """How many launches have started when a difference first shows, if one does."""
    shared = list(shared_launches(left, right))
    counts = [ours.focus.launch + 1 for ours, theirs in shared if ours.hashes != theirs.hashes]
    counts += [a[0] for a, b in zip(left.copies, right.copies, strict=False) if a != b and a[0]]
    if len(shared) < max(len(left.launches), len(right.launches)):
        counts.append(len(shared))
    return min(counts, default=None)


def unordered_suspect(left: Trace, right: Trace, launches: int) -> tuple[Site, Launch] | None:
    """The last atomic or regrouped reduction in the first `launches` launches."""
    for pair in reversed(list(shared_launches(left, right))[:launches]):
        for launch in pair:
            if launch.unordered:
                return launch.unordered, launch
    return None
