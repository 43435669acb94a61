"""An SVG chart with a bar for each program, from the slowest to the fastest."""

import math

from mathtools.chart import FASTER, GREY, SLOWER, document, text

WIDTH, HEIGHT, LEFT, AXIS, PER_DOUBLING = 1000, 420, 60, 270, 200
TICKS = (0.7, 0.85, 1, 1.25, 1.5, 2)
NAMED = 8


def height_of(speed: float) -> float:
    return AXIS - PER_DOUBLING * math.log2(min(max(speed, 0.62), 2))


def chart(speeds: dict[str, float], summary: str) -> str:
    title = f"Kernel speed relative to nvcc's. {summary}, with each counted as at most 2×"
    parts = [text(16, 28, title, "start", 'font-size="16" font-weight="bold"')]
    for tick in TICKS:
        y, colour = height_of(tick), GREY if tick == 1 else "#e4e4e4"
        parts.append(f'<path d="M{LEFT} {y:.1f}H{WIDTH - 16}" stroke="{colour}"/>')
        parts.append(text(LEFT - 6, y + 4, f"{tick}×", style=f'fill="{GREY}"'))
    ranked = sorted(speeds.items(), key=lambda entry: entry[1])
    step = (WIDTH - 16 - LEFT) / len(ranked)
    for place, (_, speed) in enumerate(ranked):
        line = f"M{LEFT + (place + 0.5) * step:.1f} {AXIS}V{height_of(speed):.1f}"
        colour = FASTER if speed >= 1 else SLOWER
        parts.append(f'<path d="{line}" stroke="{colour}" stroke-width="{0.8 * step:.1f}"/>')
    for row, (name, speed) in enumerate(ranked[:NAMED]):
        parts.append(text(LEFT + 120, AXIS + 36 + 14 * row, f"{name} {speed:.2f}×", "start"))
    for row, (name, speed) in enumerate(reversed(ranked[-NAMED:])):
        parts.append(text(WIDTH - 160, 86 + 14 * row, f"{name} {speed:.2f}×"))
    return document(WIDTH, HEIGHT, parts)
