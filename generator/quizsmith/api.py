"""What questions and solvers are written with. All of it can be imported from `quizsmith`."""

from quizsmith.figures.axes import axis, axis_around, named_axis
from quizsmith.figures.diagrams import Node, dendrogram, tree_diagram
from quizsmith.figures.plot import Plot
from quizsmith.questions.crib import Crib, Example
from quizsmith.questions.draw import Draw
from quizsmith.questions.options import Option
from quizsmith.questions.problem import ANSWER, Pairing, Problem, Statement
from quizsmith.questions.question import question
from quizsmith.questions.stories import Category, Measure, Story
from quizsmith.record.figure import Marker, Stroke
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Exact, Number, exact, fixed, rounded, show, size
from quizsmith.working.sheet import Working
from quizsmith.working.solution import Solution
from quizsmith.working.steps import Cell, Scores
from quizsmith.working.text import code, counted, equation, given, listed, row, table

__all__ = [
    "ANSWER",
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
