"""The report on a class's marks, and each student's feedback."""

import math
from collections import Counter
from collections.abc import Sequence

from quizsmith.figures.axes import axis, named_axis
from quizsmith.figures.plot import Plot
from quizsmith.marking.analysis import Analysis, Group, Item
from quizsmith.marking.scripts import Script
from quizsmith.output.pdf.engine import Pdf, lay_out
from quizsmith.output.pdf.pages import USUAL_FONT_SIZE, page
from quizsmith.output.text.markdown import Grid
from quizsmith.record.exam import Heading
from quizsmith.record.figure import Figure
from quizsmith.working.numbers import fixed

_MOST_BARS = 20
_MOST_ON_AN_AXIS = 16
_WIDTH = 34


def report_pdf(heading: Heading, analysis: Analysis) -> Pdf:
    items = analysis.items
    lots = [items[i : i + _MOST_ON_AN_AXIS] for i in range(0, len(items), _MOST_ON_AN_AXIS)]
    html = page(
        "report.html",
        heading.paper,
        USUAL_FONT_SIZE,
        heading=heading,
        analysis=analysis,
        spread=_histogram(analysis) if analysis.totals else None,
        item_plots=list(map(_item_plot, lots)),
        item_table=Grid(
            ("Part", "Question", "Marked", "Difficulty", "Discrimination", "Note"),
            tuple(map(_item_row, items)),
        ),
        mistake_table=Grid(
            ("Part", "Students", "Mistake"),
            tuple((part, str(count), name) for part, name, count in analysis.mistakes),
        ),
        version_plot=_version_plot(analysis.groups, analysis.out_of),
        version_table=Grid(
            ("Version", "Students", "Mean"),
            tuple((g.variant, str(g.size), fixed(g.mean, 2)) for g in analysis.groups),
        ),
    )
    return lay_out(html, heading.paper, USUAL_FONT_SIZE, "key.css").pdf()


def feedback_pdf(heading: Heading, script: Script) -> Pdf:
    html = page("feedback.html", heading.paper, USUAL_FONT_SIZE, heading=heading, script=script)
    return lay_out(html, heading.paper, USUAL_FONT_SIZE, "key.css").pdf()


def _histogram(analysis: Analysis) -> Figure:
    step = math.ceil((analysis.out_of + 1) / _MOST_BARS)
    counts = Counter(int(total // step) for total in analysis.totals)
    tallest = max(counts.values())
    plot = Plot(
        "A histogram of the total marks.",
        axis(
            "Total marks",
            -step / 2,
            (analysis.out_of // step + 1) * step - 0.5,
            step if analysis.out_of < 12 else None,
        ),
        axis("Students", 0, tallest * 1.1, math.ceil(tallest / 6)),
        width=_WIDTH,
        height=9,
    )
    for place, count in counts.items():
        left, right = place * step - 0.45, (place + 1) * step - 0.55
        corners = [(left, 0), (left, count), (right, count), (right, 0)]
        plot.shade(corners).line(corners)
    return plot.figure()


def _item_plot(items: Sequence[Item]) -> Figure:
    lowest = min(item.discrimination or 0 for item in items)
    plot = Plot(
        "The difficulty and discrimination of each part.",
        named_axis("Part", [item.name for item in items]),
        axis("", min(0, lowest - 0.08), 1.05, 0.25, grid=0.25),
        width=_WIDTH,
        height=9,
    )
    for x, item in enumerate(items, start=1):
        bar = [(x - 0.3, 0), (x - 0.3, item.difficulty), (x + 0.3, item.difficulty), (x + 0.3, 0)]
        plot.shade(bar, legend="difficulty" * (x == 1))
    measured = [
        (x, i.discrimination) for x, i in enumerate(items, 1) if i.discrimination is not None
    ]
    return plot.points(measured, legend="discrimination").figure()


def _item_row(item: Item) -> tuple[str, ...]:
    notes = ["hard"] * (item.difficulty < 0.3) + ["easy"] * (item.difficulty > 0.95)
    notes += ["check its key"] * ((item.discrimination or 0) < 0)
    discrimination = "–" if item.discrimination is None else fixed(item.discrimination, 2)
    figures = (str(item.answered), fixed(item.difficulty, 2), discrimination)
    return item.name, item.id, *figures, ", ".join(notes)


def _version_plot(groups: Sequence[Group], out_of: float) -> Figure | None:
    if not 0 < len(groups) <= _MOST_ON_AN_AXIS or not out_of:
        return None
    plot = Plot(
        "The mean mark of each version, with its 95% interval.",
        named_axis("Version", [group.variant for group in groups]),
        axis("Mean mark", 0, out_of * 1.03),
        width=min(_WIDTH, 8 + 3 * len(groups)),
        height=9,
    )
    for x, group in enumerate(groups, start=1):
        plot.line([(x, group.mean - group.margin), (x, group.mean + group.margin)])
    return plot.points([(x, group.mean) for x, group in enumerate(groups, start=1)]).figure()
