"""Random expressions. Each is defined for all operands, and has the same bits on every target."""

import random
from dataclasses import dataclass, field
from typing import TypeVar

from tree import INTEGERS, REALS, Node, Spread, bits, converted, expression, fixed

T = TypeVar("T")

# The operands of each @ have the type of the result.
INTRINSICS = {
    "u32": [
        "__brev(@)",
        "u32(__popc(@))",
        "u32(__clz(@))",
        "u32(__ffs(@))",
        "__umulhi(@, @)",
        "__funnelshift_l(@, @, @)",
        "__byte_perm(@, @, @ & 0x7777)",
        "chosen(@)(@)",
        "ackermann(@ % 2, @ % 3)",
    ],
    "i32": ["__mulhi(@, @)", "(i16(@) * i16(@))", "(@ % 1000 + @ / 4)"],
    "u64": ["__umul64hi(@, @)", "u64(__popcll(@))", "u64(__clzll(@))", "(u64(u32(@)) * u32(@))"],
    "i64": ["(i64(i32(@)) * i32(@))"],
    "u128": ["(u128(u64(@)) * u64(@))"],
    "i128": ["(i128(i64(@)) * i64(@))"],
    # A plain product could fuse with a sum.
    "f32": ["__fmul_rn(@, @)", "fmaf(@, @, @)", "sqrtf(fabsf(@))", "floorf(@)", "rintf(@)"],
    "f64": ["__dmul_rn(@, @)", "fma(@, @, @)", "sqrt(fabs(@))", "ceil(@)", "trunc(@)"],
}
SATURATING = {"i32": "int", "u32": "uint", "i64": "ll", "u64": "ull"}


@dataclass(frozen=True)
class Place:
    """Something that holds a value. Each @ in its text takes any u32."""

    text: str
    type: str
    spread: Spread
    writable: bool = True


@dataclass
class Expressions:
    random: random.Random
    types: list[str]
    places: list[Place] = field(default_factory=list)

    def pick(self, *choices: T) -> T:
        return self.random.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def any_type(self) -> str:
        return self.pick(*self.types)

    def at(self, place: Place, spread: Spread) -> Node:
        indices = [self.value("u32", spread, 0) for _ in range(place.text.count("@"))]
        return fixed(place.text, *indices, type=place.type)

    def constant(self, type: str) -> Node:
        if type in REALS:
            text = self.pick("0", "1", "-1", "0.5", "3", "-7.75", "0.1", "1e9", "65537")
            return expression(type, f"{type}({text})")
        width = min(bits(type), 64)
        power = 1 << self.random.randrange(width)
        number = self.pick(0, 1, 3, power, power - 1, -power, self.random.getrandbits(width))
        low = f"{type}({number % 2**width:#x}ULL)"
        if bits(type) == 128 and self.chance(0.5):
            return expression(type, f"{type}(u128({low}) << {self.random.randint(1, 64)})")
        return expression(type, low)

    def leaf(self, type: str, spread: Spread) -> Node:
        if self.chance(0.12):
            return self.constant(type)
        if self.chance(0.15):
            spread = self.pick(Spread.BLOCK, spread)
        places = [place for place in self.places if place.spread <= spread]
        weights = [
            (1 + 2 * place.writable)
            * (1 + 2 * (place.type == type))
            * (1 + (place.spread == spread))
            for place in places
        ]
        place = self.random.choices(places, weights)[0]
        # The cast keeps a bit-field from being promoted to int.
        text = f"{place.type}(@)" if "bits" in place.text else "@"
        return converted(expression(place.type, text, self.at(place, spread)), type)

    def value(self, type: str, spread: Spread, depth: int = 2) -> Node:
        if type == "bool":
            return self.condition(spread, depth)
        if depth == 0 or self.chance(0.1):
            return self.leaf(type, spread)
        if self.chance(0.1):
            spread = Spread.BLOCK

        def operands(template: str, of: str = type) -> Node:
            depths = [depth - 1] + [self.random.randrange(depth) for _ in range(2)]
            holes = [self.value(of, spread, each) for each in depths[: template.count("@")]]
            return expression(type, template, *holes)

        roll = self.random.random()
        if roll < 0.15:
            return converted(self.value(self.any_type(), spread, depth - 1), type)
        if roll < 0.23:
            arms = [self.value(type, spread, each) for each in (depth - 1, 0)]
            return expression(type, "(@ ? @ : @)", self.condition(spread, depth - 1), *arms)
        if roll < 0.29 and type in SATURATING and (reals := [t for t in self.types if t in REALS]):
            real = self.pick(*reals)
            name = f"__{'float' if real == 'f32' else 'double'}2{SATURATING[type]}"
            return operands(f"{name}_r{self.pick(*'nzud')}(notNan(@ * 2))", real)
        if roll < 0.45 and type in INTRINSICS:
            template = self.pick(*INTRINSICS[type])
            # A call that can't be inlined takes long to compile.
            if not template.startswith(("chosen", "ackermann")) or self.chance(0.3):
                return operands(template)
        return operands(self.real_operator() if type in REALS else self.integer_operator(type))

    def real_operator(self) -> str:
        return self.pick("(@ + @)", "(@ - @)", "(@ / @)", "(-@)", "lesser(@, @)", "greater(@, @)")

    def integer_operator(self, type: str) -> str:
        width = bits(type)
        wide = f"u{max(width, 32)}"
        # Narrow operands are promoted to int, and their sums can't overflow it.
        wrapping = "@" if width < 32 or type == wide else f"{wide}(@)"
        divisions = [
            "quotient(@, @)",
            "modulus(@, @)",
            f"@ {self.pick(*'/%')} {self.pick(3, 8, 10)}",
        ]
        if self.chance(0.12 if width <= 32 else 0.05 if width == 64 else 0.02):
            return f"{type}({self.pick(*divisions)})"
        operator = self.pick(
            f"{wrapping} + {wrapping}",
            f"{wrapping} - {wrapping}",
            f"{wide}(@) * {wide}(@)",
            f"{wide}(@) * {self.pick(3, 12, 255)} + {wide}(@)",
            f"-{wrapping}",
            f"@ {self.pick(*'&|^')} @",
            f"@ {self.pick(*'&|^')} ~@",
            f"{wide}(@) << (@ & {width - 1})",
            f"@ >> (@ & {width - 1})",
            f"{wide}(@) << {self.random.randrange(width)}",
            f"@ >> {self.random.randrange(width)}",
            f"{self.pick('lesser', 'greater')}(@, @)",
            f"rotated(u{width}(@), @)",
        )
        return f"{type}({operator})"

    def condition(self, spread: Spread, depth: int = 1) -> Node:
        if depth > 0 and self.chance(0.2):
            sides = [self.condition(spread, depth - 1) for _ in range(2)]
            return expression("bool", f"(@ {self.pick('&&', '||', '!=')} @)", *sides)
        type = self.any_type()
        if type in INTEGERS and self.chance(0.4):
            test = f"((@ & {self.pick(1, 2, 3, 6, 16)}) {self.pick('==', '!=')} 0)"
            return expression("bool", test, self.value(type, spread, depth))
        sides = [self.value(type, spread, each) for each in (depth, 0)]
        return expression("bool", f"(@ {self.pick('<', '<', '>', '<=', '>=', '!=')} @)", *sides)
