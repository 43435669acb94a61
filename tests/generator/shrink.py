"""Cuts a failing kernel down for as long as it fails in the same way."""

import re
import time
from collections.abc import Iterator
from dataclasses import replace

from builds import Failure, failures, reference_checksums
from kernels import Kernel
from tree import Kind, Node, converted, expression, without_unused

# A compiler takes as long to start as to compile many small kernels.
CANDIDATES_AT_ONCE = 16


def can_stand_alone(block: Node, around: Node) -> bool:
    own_text = "".join(part for part in around.parts if isinstance(part, str))
    needs = {"break", "continue", *re.findall(r"counter\d+", own_text)}
    return needs.isdisjoint(re.findall(r"\w+", str(block)))


def replacements(node: Node) -> Iterator[Node]:
    if node.kind == Kind.STATEMENT:
        yield Node(Kind.BLOCK, ())
        blocks = (child for child in node.children() if child.kind == Kind.BLOCK)
        yield from (block for block in blocks if can_stand_alone(block, node))
    elif node.kind == Kind.EXPRESSION:
        yield from (expression(node.type, f"{node.type}({number})") for number in (0, 1))
        operands = (child for child in node.children() if child.kind == Kind.EXPRESSION)
        yield from (converted(operand, node.type) for operand in operands)


def variants(node: Node) -> Iterator[Node]:
    yield from replacements(node)
    for index, part in enumerate(node.parts):
        if isinstance(part, Node):
            for variant in variants(part):
                yield replace(node, parts=(*node.parts[:index], variant, *node.parts[index + 1 :]))


def shrink(failure: Failure, seconds: float) -> Failure:
    deadline = time.monotonic() + seconds
    # A cut that lost the failure once is tried again only when no other is left.
    tried: set[int] = set()
    has_shrunk = False
    while len(failure.kernels) == 1 and time.monotonic() < deadline:
        kernel = failure.kernels[0]
        text = str(kernel.code)
        codes = {str(code): code for code in map(without_unused, variants(kernel.code))}
        cuts = {each: cut_between(text, each) for each in codes if len(each) < len(text)}
        batch = sorted((each for each in cuts if cuts[each] not in tried), key=len)
        batch = batch[:CANDIDATES_AT_ONCE]
        if not batch:
            if not has_shrunk:
                break
            tried, has_shrunk = set(), False
            continue
        candidates = [Kernel(kernel.seed, codes[each]) for each in batch]
        found = failures(failure.build, candidates, reference_checksums(candidates))
        same = (each for each in found if each.kind == failure.kind and len(each.kernels) == 1)
        if smaller := next(same, None):
            failure, has_shrunk = smaller, True
            batch = batch[: candidates.index(smaller.kernels[0])]
        tried.update(cuts[each] for each in batch)
    return failure


def cut_between(before: str, after: str) -> int:
    """Identifies a change by the lines that it touches, wherever they have moved."""
    return hash(frozenset(before.splitlines()) ^ frozenset(after.splitlines()))
