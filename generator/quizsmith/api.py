"""The public names, all of which can be imported from `quizsmith`."""

from quizsmith.questions.draw import Draw
from quizsmith.questions.problem import Pairing, Problem, Statement
from quizsmith.questions.question import question
from quizsmith.questions.stories import Category, Measure, Story
from quizsmith.solver.formula import Formula, Mistake
from quizsmith.solver.numbers import Degenerate, Exact, Number, exact, fixed, rounded, show, size
from quizsmith.solver.solution import Solution
from quizsmith.solver.steps import Cell
from quizsmith.solver.text import code, counted, equation, given, listed, row, table
from quizsmith.solver.working import Working

__all__ = [
    "Category",
    "Cell",
    "Degenerate",
    "Draw",
    "Exact",
    "Formula",
    "Measure",
    "Mistake",
    "Number",
    "Pairing",
    "Problem",
    "Solution",
    "Statement",
    "Story",
    "Working",
    "code",
    "counted",
    "equation",
    "exact",
    "fixed",
    "given",
    "listed",
    "question",
    "rounded",
    "row",
    "show",
    "size",
    "table",
]
