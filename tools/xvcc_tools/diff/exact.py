"""The true value of a site's formula, from MPFR."""

from __future__ import annotations

import ctypes
import ctypes.util
from functools import cache

from xvcc_tools.common import Trouble

PRECISION = 2200  # enough for a sum of any two doubles
NEAREST = 0
OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "fdividef": "div", "fma": "fma"}
OPERATORS |= {"minimum": "min", "maximum": "max", "widening": "set", "narrowing": "set"}
OPERATORS |= {"floor": "rint_floor", "ceiling": "rint_ceil"}
UNARY = """sqrt cbrt exp exp2 exp10 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh
tanh asinh acosh atanh sinpi cospi erf erfc j0 j1 y0 y1""".split()
FUNCTIONS = {name: name for name in [*UNARY, "pow", "atan2", "hypot"]}
FUNCTIONS |= {"rsqrt": "rec_sqrt", "tgamma": "gamma", "ex2": "exp2", "lg2": "log2"}
ARITIES = {"fma": 3} | dict.fromkeys("add sub mul div min max pow atan2 hypot".split(), 2)


@cache
def mpfr() -> ctypes.CDLL:
    # GCC needs it too. RHEL 8 has an older one than the other systems.
    if not (name := ctypes.util.find_library("mpfr")):
        raise Trouble("exact values need the MPFR library, which is not installed")
    return ctypes.CDLL(name)


def new_number() -> ctypes.Array[ctypes.c_long]:
    number = (ctypes.c_long * 4)()
    mpfr().mpfr_init2(number, ctypes.c_long(PRECISION))
    return number


def mpfr_name(word: str) -> str | None:
    name = word.removeprefix("__").partition(".")[0]
    return OPERATORS.get(name) or FUNCTIONS.get(name) or FUNCTIONS.get(name.removesuffix("f"))


def exact_value(formula: str, leaves: list[float]) -> str | None:
    """None if MPFR has no such function."""
    stack: list[object] = []
    for word in formula.split():
        number = new_number()
        if word.isdigit():
            mpfr().mpfr_set_d(number, ctypes.c_double(leaves[int(word)]), NEAREST)
        # sinpi and cospi came with MPFR 4.2.
        elif (name := mpfr_name(word)) and hasattr(mpfr(), f"mpfr_{name}"):
            count = ARITIES.get(name, 1)
            getattr(mpfr(), f"mpfr_{name}")(number, *stack[-count:], NEAREST)
            del stack[-count:]
        else:
            return None
        stack.append(number)
    text = ctypes.create_string_buffer(64)
    mpfr().mpfr_snprintf(text, ctypes.c_size_t(len(text)), b"%.22Rg", stack[0])
    return text.value.decode()
