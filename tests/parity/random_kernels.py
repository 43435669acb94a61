"""Seeded CUDA kernels of mixed expressions, branches and loops, for compare.cu."""

import random
from dataclasses import dataclass

INPUTS = "abcdef"
CONSTANTS = ["2.f", "0.5f", "3.f", "0.7f", "-1.25f", "10.f", "1.f", "1e-3f"]


@dataclass(frozen=True)
class Vocabulary:
    """The functions of one and of two arguments that kernels call. A repeated one is likelier."""

    unary: str
    binary: str


LIBRARY = Vocabulary(
    "sinf cosf tanf expf exp2f exp10f logf log2f log10f tanhf sqrtf sqrtf rsqrtf fabsf fabsf "
    "floorf rintf atanf erff log1pf cbrtf __saturatef",
    "fminf fmaxf powf fdividef atan2f hypotf fmodf copysignf",
)
INTRINSICS = Vocabulary(
    "__sinf __cosf __tanf __expf __exp10f __logf __log2f __log10f __tanhf sqrtf sqrtf rsqrtf "
    "fabsf fabsf floorf rintf __saturatef",
    "fminf fmaxf __powf fdividef __fdividef copysignf",
)


class Kernel:
    def __init__(self, seed: int, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.random = random.Random(seed)
        self.variables = list(INPUTS)

    def expression(self, depth: int) -> str:
        """Always depends on an input, since the contract leaves folding open."""
        pick, roll = self.random.choice, self.random.random()
        if depth == 0 or roll < 0.1:
            return pick(self.variables)
        left, right = self.expression(depth - 1), self.expression(depth - 1)
        if roll < 0.55:
            return f"({left} {pick('++--***/')} {right})"
        if roll < 0.68:
            operands = self.random.sample([left, pick(CONSTANTS)], 2)
            return f"({operands[0]} {pick('+-**/')} {operands[1]})"
        if roll < 0.82:
            return f"{pick(self.vocabulary.unary.split())}({left})"
        if roll < 0.88:
            return f"{pick(self.vocabulary.binary.split())}({left}, {right})"
        if roll < 0.91:
            return f"(-{left})"
        if roll < 0.94:
            return f"({self.condition()} ? {left} : {right})"
        if roll < 0.96:
            return f"fmaf({left}, {right}, {pick(self.variables)})"
        if roll < 0.99:
            return f"(float)({left} * 0.3 {pick('+-/')} {right})"
        return f"(float)(int){left}"

    def condition(self) -> str:
        bound = self.random.choice([*self.variables, "0.f", "1.f"])
        return f"{self.expression(1)} {self.random.choice(['<', '>', '<=', '!='])} {bound}"

    def update(self) -> str:
        operator = self.random.choice(["=", "+=", "+=", "-=", "*="])
        return f"{self.random.choice('xy')} {operator} {self.expression(2)};"

    def statement(self) -> str:
        roll = self.random.random()
        if roll < 0.5:
            return self.update()
        if roll < 0.65:
            return f"if ({self.condition()}) {self.update()}"
        if roll < 0.8:
            return f"if ({self.condition()}) {self.update()} else {self.update()}"
        count = self.random.choice(["3", "i % 5"])
        return f"for (unsigned k = 0; k < {count}; ++k) {{ {self.update()} {self.update()} }}"

    def source(self, name: str) -> str:
        lines = [
            "unsigned i = blockIdx.x * blockDim.x + threadIdx.x;",
            "float " + ", ".join(f"{v} = in[{k} * n + i]" for k, v in enumerate(INPUTS)) + ";",
            f"float x = {self.expression(2)}, y = {self.expression(2)};",
        ]
        self.variables += ["x", "y"] * 2
        lines += [self.statement() for _ in range(self.random.randint(2, 4))]
        lines.append("out[i] = x; out[n + i] = y;")
        header = f'extern "C" __global__ void {name}(const float *in, float *out, unsigned n) {{'
        return "\n  ".join([header, *lines]) + "\n}\n"


def kernels(seeds: range, vocabulary: Vocabulary = LIBRARY) -> str:
    return "".join(Kernel(seed, vocabulary).source(f"random_{seed}") for seed in seeds)
