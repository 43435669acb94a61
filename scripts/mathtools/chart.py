"""An SVG chart of each function's throughput relative to nvcc's, with both worst errors."""

import math
from html import escape

from mathtools.catalog import all_functions
from mathtools.results import AllSpeeds, Errors
from mathtools.speed_page import counted, ratio

ROW, TOP, PANEL = 14, 92, 500
AXIS, PER_DOUBLING, ERRORS = 150, 66, (425, 480)
TICKS = (1, 1.5, 2, 3, 4, 6)
FASTER, SLOWER, GREY = "#1f6fb2", "#c8551b", "#666"


def text(x: float, y: float, words: str, anchor: str = "end", style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" {style}>{escape(words)}</text>'


def document(width: int, height: int, parts: list[str]) -> str:
    size = f'width="{width}" height="{height}"'
    font = 'font-family="sans-serif" font-size="11"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>'
    return "\n".join([start, f'<rect {size} fill="white"/>', *parts, "</svg>", ""])


def position(speedup: float) -> float:
    return AXIS + PER_DOUBLING * math.log2(min(max(speedup, 0.6), 8))


def short_error(error: Errors | None) -> str:
    if error is None:
        return ""
    return f"{error.ulps:.1f}" if error.ulps < 100 else f"{error.ulps:.0e}".replace("e+0", "e")


def panel(title: str, ratios: dict[str, float], errors: list[dict[str, Errors]]) -> list[str]:
    grey = f'fill="{GREY}"'
    bottom = TOP + ROW * len(ratios)
    parts = [
        text(16, TOP - 28, title, "start", 'font-size="14" font-weight="bold"'),
        text(ERRORS[1], TOP - 22, "worst error, ulp", style=grey),
        text(ERRORS[0], TOP - 8, "xvcc", style=grey),
        text(ERRORS[1], TOP - 8, "nvcc", style=grey),
    ]
    for tick in TICKS:
        x, colour = position(tick), GREY if tick == 1 else "#e4e4e4"
        parts.append(f'<path d="M{x:.1f} {TOP - 3}V{bottom}" stroke="{colour}"/>')
        parts.append(text(x, TOP - 8, f"{tick}×", "middle", grey))
    for row, name in enumerate(sorted(ratios, key=lambda name: -ratios[name])):
        y, end = TOP + row * ROW, position(ratios[name])
        colour = FASTER if ratios[name] >= 1 else SLOWER
        parts += [
            text(100, y + 10, name),
            f'<path d="M{AXIS} {y + 6}H{end:.1f}" stroke="{colour}" stroke-width="9"/>',
            text(max(end, AXIS) + 4, y + 10, f"{ratios[name]:.2f}", "start"),
            *(
                text(x, y + 10, short_error(e.get(name)))
                for x, e in zip(ERRORS, errors, strict=True)
            ),
        ]
    return parts


def chart(speeds: AllSpeeds, errors: list[dict[str, Errors]]) -> str:
    device = next(iter(speeds["default"].values())).device
    title = f"Throughput of xvcc's math functions relative to nvcc's, default flags, {device}"
    parts = [text(16, 28, title, "start", 'font-size="16" font-weight="bold"')]
    rows = 0
    for index, kind in enumerate(("float", "double")):
        functions = [f for f in all_functions() if f.is_float == (kind == "float")]
        ratios = {n: ratio(speeds, "default", n) for n in counted(speeds, "default", functions)}
        parts += [
            f'<g transform="translate({index * PANEL})">',
            *panel(kind, ratios, errors),
            "</g>",
        ]
        rows = max(rows, len(ratios))
    return document(2 * PANEL, TOP + ROW * rows + 16, parts)
