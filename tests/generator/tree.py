"""A generated kernel as a tree of text, which stays a valid program when parts are cut out."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto

INTEGERS = ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "i128", "u128"]
REALS = ["f32", "f64"]


class Spread(IntEnum):
    """The threads that agree on a value, or on a path through the kernel."""

    BLOCK = 0
    WARP = 1
    LANE = 2


class Kind(Enum):
    EXPRESSION = auto()  # has no effects; a part of it or a constant may take its place
    STATEMENT = auto()  # may be left out
    BLOCK = auto()  # statements that may take the place of the one around them
    FIXED = auto()


@dataclass(frozen=True)
class Node:
    kind: Kind
    parts: tuple["Node | str", ...]
    type: str = ""
    # The node is only there for this name, and goes when nothing else mentions it.
    serves: str = ""

    def __str__(self) -> str:
        return "".join(map(str, self.parts))

    def children(self) -> Iterator["Node"]:
        return (part for part in self.parts if isinstance(part, Node))


Part = Node | str


def fill(template: str, holes: tuple[Part, ...]) -> tuple[Part, ...]:
    """Puts one of `holes` at each @."""
    first, *rest = template.split("@")
    return (first, *(part for pair in zip(holes, rest, strict=True) for part in pair))


def expression(type: str, template: str, *holes: Part) -> Node:
    return Node(Kind.EXPRESSION, fill(template, holes), type)


def statement(template: str, *holes: Part, serves: str = "") -> Node:
    return Node(Kind.STATEMENT, fill(template + "\n", holes), serves=serves)


def fixed(template: str, *holes: Part, type: str = "", serves: str = "") -> Node:
    return Node(Kind.FIXED, fill(template, holes), type, serves)


def bits(type: str) -> int:
    return 1 if type == "bool" else int(type[1:])


def converted(value: Node, type: str) -> Node:
    if value.type == type:
        return value
    if type == "bool":
        return expression(type, "(@ != 0)", value)
    may_not_fit = value.type in REALS and type in INTEGERS
    return expression(type, f"truncated<{type}>(@)" if may_not_fit else f"{type}(@)", value)


def without_unused(root: Node) -> Node:
    while True:
        mentions: Counter[str] = Counter()
        count_mentions(root, "", mentions)
        smaller = keep_mentioned(root, mentions)
        if smaller == root:
            return root
        root = smaller


def count_mentions(node: Node, served: str, mentions: Counter[str]) -> None:
    served = node.serves or served
    for part in node.parts:
        if isinstance(part, Node):
            count_mentions(part, served, mentions)
        else:
            mentions.update(word for word in re.findall(r"\w+", part) if word != served)


def keep_mentioned(node: Node, mentions: Counter[str]) -> Node:
    if node.kind == Kind.EXPRESSION:
        return node
    parts = (
        part if isinstance(part, str) else keep_mentioned(part, mentions)
        for part in node.parts
        if isinstance(part, str) or not part.serves or mentions[part.serves]
    )
    return replace(node, parts=tuple(parts))


def indented(text: str) -> str:
    lines, depth = [], 0
    for line in filter(None, map(str.strip, text.splitlines())):
        lines.append("  " * (depth - line.startswith("}")) + line + "\n")
        depth += line.count("{") - line.count("}")
    return "".join(lines)
