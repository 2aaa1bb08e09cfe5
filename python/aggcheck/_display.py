"""A result for people: as text, and as HTML for a notebook. The programs draw the pictures."""

import base64
import html
from collections.abc import Iterator
from typing import Any

from ._records import CLASSES, Record

#: A heading, then a text or the lines of a table, whose first line names the columns.
Section = tuple[str, str | list[list[str]]]

_MOST_ROWS = 60
_FACTS = (
    *("reason", "limit", "options", "polynomial", "threshold", "saturation"),
    *("exact_u", "exact_probability", "probability", "atom", "class_level", "closed_form"),
    *("distortion", "solutions", "conditions", "complete", "special_cases", "unsolved"),
    *("frequencies", "marginals", "mll", "cll"),
    *("step", "expected", "found", "passed", "failed", "match_obstacle", "notes"),
)
_TABLES = {
    "conditionals": (
        "atom",
        "name",
        "probability",
        "counts",
        "guard",
        "default",
        "except",
        "caveats",
    ),
    "atoms": ("atom", "closed_form", "class_level"),
    "theta": ("b", "k0", "k1", "exact"),
    "results": ("title", "atom", "sizes", "verdict", "expected", "solutions"),
}
_MEANINGS = {
    "dependent": "No side effect: the added predicates leave the rest of the model as it was.",
    "not-dependent": "Side effect: the added predicates change the rest of the model.",
}
_TEXTS = ("model", "smt2", "dot", "document")


def outcome(status: int, fields: Record) -> str:
    """The answer in a few words."""
    by_status = {0: "done", 1: "no"}.get(status, "undecided")
    words = [fields.get("result") or fields.get("verdict") or by_status]
    for name in ("solvable", "matches_spec", "smallest_size", *CLASSES):
        if fields.get(name) is not None:
            words.append(f"{name}={fields[name]}")
    return ", ".join(words)


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(
            f"{key}=({_cell(item)})" if isinstance(item, dict) else f"{key}={_cell(item)}"
            for key, item in value.items()
        )
    if isinstance(value, list):
        cells = list(map(_cell, value))
        return "; ".join(cells) if any(cells) else ""
    return "" if value is None else str(value)


def _table(rows: list[Record], columns: tuple[str, ...]) -> list[list[str]]:
    shown = [name for name in columns if any(row.get(name) is not None for row in rows)]
    lines = [[_cell(row.get(name)) for name in shown] for row in rows[:_MOST_ROWS]]
    if len(rows) > _MOST_ROWS:
        lines.append([f"{len(rows) - _MOST_ROWS} more"] + ["..."] * (len(shown) - 1))
    return [shown, *lines]


def _literals(atoms: Record) -> list[str]:
    return [atom if holds else f"!{atom}" for atom, holds in atoms.items()]


def _group(group: Record) -> str:
    kind = " ^ ".join(_literals(group.atoms)) or "any atoms"
    return f"{group.population}: {group.count} with {kind}"


def _world(world: Record) -> str:
    return ", ".join([*_literals(world.atoms), *map(_group, world.individuals)]) or "any world"


def _setting(found: Record) -> str:
    given = {**found.sizes, **found.get("parameters", {})}
    return f"at {_cell(given)}" if given else "with no population"


def _counterexample(found: Record) -> Section:
    if "assignments" not in found:
        return "Counterexample", _cell(found)
    worlds = zip(found.assignments, found.values, strict=True)
    lines = [[_world(world), value.exact or f"about {value.value}"] for world, value in worlds]
    return f"Counterexample {_setting(found)}", [["world", "value"], *lines]


def _mismatch(found: Record) -> Section:
    child = ", ".join(_literals(found.children))
    sides = [name for name in ("model", "specified", "old", "new") if name in found]
    lines = [[name, found[name].exact if found[name] else "undefined"] for name in sides]
    heading = f"Mismatch {_setting(found)}, given {_world(found.inputs)}"
    return heading, [["side", f"P({child})"], *lines]


def _sections(fields: Record) -> Iterator[Section]:
    if meaning := _MEANINGS.get(fields.get("verdict", "")):
        yield "", meaning
    if fields.get("counterexample"):
        yield _counterexample(fields.counterexample)
    if fields.get("mismatch"):
        yield _mismatch(fields.mismatch)
    if facts := [[name, text] for name in _FACTS if (text := _cell(fields.get(name)))]:
        yield "", [["field", "value"], *facts]
    if rows := fields.get("rows"):
        names = dict.fromkeys(name for row in rows for name in row)
        left_out = ("reason", "witness_", "decimal", "range_proved", "saturated")
        yield "", _table(rows, tuple(name for name in names if not name.startswith(left_out)))
    for name, columns in _TABLES.items():
        if fields.get(name):
            yield name.capitalize(), _table(fields[name], columns)
    for name in _TEXTS:
        if fields.get(name) and not _is_page(fields[name]):
            yield "", fields[name].rstrip("\n")


def _is_page(text: str) -> bool:
    return text.startswith("<!DOCTYPE html>")


def _aligned(lines: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def as_text(headline: str, fields: Record) -> str:
    parts = [headline]
    for heading, body in _sections(fields):
        text = body if isinstance(body, str) else _aligned(body)
        parts.append(f"{heading}:\n{text}" if heading else text)
    return "\n\n".join(parts)


def _element(tag: str, text: str) -> str:
    return f'<{tag} style="text-align:left;padding-right:1em">{html.escape(text)}</{tag}>'


def _html_table(lines: list[list[str]]) -> str:
    rows = [
        "".join(_element("td" if index else "th", cell) for cell in line)
        for index, line in enumerate(lines)
    ]
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def as_html(headline: str, fields: Record, plot: str | None) -> str:
    parts = [_element("h4", headline)]
    if plot:
        data = base64.b64encode(plot.encode()).decode()
        parts.append(f'<img alt="The marginal by size" src="data:image/svg+xml;base64,{data}">')
    if _is_page(fields.get("document", "")):
        # The page says it all. A frame keeps its style sheet out of the notebook.
        style = "width:100%;height:800px;border:0;resize:vertical"
        page = html.escape(fields.document)
        parts.append(
            f'<iframe sandbox title="Derivation" style="{style}" srcdoc="{page}"></iframe>'
        )
    else:
        for heading, body in _sections(fields):
            parts.append(_element("p", heading) if heading else "")
            parts.append(_element("pre", body) if isinstance(body, str) else _html_table(body))
    # These classes stop Jupyter from typesetting what stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
