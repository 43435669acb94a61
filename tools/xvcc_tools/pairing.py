"""`zip(strict=True)`, which Python 3.9 lacks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, TypeVar

Left = TypeVar("Left")
Right = TypeVar("Right")

MISSING: Any = object()


def paired(left: Iterable[Left], right: Iterable[Right]) -> Iterator[tuple[Left, Right]]:
    for ours, theirs in zip_longest(left, right, fillvalue=MISSING):
        if ours is MISSING or theirs is MISSING:
            raise ValueError("two sequences that belong together differ in length")
        yield ours, theirs


def transposed(rows: Sequence[Sequence[Left]]) -> list[tuple[Left, ...]]:
    if len({len(row) for row in rows}) > 1:
        raise ValueError("a table's rows differ in length")
    return list(zip(*rows))
