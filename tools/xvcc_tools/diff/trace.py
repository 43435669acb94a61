"""Reads the files that <xvcc/cuda/trace.h> writes."""

import json
import math
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from xvcc_tools.common import Trouble

MAGIC = b"xvcc trace 1\n"
BUCKETS = 1024
CHUNK = struct.Struct("<4sQ")
RECORD = struct.Struct("<II7Q")


@dataclass(frozen=True)
class Site:
    # An operation such as "addition", a function, a kernel, "atomic" or "reduction".
    name: str
    # "file:line:column", and the same for each call that it is inlined into.
    place: str
    policy: str = ""
    formula: str = ""
    # Of the result and then each leaf: f, d or i.
    types: str = ""


class Record(NamedTuple):
    site: Site
    key: int
    # The result, then the leaves.
    bits: tuple[int, ...]

    def values(self) -> list[float]:
        codes = {"f": "<f4x", "d": "<d", "i": "<i4x"}
        return [
            struct.unpack(codes[letter], bits.to_bytes(8, "little"))[0]
            for letter, bits in zip(self.site.types, self.bits, strict=False)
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
    unordered: Site | None = None
    hashes: tuple[int, ...] = ()
    counts: tuple[int, ...] = ()
    records: bytes = b""

    @property
    def block_size(self) -> int:
        return math.prod(self.block)

    @property
    def capacity(self) -> int:
        return len(self.records) // RECORD.size // max(len(self.counts), 1)

    @property
    def has_lost_records(self) -> bool:
        return any(count > self.capacity for count in self.counts)


@dataclass
class Trace:
    sites: list[list[Site]] = field(default_factory=list)
    launches: dict[int, Launch] = field(default_factory=dict)
    # The number of launches before each copy to the host, and its checksum.
    copies: list[tuple[int, ...]] = field(default_factory=list)

    def site(self, file: int, index: int) -> Site:
        return self.sites[file - 1][index]

    def records(self, launch: Launch, thread: int) -> Iterator[Record]:
        """`thread` counts from the launch's focus."""
        start = thread * launch.capacity * RECORD.size
        size = min(launch.counts[thread], launch.capacity) * RECORD.size
        for file, index, key, *bits in RECORD.iter_unpack(launch.records[start : start + size]):
            yield Record(self.site(file, index), key, tuple(bits))


def words(code: str, data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // struct.calcsize(code)}{code}", data)


def chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    position = len(MAGIC)
    while position < len(data):
        tag, size = CHUNK.unpack_from(data, position)
        position += CHUNK.size + size
        yield tag[:3], data[position - size : position]


def parse(data: bytes) -> Trace:
    trace = Trace()
    for tag, body in chunks(data):
        if tag == b"SIT":
            trace.sites.append([Site(**site) for site in json.loads(body)])
        elif tag == b"CPY":
            trace.copies.append(words("Q", body))
        elif tag == b"RUN":
            number, *rest = words("Q", body)
            launch = Launch(Focus(number, *rest[6:]), tuple(rest[:3]), tuple(rest[3:6]))
            trace.launches[number] = launch
        elif tag == b"SUM":
            marks = [divmod(mark, 1 << 32) for mark in words("Q", body[:16])]
            launch.kernel, launch.unordered = (trace.site(*m) if m[0] else None for m in marks)
            launch.hashes = words("I", body[16:])
        elif tag == b"CNT":
            launch.counts = words("I", body)
        elif tag == b"REC":
            launch.records = body
    return trace


def read_trace(path: Path) -> Trace:
    data = path.read_bytes()
    if not data.startswith(MAGIC):
        raise Trouble(f"'{path}' is not a trace of version 1")
    content, checksum = data[:-8], int.from_bytes(data[-8:], "little")
    if zlib.adler32(content) != checksum:
        raise Trouble(f"the trace '{path}' is cut off or damaged")
    try:
        return parse(content)
    except (ValueError, LookupError, TypeError, NameError, struct.error):
        raise Trouble(f"the trace '{path}' is damaged") from None
