"""A part's hints: the idea and its formula, the numbers put in, and one step's result."""

import re
from collections.abc import Iterator
from dataclasses import replace

from quizsmith.output.text.giveaways import gives_away, mentions, numbers_in
from quizsmith.output.text.trail import Named, last_step, on_the_way, operands
from quizsmith.record.question import (
    OR,
    DrawnQuestion,
    FormulaStep,
    Operand,
    Part,
    Step,
    TableStep,
    TextStep,
)
from quizsmith.working.numbers import show

_RULES = {
    "highest": "Work out the score of each choice, and take the highest.",
    "lowest": "Work out the score of each choice, and take the lowest.",
    "rising": "Work out the value for each choice, and then sort them.",
    "over": "Work out the value for each choice, and hold it against the cut-off.",
}
_MOST_HINTS = 5
_SENTENCE_END = re.compile(r"(?<=\.) ")


def ladder(question: DrawnQuestion, part: Part) -> list[Step]:
    """From the least help to the most. None shows this part's answer, or a later part's."""
    safe = [hint for hint in rungs(question, part) if not gives_away(question, part, hint)]
    said = [hint.line[1:] or hint.line if isinstance(hint, FormulaStep) else hint for hint in safe]
    hints = [hint for n, hint in enumerate(safe) if said[n] not in said[:n]][:_MOST_HINTS]
    if len(hints) < 2 or not any(isinstance(hint, FormulaStep) for hint in hints):
        traps = (t for t in _traps(question, part, hints) if not gives_away(question, part, t))
        hints += list(traps)[: 1 if hints else 2]
    return hints


def rungs(question: DrawnQuestion, part: Part) -> Iterator[Step]:
    """What the working offers, before any that give an answer away are taken out."""
    last = last_step(question, part)
    if last is None:
        return
    way = on_the_way(question, part)
    if isinstance(last, FormulaStep):
        # What an earlier part worked out is left to that part's hints, unless it goes straight in.
        own = [step for step in way if step.part == part.label]
        way = own or [step for step in way if step.name in set(operands(last))]
    worked = [step for step in way if isinstance(step, FormulaStep) and step.line]
    if isinstance(last, FormulaStep):
        yield from _formula(question, last)
    else:
        yield from _idea(question, part, last)
    can_be_shown = (s for s in worked if not gives_away(question, part, _result(s)))
    if first := next(can_be_shown, None) or next(iter(worked), None):
        yield from _formula(question, first)
        yield from _numbers_put_in(first)
        # Where one value settles a decision, to show it is to decide.
        if isinstance(last, FormulaStep) or len(worked) > 1:
            yield _result(first)
    elif isinstance(last, FormulaStep):
        # A table's cells and totals have no line, but their formulas say what the symbols mean.
        cells = {str(s.expression): s for s in reversed(way) if isinstance(s, FormulaStep)}
        for cell in sorted(cells.values(), key=way.index)[-2:]:
            yield from _formula(question, cell)
        yield from [step for step in way if isinstance(step, TextStep) and step.label][:1]
    elif way and isinstance(way[0], FormulaStep):
        yield from _formula(question, way[0])
    has_cells = any(isinstance(step, FormulaStep) for step in way)
    if not worked and not part.comparison and (has_cells or isinstance(last, TextStep)):
        yield from _table(question, part, last)
    if isinstance(last, FormulaStep):
        yield from _numbers_put_in(last)


def _note(text: str, label: str = "") -> TextStep:
    return TextStep(kind="note", label=label, text=text)


def _bare(step: FormulaStep, line: tuple[str, ...]) -> FormulaStep:
    return replace(step, line=line, answer="", formula="")


def _result(step: FormulaStep) -> FormulaStep:
    return _bare(step, (step.line[0], *(p for p in step.line[1:] if not _has_symbols(p))))


def _stated(question: DrawnQuestion, step: FormulaStep) -> str:
    """Its formula's right side, which the record holds only where it is first used."""
    before = question.steps[: question.steps.index(step) + 1]
    for other in reversed(before):
        if isinstance(other, FormulaStep) and other.expression == step.expression:
            # A step whose label names a symbol may use other symbols than an earlier one did.
            is_alike = other is step or not (other.formula and "$" in step.label)
            if is_alike and len(other.line) > 1 and _has_symbols(other.line[1]):
                return other.line[1]
            if other.formula:
                return "= " + other.formula.partition(" = ")[2]
    return ""


def _has_symbols(latex: str) -> bool:
    signs = (
        r"\\(frac|binom|sqrt|left|right|times|approx|cdot|ln|log|exp|min|max|[lr]\w+|mathrm\{e\})"
    )
    return bool(re.search("[A-Za-z]", re.sub(rf"{signs}|\\operatorname\{{\w+\}}|e\^", "", latex)))


def _formula(question: DrawnQuestion, step: FormulaStep) -> Iterator[Step]:
    if not (stated := _stated(question, step)):
        return
    formulas = (s for s in question.steps if isinstance(s, FormulaStep))
    alike = [s for s in formulas if s.expression == step.expression]
    symbol = next((s.line[0] for s in (step, *alike) if s.line), "")
    line = (symbol, stated) if symbol else (stated.removeprefix("= "),)
    # A label may name the very case that wins, or hold the answer's digits by chance.
    title = next((s.title for s in (step, *reversed(alike)) if s.title), "")
    label = title or ("Formula" if numbers_in(step.label) else step.label)
    yield replace(step, label=label, line=line, answer="", formula=stated)


