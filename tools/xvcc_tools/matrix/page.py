"""The matrix as one web page, with no script and no other file."""

from collections import Counter
from html import escape
from pathlib import Path

from xvcc_tools.matrix.results import Cell, Results, Verdict
from xvcc_tools.numbers import is_text

SHOWN_BYTES = 2000
LISTED_PROBLEMS = 200
STYLE = Path(__file__).with_name("page.css")


def style_of(verdict: Verdict) -> str:
    return verdict.replace(" ", "-")


def excerpt(name: str, data: bytes) -> str:
    if not is_text(name, data):
        return f"<small>{escape(name)}: {len(data):,} bytes</small>"
    cut = f": the first {SHOWN_BYTES:,} of {len(data):,} bytes" if len(data) > SHOWN_BYTES else ""
    text = data[:SHOWN_BYTES].decode(errors="replace")
    return f"<small>{escape(name)}{cut}</small><pre>{escape(text)}</pre>"


def details(cell: Cell, anchor: str) -> str:
    device = f"<small>Ran on {escape(cell.ran_on)}</small>" if cell.ran_on else ""
    texts = [excerpt(name, data) for name, data in cell.outputs.items() if data]
    texts += [f"<small>messages</small><pre>{escape(cell.log)}</pre>"] if cell.log else []
    return (
        f'<section id="{anchor}"><a href="#closed">Close</a>'
        f"<h2>{escape(cell.row)} [{escape(cell.column)}]</h2>{device}"
        f"<p><b>{cell.verdict}</b>: {escape(cell.reason)}</p>{''.join(texts)}</section>\n"
    )


def table_head(results: Results) -> str:
    targets, flag_sets = "", ""
    for target, columns in results.targets.items():
        devices = escape(", ".join(results.devices(columns)) or "ran on nothing")
        targets += f'<th class="first" colspan="{len(columns)}">{escape(target)}'
        targets += f"<small>{devices}</small></th>"
        for column in columns:
            words = column.removeprefix(target).split() or ["default"]
            flag_sets += '<th class="first">' if column == columns[0] else "<th>"
            flag_sets += " ".join(f"<span>{escape(word)}</span>" for word in words) + "</th>"
    return f'<thead><tr><th rowspan="2"></th>{targets}</tr>\n<tr>{flag_sets}</tr></thead>'


def table_body(results: Results, anchors: dict[tuple[str, str], str]) -> str:
    groups = [(columns, len(results.devices(columns)) > 1) for columns in results.targets.values()]
    rows = ""
    for name in results.rows:
        cells = {cell.column: cell for cell in results.row(name)}
        rows += f"<tr><th>{escape(name)}</th>"
        for columns, has_several_devices in groups:
            for cell in (cells[column] for column in columns):
                style = style_of(cell.verdict) + (" first" if cell.column == columns[0] else "")
                label = cell.verdict.short
                label += f"<small>{escape(cell.ran_on)}</small>" if has_several_devices else ""
                hint = escape("\n".join(filter(None, [cell.reason, cell.ran_on])))
                link = f'<a href="#{anchors[name, cell.column]}" title="{hint}">{label}</a>'
                rows += f'<td class="{style}">{link}</td>'
        rows += "</tr>\n"
    return f"<tbody>{rows}</tbody>"


def problem_list(results: Results, anchors: dict[tuple[str, str], str]) -> str:
    problems = results.problems
    items = [
        f'<li><a href="#{anchors[cell.row, cell.column]}">{escape(cell.row)} '
        f"[{escape(cell.column)}]</a>: <b>{cell.verdict}</b>: {escape(cell.reason)}</li>\n"
        for cell in problems[:LISTED_PROBLEMS]
    ]
    if len(problems) > len(items):
        items.append(f"<li>and {len(problems) - len(items)} more</li>")
    return f"<h2>Cells that did not pass</h2><ul>{''.join(items)}</ul>" if items else ""


def html_page(results: Results) -> str:
    cells = results.all_cells
    anchors = {(cell.row, cell.column): f"cell{number}" for number, cell in enumerate(cells)}
    counts = Counter(cell.verdict for cell in cells)
    totals = (f'<span class="{style_of(v)}">{counts[v]} {v}</span>' for v in Verdict if counts[v])
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>xvcc-matrix</title><style>{STYLE.read_text()}</style>
<h1>xvcc-matrix</h1><small>Choose a cell to see its device, its reason and its output.</small>
<p>{" ".join(totals)}</p>
<table>{table_head(results)}
{table_body(results, anchors)}</table>
{problem_list(results, anchors)}
{"".join(details(cell, anchors[cell.row, cell.column]) for cell in cells)}</html>
"""
