"""Narrows a difference down: hashes of all launches, hashes of fewer threads, then records."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from xvcc_tools.diff.compare import Comparison, Finding
from xvcc_tools.diff.trace import BUCKETS, Focus, Launch, Trace
from xvcc_tools.pairing import paired

MOST_LAUNCHES = 8

Pair = tuple[Launch, Launch]


def kernel_name(launch: Launch) -> str:
    return launch.kernel.name if launch.kernel else ""


def is_same_kernel(ours: Launch, theirs: Launch) -> bool:
    """By its line too, since libraries such as CUB put the architecture into its name."""
    places = {launch.kernel and launch.kernel.place for launch in (ours, theirs)}
    return kernel_name(ours) == kernel_name(theirs) or (len(places) == 1 and all(places))


def shared_launches(left: Trace, right: Trace) -> Iterator[Pair]:
    """Up to where the host code takes different ways."""
    for ours, theirs in zip(left.launches.values(), right.launches.values()):
        if ours.focus.launch != theirs.focus.launch or not is_same_kernel(ours, theirs):
            return
        yield ours, theirs


def differing_launches(left: Trace, right: Trace) -> list[Pair]:
    """Those that leave different values, or after which the copies to the host first differ."""
    copies = zip(left.copies, right.copies)
    before_copy = next((a[0] - 1 for a, b in copies if a != b and a[0]), math.inf)
    pairs: list[Pair] = []
    for a, b in shared_launches(left, right):
        if (a.output_hash, a.atomic_hash) != (b.output_hash, b.atomic_hash):
            pairs.append((a, b))
        elif not pairs and a.focus.launch == before_copy:
            pairs.append((a, b))
    return pairs


def first_of_each_kernel(pairs: Iterable[Pair]) -> list[Pair]:
    """By a kernel's next launch, its operands differ already."""
    firsts: dict[str, Pair] = {}
    for pair in pairs:
        firsts.setdefault(kernel_name(pair[0]), pair)
    return list(firsts.values())[:MOST_LAUNCHES]


def differing_threads(ours: Launch, theirs: Launch) -> list[int]:
    """The first of each bucket that differs."""
    if ours.shape != theirs.shape:
        return []
    buckets = enumerate(paired(ours.hashes, theirs.hashes))
    return [ours.focus.first + index * ours.focus.width for index, (a, b) in buckets if a != b]


def whole_blocks(launch: Launch, first: int, count: int) -> Focus:
    """A thread may only pass on what another of its block has computed."""
    block = launch.block_size
    start, end = first // block * block, math.ceil((first + count) / block) * block
    return Focus(launch.focus.launch, start, math.ceil((end - start) / BUCKETS), end - start)


def narrow(ours: Launch, theirs: Launch) -> Focus | None:
    number, first, width, recorded = ours.focus
    if threads := differing_threads(ours, theirs):
        first = threads[0]
    else:
        # Nothing points at a thread, so the first block has to do.
        width = 1
    if width > ours.block_size:
        return Focus(number, first, math.ceil(width / BUCKETS), 0)
    if not recorded:
        return whole_blocks(ours, first, width)
    if recorded > width and (ours.has_lost_records or theirs.has_lost_records):
        return Focus(number, first, 1, width)
    return None


def focus_text(focuses: Iterable[Focus]) -> str:
    return "".join(":".join(map(str, focus)) + "," for focus in focuses)


def next_focus(left: Trace, right: Trace) -> str:
    """The value of XVCC_TRACE_FOCUS for another pair of runs, or nothing if none would help."""
    recorded = [pair for pair in shared_launches(left, right) if pair[0].counts]
    pairs = first_of_each_kernel(differing_launches(left, right) + recorded)
    narrower = [narrow(*pair) for pair in pairs]
    if not any(narrower):
        return ""
    return focus_text(new or ours.focus for new, (ours, _) in paired(narrower, pairs))


def further_focuses(left: Trace, right: Trace) -> list[str]:
    """The middle and the last of the blocks that differ, which may run other lines."""
    rounds: tuple[list[Focus], list[Focus]] = [], []
    for ours, theirs in first_of_each_kernel(differing_launches(left, right)):
        threads = differing_threads(ours, theirs)
        blocks = list(dict.fromkeys(whole_blocks(ours, thread, 1) for thread in threads))[1:]
        samples = dict.fromkeys(blocks[-1:] + blocks[len(blocks) // 2 :][:1])
        for focuses, block in zip(rounds, samples):
            focuses.append(block)
    return [focus_text(focuses) for focuses in rounds if focuses]


def find(left: Trace, right: Trace, compare: Comparison) -> list[Finding]:
    """Earliest first."""
    findings = [
        finding
        for ours, theirs in shared_launches(left, right)
        for thread in range(min(len(ours.records), len(theirs.records)))
        for finding in compare(
            ours,
            ours.focus.first + thread,
            list(left.records(ours, thread)),
            list(right.records(theirs, thread)),
        )
    ]
    return sorted(findings, key=lambda f: (f.launch.focus.launch, f.step, f.thread))
