"""What questions and solvers are written with. All of it can be imported from `quizsmith`."""

from importlib import import_module
from typing import TYPE_CHECKING

from quizsmith.figures.axes import axis, axis_around, gridded_axis, named_axis
from quizsmith.figures.charts import Box, bar_plot, box_plot
from quizsmith.figures.diagrams import Node, dendrogram, tree_diagram
from quizsmith.figures.plot import Plot
from quizsmith.questions.crib import Crib, Example
from quizsmith.questions.draw import Draw
from quizsmith.questions.options import Option
from quizsmith.questions.problem import ANSWER, Pairing, Problem, Statement, opposites
from quizsmith.questions.question import question
from quizsmith.questions.simulation import polynomial_fits, residual_cloud
from quizsmith.questions.stories import Category, Measure, Story, named, stated
from quizsmith.record.figure import Marker, Stroke
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Exact, Number, exact, fixed, rounded, show, size
from quizsmith.working.sheet import Working
from quizsmith.working.solution import Solution
from quizsmith.working.steps import Cell, Scores
from quizsmith.working.text import (
    changes_by,
    code,
    compared,
    counted,
    equation,
    given,
    linear,
    listed,
    row,
    table,
)

if TYPE_CHECKING:
    # A type checker knows the bank by its folder's name.
    from question_bank.regression._claims import Claim, statements
    from question_bank.regression._models import (
        fitted_model,
        is_plausible,
        level_effects,
        middle,
        simulate,
        span,
    )
else:
    # These modules import from this one, so they are loaded on first use.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'quizsmith.api' has no attribute '{name}'")
        home = "_claims" if name in ("Claim", "statements") else "_models"
        return getattr(import_module(f"quizsmith.question_bank.regression.{home}"), name)


__all__ = [
    "ANSWER",
    "Box",
    "Category",
    "Cell",
    "Claim",
    "Crib",
    "Degenerate",
    "Draw",
    "Exact",
    "Example",
    "Formula",
    "Marker",
    "Measure",
    "Mistake",
    "Node",
    "Number",
    "Option",
    "Pairing",
    "Plot",
    "Problem",
    "Scores",
    "Solution",
    "Statement",
    "Story",
    "Stroke",
    "Working",
    "axis",
    "axis_around",
    "bar_plot",
    "box_plot",
    "changes_by",
    "code",
    "compared",
    "counted",
    "dendrogram",
    "equation",
    "exact",
    "fitted_model",
    "fixed",
    "given",
    "gridded_axis",
    "is_plausible",
    "level_effects",
    "linear",
    "listed",
    "middle",
    "named",
    "named_axis",
    "opposites",
    "polynomial_fits",
    "question",
    "residual_cloud",
    "rounded",
    "row",
    "show",
    "simulate",
    "size",
    "span",
    "stated",
    "statements",
    "table",
    "tree_diagram",
]
