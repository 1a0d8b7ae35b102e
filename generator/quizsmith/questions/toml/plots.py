"""The `[plot]` of a TOML question. It can show only drawn values, and so never an answer."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from quizsmith.figures.axes import gridded_axis
from quizsmith.figures.charts import bar_plot, box_plot
from quizsmith.figures.plot import Plot
from quizsmith.questions.toml.formulas import Values, formula
from quizsmith.questions.toml.heading import Table, one_or_more
from quizsmith.questions.toml.lists import box_of
from quizsmith.questions.toml.reckoning import ReadBox, value_of
from quizsmith.questions.toml.text import filled
from quizsmith.record.figure import Figure, Marker, Stroke
from quizsmith.runtime.errors import InputError
from quizsmith.working.numbers import Degenerate, Number, show

_MARKERS: tuple[Marker, ...] = ("dot", "triangle", "square", "cross", "wedge")
_STROKES: tuple[Stroke, ...] = ("solid", "dashed", "dotted", "dash-dot", "thick")
_MOST_POINTS = 1000
_MOST_MARKED = 60
_MOST_BARS = 20
_MOST_BOXES = 8
_GRID_LINES = 20


class PlotTable(Table):
    kind: Literal["scatter", "line", "bar", "box"]
    x: Annotated[list[str], one_or_more, Field(min_length=1, max_length=_MOST_BOXES)]
    y: str = ""
    by: str = ""
    x_label: str | None = None
    y_label: str | None = None
    title: str = ""
    alt: str = ""


class Plotter:
    def __init__(self, table: PlotTable, known: Collection[str]) -> None:
        self._table = table
        kind = table.kind
        if kind in ("scatter", "line") and not table.y:
            raise InputError(f'a {kind} plot needs "y" as well as "x".')
        if (kind == "box" and table.y) or (kind == "bar" and table.by):
            raise InputError(f'a {kind} plot takes no "{"y" if kind == "box" else "by"}".')
        if len(table.x) > 1 and (kind != "box" or table.by):
            raise InputError('only a box plot with no "by" takes several lists as "x".')
        self._trees = {t: formula(t, known) for t in (*table.x, table.y, table.by) if t}

    def draw(self, values: Values, *, are_shown: bool) -> tuple[Figure, list[ReadBox]]:
        """The values `are_shown` if the paper gives them too, so that none need be read off."""
        table = self._table
        found = {text: value_of(tree, values) for text, tree in self._trees.items()}
        for text, column in found.items():
            is_names = text == table.by or (table.kind == "bar" and text == table.x[0])
            kinds = Number | str if is_names else Number
            if not isinstance(column, list) or not all(isinstance(v, kinds) for v in column):
                raise InputError(f'"{text}" is not a list{" of numbers" * (not is_names)}.')
            if not column:
                raise Degenerate(f"{text} has something to plot")
        if len(table.x) == 1 and len(set(map(len, found.values()))) > 1:
            raise InputError("its lists differ in length.")
        x, y, by = (found.get(text, []) for text in (table.x[0], table.y, table.by))
        usual_x = _name(table.x[0]) if len(table.x) == 1 else ""
        across, up, title, alt = (
            filled(usual if text is None else text, values, is_plain=True)
            for text, usual in (
                (table.x_label, usual_x),
                (table.y_label, _name(table.y) or "Count"),
                (table.title, ""),
                (table.alt, ""),
            )
        )
        if table.kind == "box":
            groups = _grouped(x, by) if by else {_name(t): found[t] for t in table.x}
            if len(groups) > _MOST_BOXES:
                raise InputError(f"{len(groups)} boxes are over the limit of {_MOST_BOXES}.")
            is_named = len(groups) > 1 or bool(by)
            boxes = [box_of(own, name * is_named) for name, own in groups.items()]
            said = alt or f"A box plot of {across or ', '.join(groups)}."
            figure = box_plot(said, boxes, across, title=title).figure()
            grid = frozenset(figure.x.grid)
            return figure, [ReadBox(sorted(own), grid) for own in groups.values() if not are_shown]
        said = alt or f"A {table.kind} plot of {up} against {across}."
        if table.kind == "bar":
            return _bars(said, x, y, (across, up, title), is_read=not are_shown), []
        axes = (gridded_axis(t, v, most_lines=_GRID_LINES) for t, v in ((across, x), (up, y)))
        plot = Plot(said, *axes, title=title)
        _add_points(plot, list(zip(x, y, strict=True)), by, is_joined=table.kind == "line")
        return plot.figure(), []


def _bars(
    said: str, x: list[Any], y: list[Number], texts: tuple[str, str, str], *, is_read: bool
) -> Figure:
    """Without `y`, it counts each value."""
    names = list(map(_label, x))
    if y and len(set(names)) < len(names):
        raise Degenerate("each bar has a name of its own")
    counts = Counter(map(_label, sorted(x, key=_order)))
    heights: dict[str, Number] = dict(zip(names, y, strict=True)) if y else dict(counts)
    if len(heights) > _MOST_BARS:
        raise InputError(f"{len(heights)} bars are over the limit of {_MOST_BARS}.")
    plot = bar_plot(said, heights, texts[1], label=texts[0], title=texts[2])
    if is_read and not set(map(float, heights.values())) <= set(plot.figure().y.grid):
        for place, height in enumerate(heights.values(), start=1):
            plot.text((place, max(0, height)), show(height), "above")
    return plot.figure()


def _add_points(plot: Plot, points: list[Any], by: list[Any], *, is_joined: bool) -> None:
    groups = _grouped(points, by) if by else {"": points}
    if len(points) > _MOST_POINTS or len(groups) > len(_MARKERS):
        raise InputError(f"a plot may have {_MOST_POINTS:,} points, in {len(_MARKERS)} groups.")
    is_crowded = len(points) > _MOST_MARKED
    for (name, own), marker, stroke in zip(groups.items(), _MARKERS, _STROKES, strict=False):
        if is_joined:
            plot.line(sorted(own), stroke, legend=name)
        if not (is_joined and is_crowded):
            style = "speck" if is_crowded and not by else marker
            plot.points(own, style, legend="" if is_joined else name)


def _grouped(values: Sequence[Any], by: Sequence[Any]) -> dict[str, list[Any]]:
    groups: dict[str, list[Any]] = {_label(level): [] for level in sorted(set(by), key=_order)}
    for value, level in zip(values, by, strict=True):
        groups[_label(level)].append(value)
    return groups


def _order(level: Number | str) -> tuple[str, Number]:
    return (level.casefold(), 0) if isinstance(level, str) else ("", level)


def _label(level: Number | str) -> str:
    return str(level) if isinstance(level, str) else show(level)


def _name(text: str) -> str:
    """`cars.weight` as "weight"."""
    is_field = all(map(str.isidentifier, text.split(".")))
    return (text.split(".", 1)[-1] if is_field else text).replace("_", " ")