def _numbers_put_in(step: FormulaStep) -> Iterator[Step]:
    piece = next((piece for piece in step.line[1:] if not _has_symbols(piece)), "")
    if len(numbers_in(piece)) > 1 or re.search(r"\\(?!approx)[a-z]|\^", piece):
        yield _bare(step, (step.line[0], piece))


def _idea(question: DrawnQuestion, part: Part, last: TextStep) -> Iterator[Step]:
    """For what is counted, read off or decided: the words of the working that hold no result."""
    before = question.steps[: question.steps.index(last)]
    notes = [s for s in before if isinstance(s, TextStep) and s.kind == "note"]
    # A note just ahead of a decision may be the reason for it, while the opening one is the method.
    is_found = last.kind == "finding"
    own = [n.text for n in notes if n is before[0] or (is_found and n.part == part.label)]
    if part.kind != "choice":
        yield from (_note(text) for text in own[:1] if _is_general(text, part))
    if is_found:
        how = _SENTENCE_END.split(last.text)[:-1]
        yield from (_note(text) for text in how[:1] if _is_general(text, part))
        return
    because = _SENTENCE_END.split(last.text.partition("**, because ")[2])[0]
    # Only a reason that points at a choice, as "its BIC is the lowest" does, leaves it to be found.
    points = re.match(r"(only )?(its|their|each|it|they)\b", because)
    if points and len(part.choices) > 2 and _is_general(because, part):
        yield _note(f"You will know the answer because {because}")
    elif part.comparison:
        yield _note(_comparing(question, part))


def _is_general(text: str, part: Part) -> bool:
    has_results = numbers_in(text) or re.search("(TRUE|FALSE|NA) (TRUE|FALSE|NA)", text)
    return not has_results and not any(mentions(text, choice) for choice in part.choices)


def _comparing(question: DrawnQuestion, part: Part) -> str:
    assert part.comparison
    labels = {s.name: s.label for s in question.steps if isinstance(s, Named)}

    def said(score: Operand) -> str:
        return f"“{labels[score]}”" if isinstance(score, str) else show(score)

    scores = list(part.comparison.scores.values())
    values = [question.value_of(score) if isinstance(score, str) else score for score in scores]
    signs = " Ignore the signs." * (part.comparison.by_size and min(values) < 0)
    named = [score for score in scores if labels.get(str(score))]
    if len(scores) == 2 and named and said(scores[0]) != said(scores[1]):
        # In an order that says nothing of which choice is right.
        sides = sorted(map(said, scores), key=lambda side: (side[0] != "“", side))
        return f"Compare {' with '.join(sides)}.{signs}"
    if len(scores) == 2 and part.kind == "choice":
        return f"Work out the two numbers that settle it, and compare them.{signs}"
    if part.comparison.rule != "over" and not any(isinstance(score, str) for score in scores):
        return "Find the number that goes with each choice, and compare them."
    return _RULES[part.comparison.rule] + signs


def _table(question: DrawnQuestion, part: Part, last: Named) -> Iterator[Step]:
    """How to lay the working out. Its rows would settle a count or a decision."""
    before = question.steps[: question.steps.index(last)]
    tables = [step for step in before if isinstance(step, TableStep)]
    own = [table for table in tables if table.part == part.label]
    for table in own[:1] if own or part.mistakes or part.shown else tables[-1:]:
        heads = [head for head in table.header if head]
        # A trace runs across the page, and the number of its columns may be the answer.
        is_trace = sum(bool(numbers_in(head)) for head in heads) > len(heads) / 2
        sides = [row[0] for row in (table.header, *table.rows) if row[0]]
        if is_trace:
            heads = sides
        elif any(mentions(head, choice) for head in heads for choice in part.choices):
            # Its columns are the choices, and their order may be the answer.
            heads = [side for side in sides if _is_general(side, part)]
        lead = "Go one step at a time, and keep a table of" if is_trace else "Set out a table of"
        if heads:
            lead = lead if own else "Read it from your table of"
            yield _note(f"{lead}: {'; '.join(heads)}.")


def _traps(question: DrawnQuestion, part: Part, hints: list[Step]) -> Iterator[Step]:
    """For a part whose working has little to show. Those of a part that it rests on stay there."""
    earlier = (other for other in question.parts if hints and other.label in part.follows)
    theirs = {name for other in earlier for m in other.mistakes for name in m.name.split(OR)}
    fresh = (mistake for mistake in part.mistakes if not mistake.follows)
    names = dict.fromkeys(name for mistake in fresh for name in mistake.name.split(OR))
    for name in names:
        is_told = name in theirs or name.partition(", and ")[0] in names.keys() - {name}
        if part.step and not is_told and not any(mentions(name, c) for c in part.choices):
            yield _note(f"A mistake to avoid: {name.rstrip('.')}.")
