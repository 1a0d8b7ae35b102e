"""The public names, all of which can be imported from `quizsmith`."""

from quizsmith.figures.axes import axis, axis_around, named_axis
from quizsmith.figures.diagrams import Node, dendrogram, tree_diagram
from quizsmith.figures.plot import Plot
from quizsmith.questions.crib import Crib, Example
from quizsmith.questions.draw import Draw
from quizsmith.questions.options import Option
from quizsmith.questions.problem import Pairing, Problem, Statement
from quizsmith.questions.question import question
from quizsmith.questions.stories import Category, Measure, Story
from quizsmith.record.figure import Marker, Stroke
from quizsmith.solver.formula import Formula, Mistake
from quizsmith.solver.numbers import Degenerate, Exact, Number, exact, fixed, rounded, show, size
from quizsmith.solver.solution import Solution
from quizsmith.solver.steps import Cell, Scores
from quizsmith.solver.text import code, counted, equation, given, listed, row, table
from quizsmith.solver.working import Working

__all__ = [
    "Category",
    "Cell",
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
    "code",
    "counted",
    "dendrogram",
    "equation",
    "exact",
    "fixed",
    "given",
    "listed",
    "named_axis",
    "question",
    "rounded",
    "row",
    "show",
    "size",
    "table",
    "tree_diagram",
]
