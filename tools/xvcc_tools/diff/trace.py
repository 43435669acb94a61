"""Reads the files that <xvcc/cuda/trace.h> writes."""

from __future__ import annotations

import json
import math
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from xvcc_tools.common import Trouble
from xvcc_tools.pairing import paired

MAGIC = b"xvcc trace 2\n"
BUCKETS = 1024
ATOMIC_LINES = 8
CHUNK = struct.Struct("<4sQ")
RECORD = struct.Struct("<II7Q")


@dataclass(frozen=True)
class Site:
    # An operation such as "addition", a function, a kernel, "store", "atomic" or "reduction".
    name: str
    # "file:line:column", and the same for each call that it is inlined into.
    place: str
    policy: str = ""
    formula: str = ""
    # Of the result and then each leaf: f, d, i, or l for 64 bits.
    types: str = ""
    on_nvidia: bool = False

    @cached_property
    def own_place(self) -> str:
        return self.place.partition("\n")[0]


class Record(NamedTuple):
    site: Site
    key: int
    # The result, then the leaves.
    bits: tuple[int, ...]

    def values(self) -> list[float]:
        codes = {"f": "<f4x", "d": "<d", "i": "<i4x", "l": "<q"}
        return [
            struct.unpack(codes[letter], bits.to_bytes(8, "little"))[0]
            for letter, bits in zip(self.site.types, self.bits)
        ]


class Focus(NamedTuple):
    launch: int
    first: int
    width: int
    recorded: int


@dataclass
class Launch:
    focus: Focus
    grid: tuple[int, ...]
    block: tuple[int, ...]
    kernel: Site | None = None
    # A regrouped one, whose steps can't be probed.
    reduction: Site | None = None
    denormal_atomic: Site | None = None
    # Some atomic operations, each with a hash of what it left in memory.
    atomics: dict[Site, int] = field(default_factory=dict)
    hashes: tuple[int, ...] = ()
    counts: tuple[int, ...] = ()
    # The most records of one thread, and each thread's.
    capacity: int = 0
    records: list[bytes] = field(default_factory=list)

    @property
    def block_size(self) -> int:
        return math.prod(self.block)

    @property
    def shape(self) -> tuple[tuple[int, ...], ...]:
        return self.grid, self.block

    @property
    def output_hash(self) -> int:
        return sum(self.hashes) % 2**32

    @property
    def atomic_hash(self) -> int:
        return sum(self.atomics.values()) % 2**64

    @property
    def has_lost_records(self) -> bool:
        return any(count > self.capacity for count in self.counts)


@dataclass
class Trace:
    sites: list[list[Site]] = field(default_factory=list)
    launches: dict[int, Launch] = field(default_factory=dict)
    # The number of launches before each copy to the host, and its checksum.
    copies: list[tuple[int, ...]] = field(default_factory=list)
    # False if the program died.
    has_exited: bool = True

    @property
    def assuming_places(self) -> set[str]:
        """Those under no_nans or no_infs."""
        sites = (site for file in self.sites for site in file if site.place)
        return {
            s.own_place for s in sites if "no_nans(on)" in s.policy or "no_infs(on)" in s.policy
        }

    def marked_site(self, mark: int) -> Site | None:
        return self.site(*divmod(mark, 1 << 32)) if mark else None

    def site(self, file: int, index: int) -> Site:
        return self.sites[file - 1][index]

    def records(self, launch: Launch, thread: int) -> Iterator[Record]:
        """`thread` counts from the launch's focus."""
        for file, index, key, *bits in RECORD.iter_unpack(launch.records[thread]):
            yield Record(self.site(file, index), key, tuple(bits))


def words(code: str, data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // struct.calcsize(code)}{code}", data)


def chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    position = len(MAGIC)
    while position < len(data):
        tag, size = CHUNK.unpack_from(data, position)
        position += CHUNK.size + size
        yield tag[:3], data[position - size : position]


def read_summary(trace: Trace, launch: Launch, body: bytes) -> None:
    size = 8 * (3 + 2 * ATOMIC_LINES)
    marks, launch.hashes = words("Q", body[:size]), words("I", body[size:])
    launch.kernel, launch.reduction, launch.denormal_atomic = map(trace.marked_site, marks[:3])
    slots = paired(map(trace.marked_site, marks[3::2]), marks[4::2])
    launch.atomics = {site: total for site, total in slots if site}


def read_records(launch: Launch, body: bytes) -> None:
    start = 0
    for count in launch.counts:
        size = min(count, launch.capacity) * RECORD.size
        launch.records.append(body[start : start + size])
        start += size


def parse(data: bytes) -> Trace:
    trace = Trace()
    for tag, body in chunks(data):
        if tag == b"SIT":
            trace.sites.append([Site(**site) for site in json.loads(body)])
        elif tag == b"CPY":
            trace.copies.append(words("Q", body))
        elif tag == b"RUN":
            number, *rest = words("Q", body)
            launch = Launch(Focus(number, *rest[6:9]), tuple(rest[:3]), tuple(rest[3:6]))
            launch.capacity = rest[9]
            trace.launches[number] = launch
        elif tag == b"SUM":
            read_summary(trace, launch, body)
        elif tag == b"CNT":
            launch.counts = words("I", body)
        elif tag == b"REC":
            read_records(launch, body)
        elif tag == b"END":
            trace.has_exited = bool(words("Q", body)[1])
    return trace


def read_trace(path: Path) -> Trace:
    data = path.read_bytes()
    if not data.startswith(MAGIC):
        raise Trouble(f"'{path}' is not a trace of version 2")
    content, checksum = data[:-8], int.from_bytes(data[-8:], "little")
    if zlib.adler32(content) != checksum:
        raise Trouble(f"the trace '{path}' is cut off or damaged")
    try:
        return parse(content)
    except (ValueError, LookupError, TypeError, NameError, ArithmeticError, struct.error):
        raise Trouble(f"the trace '{path}' is damaged") from None
