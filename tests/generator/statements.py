"""Random statements without races.

A place may be written only where control and the value are at least as uniform as it is. So the
generator knows which threads reach each statement together, and where they may wait for each other.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from expressions import Expressions, Place
from tree import INTEGERS, Kind, Node, Spread, bits, converted, expression, statement

SHUFFLED = ["i32", "u32", "i64", "u64", "f32", "f64"]


@dataclass(frozen=True)
class Context:
    control: Spread
    depth: int
    # Each jump that is possible here, with the spread of the code that it would skip.
    jumps: tuple[tuple[str, Spread], ...] = ()

    def inside(self, control: Spread) -> "Context":
        return replace(self, control=control, depth=self.depth - 1)


Maker = Callable[[Context], Node]


@dataclass
class Statements(Expressions):
    # The kernel's other statements, such as calls, for any context.
    others: list[Maker] = field(default_factory=list)
    in_kernel: bool = False
    has_whole_warps: bool = False
    tile_type: str = "u32"
    names: int = 0
    written: set[str] = field(default_factory=set)

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def spread_from(self, lowest: Spread) -> Spread:
        spreads = [Spread.BLOCK, Spread.LANE, Spread.LANE] + [Spread.WARP] * self.has_whole_warps
        return self.pick(*[spread for spread in spreads if spread >= lowest])

    def target(self, lowest: Spread) -> Place:
        place = self.pick(
            *[each for each in self.places if each.writable and each.spread >= lowest]
        )
        self.written.add(re.split(r"\W", place.text)[0])
        return place

    def store(self, lowest: Spread, type: str, text: str) -> Node:
        """Puts a result somewhere that is allowed to differ as much as it does."""
        place = self.target(lowest)
        value = converted(expression(type, text), place.type)
        operator = self.pick("=", "^=") if place.type in INTEGERS else "="
        return statement(f"@ {operator} @;", self.at(place, place.spread), value)

    def assignment(self, context: Context) -> Node:
        place = self.target(context.control)
        operators = ["=", "=", "^="] if place.type in INTEGERS else ["="]
        operators += ["+=", "-="] if place.type[0] in "uf" and "bits" not in place.text else []
        value = self.value(place.type, place.spread, self.pick(1, 2, 2, 3))
        return statement(f"@ {self.pick(*operators)} @;", self.at(place, place.spread), value)

    def block(self, context: Context, longest: int = 2) -> Node:
        count = self.random.randint(1, longest)
        return Node(Kind.BLOCK, tuple(self.any_statement(context) for _ in range(count)))

    def any_statement(self, context: Context) -> Node:
        makers: list[Maker] = [self.assignment] * 6 + self.others
        if context.depth > 0:
            makers += [self.branch] * 3 + [self.loop] * 3 + [self.switch]
            makers += [self.tangle] * self.chance(0.3)
        if any(spread >= context.control for _, spread in context.jumps):
            makers += [self.jump] * 3
        if self.in_kernel:
            makers += [self.atomic, self.set_on_one_path]
            if context.control == Spread.BLOCK:
                makers += [self.through_shared, self.through_shared, self.block_total]
            if context.control <= Spread.WARP and self.has_whole_warps:
                makers += [self.shuffle, self.vote, self.set_by_leader, self.among_some_lanes]
        return self.pick(*makers)(context)

    # ---- Control ----

    def branch(self, context: Context) -> Node:
        inner = context.inside(self.spread_from(context.control))
        holes = [self.condition(inner.control), self.block(inner)]
        if self.chance(0.6):
            return statement("if (@) {\n@}", *holes)
        return statement("if (@) {\n@} else {\n@}", *holes, self.block(inner))

    def loop(self, context: Context) -> Node:
        spread = self.spread_from(context.control)
        counter, type = self.name("counter"), self.pick("i32", "u32", "u8", "i64")
        template = self.pick(
            "for (T K = 0, end = @ % 5; K < end; ++K) {\n@}",
            "for (T K = @ % 32; K != 0; K >>= 2) {\n@}",
            "for (T K = @ % 8; K < 12; K += 5) {\n@}",
            "{\nT K = @ % 4;\ndo {\n@} while (K-- > 0);\n}",
        )
        start = self.value("u32", spread, 1)
        returns = tuple(jump for jump in context.jumps if jump[0].startswith("return"))
        jumps = (*returns, ("break", spread), ("continue", spread))
        self.places.append(Place(counter, type, spread, writable=False))
        body = self.block(replace(context.inside(spread), jumps=jumps), 3)
        self.places.pop()
        return statement(template.replace("T", type).replace("K", counter), start, body)

    def switch(self, context: Context) -> Node:
        spread = self.spread_from(context.control)
        jumps = (*(jump for jump in context.jumps if jump[0] != "break"), ("break", spread))
        inner = replace(context.inside(spread), jumps=jumps)
        labels = [f"case {case}" for case in self.random.sample(range(6), self.pick(2, 3))]
        labels[-1] = self.pick(labels[-1], "default")
        ends = ["break;\n", "break;\n", ""]
        cases = "".join(f"{label}: {{\n@{self.pick(*ends)}}}\n" for label in labels)
        bodies = [self.block(inner, 1) for _ in labels]
        # The sign keeps g++ from reading u32(f(u32(x), u32(x))) as a declaration.
        return statement(f"switch (+@ % 6) {{\n{cases}}}", self.value("u32", spread, 1), *bodies)

    def tangle(self, context: Context) -> Node:
        """A loop with two ways in."""
        top, middle = self.name("top"), self.name("middle")
        inner = Context(Spread.LANE, 0)
        return statement(
            f"{{\nint rounds = @ % 3;\nif (@) goto {middle};\n{top}: {{\n@}}\n{middle}: {{\n@}}\n"
            f"if (rounds-- > 0) goto {top};\n}}",
            self.value("u32", Spread.LANE, 0),
            self.condition(Spread.LANE, 0),
            self.block(inner, 1),
            self.block(inner, 1),
        )

    def jump(self, context: Context) -> Node:
        text, spread = self.pick(*[jump for jump in context.jumps if jump[1] >= context.control])
        return statement(f"if (@) {text};", self.condition(spread))

    # ---- Other threads ----

    def lane_value(self, type: str) -> Node:
        return self.value(type, Spread.LANE, 1)

    def shuffled_type(self) -> str:
        return self.pick(*[type for type in self.types if type in SHUFFLED])

    def through_shared(self, context: Context) -> Node:
        type, spread = self.tile_type, self.spread_from(Spread.BLOCK)
        wait, index = "__syncthreads();", "@ % threads"
        if self.has_whole_warps and spread != Spread.BLOCK and self.chance(0.4):
            wait, index = "__syncwarp();", "t / 32 * 32 + @ % 32"
        return statement(
            f"{{\ntile[t] = @;\n{wait}\n{type} got = tile[{index}];\n{wait}\n@}}",
            self.lane_value(type),
            self.value("u32", spread, 1),
            self.store(spread, type, "got"),
        )

    def block_total(self, context: Context) -> Node:
        store = self.store(Spread.BLOCK, "u32", "got")
        if self.chance(0.4):
            kind = self.pick("count", "and", "or")
            total = f"__syncthreads_{kind}(@)" + ("" if kind == "count" else " != 0")
            return statement(f"{{\nu32 got = {total};\n@}}", self.condition(Spread.LANE), store)
        type, name = self.pick("i32", "u32", "u64"), self.pick("Add", "Min", "Max", "Xor")
        return statement(
            f"{{\n__shared__ {type} totals[2];\nif (t < 2) totals[t] = 5;\n__syncthreads();\n"
            f"if (@) atomic{name}(&totals[@ % 2], @);\n__syncthreads();\n"
            "u32 got = u32(totals[0]) * 3 + u32(totals[1]);\n__syncthreads();\n@}",
            self.condition(Spread.LANE, 0),
            self.value("u32", self.spread_from(Spread.BLOCK), 0),
            self.lane_value(type),
            store,
        )

    def atomic(self, context: Context) -> Node:
        type, spread = self.pick("u32", "u32", "u64"), self.spread_from(Spread.BLOCK)
        value = self.value(type, spread, 1)
        if self.chance(0.4):
            names = ["Add", "Exch", "Max", "CAS"] + ["Inc", "Dec", "Sub"] * (type == "u32")
            name, own = self.pick(*names), f"out->own_{type}[g]"
            expected = f"{own} & ~{type}(t & 1), " if name == "CAS" else ""
            store = self.store(Spread.LANE, type, "got")
            return statement(
                f"{{\n{type} got = atomic{name}(&{own}, {expected}@);\n@}}", value, store
            )
        # Each total has one operation, so that the order of the threads doesn't matter.
        index = self.value("u32", self.spread_from(Spread.BLOCK), 0)
        row, name = self.pick(*enumerate(["Add", "Min", "Max", "Xor", "Or", "And", "Multiply"]))
        if self.chance(0.15):
            real = self.pick("f32", "f64")
            return statement(f"atomicAdd(&out->sums_{real}[@ % 4], {real}(@ % 8));", index, value)
        return statement(f"atomic{name}(&out->totals_{type}[{row}][@ % 4], @);", index, value)

    def shuffle(self, context: Context) -> Node:
        type, kind = self.shuffled_type(), self.pick("", "", "_up", "_down", "_xor")
        width, spread = self.pick(32, 32, 16, 4), self.spread_from(Spread.BLOCK)
        is_broadcast = kind == "" and width == 32 and spread != Spread.LANE
        return statement(
            f"{{\n{type} got = __shfl{kind}_sync(~0U, @, @ % 32, {width});\n@}}",
            self.value(type, self.spread_from(Spread.BLOCK), 1),
            self.value("u32", spread, 0),
            self.store(Spread.WARP if is_broadcast else Spread.LANE, type, "got"),
        )

    def vote_among(self, mask: str, spread: Spread) -> Node:
        if self.chance(0.2):
            call = f"__match_any_sync({mask}, @ & 0x80000003)"
            operand, spread = self.lane_value(self.pick("u32", "u64")), Spread.LANE
        else:
            kind = self.pick("ballot", "ballot", "any", "all")
            call = f"__{kind}_sync({mask}, @)" + ("" if kind == "ballot" else " != 0")
            operand = self.condition(self.spread_from(Spread.BLOCK))
        return statement(f"{{\nu32 got = {call};\n@}}", operand, self.store(spread, "u32", "got"))

    def vote(self, context: Context) -> Node:
        return self.vote_among("~0U", Spread.WARP)

    def among_some_lanes(self, context: Context) -> Node:
        type, source = self.shuffled_type(), self.pick("__ffs(mask) - 1", "31 - __clz(mask)")
        shuffle = statement(
            f"{{\n{type} got = __shfl_sync(mask, @, {source});\n@}}",
            self.lane_value(type),
            self.store(Spread.LANE, type, "got"),
        )
        return statement(
            "{\nbool joins = @;\nu32 mask = __ballot_sync(~0U, joins);\nif (joins) {\n@@}\n}",
            self.condition(Spread.LANE),
            self.assignment(Context(Spread.LANE, 0)),
            self.pick(shuffle, self.vote_among("mask", Spread.LANE)),
        )

    # ---- Variables that are set in some lanes only ----

    def claim(self, type: str) -> Node:
        """A value whose making leaves a trace, so that a lost branch shows."""
        return converted(
            Node(Kind.FIXED, ("atomicAdd(&out->own_u32[g], ", self.lane_value("u32"), ")"), "u32"),
            type,
        )

    def set_by_leader(self, context: Context) -> Node:
        type = self.shuffled_type()
        uses = [(type, "__shfl_sync(~0U, part, leader)")] * 2
        uses += [("u32", "__ballot_sync(~0U, part > 99) >> leader & 1")]
        uses += [("f32", "__shfl_sync(~0U, sqrtf(f32(part)), leader)")]
        uses += [("u32", "__shfl_sync(~0U, u32(__popc(u32(part))), leader)")] * (type in INTEGERS)
        result, use = self.pick(*uses)
        return statement(
            f"{{\nu32 leader = @ % 32;\n{type} part;\nif (t % 32 == leader) part = @;\n"
            f"{result} got = {use};\n@}}",
            self.value("u32", self.pick(Spread.BLOCK, Spread.WARP), 0),
            self.claim(type),
            self.store(Spread.WARP, result, "got"),
        )

    def set_on_one_path(self, context: Context) -> Node:
        type, part = self.any_type(), self.name("part")
        use = self.pick(part, f"unchanged({part})") if bits(type) <= 64 else part
        return statement(
            f"{{\n{type} {part};\nbool {part}IsSet = @;\nif ({part}IsSet) {part} = @;\n@"
            f"{type} got = {use};\nif ({part}IsSet) {{\n@}}\n}}",
            self.condition(self.spread_from(Spread.BLOCK), 0),
            self.claim(type),
            self.assignment(context),
            self.store(Spread.LANE, type, "got"),
        )
