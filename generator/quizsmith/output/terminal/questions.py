"""Questions and working for a terminal: Unicode maths, ruled tables, no LaTeX."""

from collections.abc import Iterable, Iterator

from markdown_it.tree import SyntaxTreeNode
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from quizsmith.output.terminal.tables import RuledTable
from quizsmith.output.text import phrases
from quizsmith.output.text.markdown import Grid, blocks, grid, spans
from quizsmith.output.text.maths_text import maths_text
from quizsmith.record.figure import Figure
from quizsmith.record.labels import choice_labels, own_names
from quizsmith.record.question import (
    DrawnQuestion,
    FigureStep,
    FormulaStep,
    Part,
    Step,
    TableStep,
)

_STYLES = {"strong": "bold", "em": "italic", "code_inline": "cyan"}


def inline(markdown: str) -> Text:
    return _spans(spans(markdown))


def prose(markdown: str) -> Group:
    return Group(*_blocks(blocks(markdown)))


def question_with_key(question: DrawnQuestion) -> Iterator[RenderableType]:
    yield Text.assemble((question.title, "bold"), (f"  {question.id}", "dim"))
    yield prose(question.prompt)
    yield from map(described, question.figures)
    for part in question.parts:
        yield Text()
        yield from asked(part)
        yield solution(question, part, marker=True)


def solution(question: DrawnQuestion, part: Part, *, marker: bool) -> RenderableType:
    steps = phrases.steps_for(question, part)
    return _indented(Group(*working(steps), *verdict(part, marker=marker)), 4)


def described(figure: Figure) -> Text:
    return Text(
        f"[Figure{f' {figure.title}' * bool(figure.title)}: {figure.description}]", "italic"
    )


def asked(part: Part) -> Iterator[RenderableType]:
    """The part as a student sees it."""
    nodes = blocks(part.prompt)
    lead = _spans(nodes.pop(0).children) if nodes and nodes[0].type == "paragraph" else ""
    how = f" {phrases.HOW_TO_ANSWER[part.kind]}" if part.kind in phrases.HOW_TO_ANSWER else ""
    marks = f" [{phrases.marks(part.points)}]"
    yield Text.assemble((f"({part.label}) ", "bold"), lead, how, (marks, "dim"))
    yield from _blocks(nodes)
    if names := own_names(part):
        yield _indented(Text("   ".join(names), "bold"), 4)
        return
    for labels, texts in ((range(1, 100), part.items), (choice_labels(part), part.choices)):
        options = Table.grid(padding=(0, 1))
        for label, text in zip(labels, texts, strict=False):
            options.add_row(
                Text(f"{label}.", "bold"), prose(text) if "\n" in text else inline(text)
            )
        if texts:
            yield _indented(options, 4)


def working(steps: Iterable[Step]) -> Iterator[RenderableType]:
    for step in steps:
        if isinstance(step, FormulaStep):
            if step.line:
                line = " ".join(map(maths_text, step.line))
                yield Text.assemble(
                    inline(step.label), ": " * bool(step.label), f"{line} ", (step.answer, "bold")
                )
        elif isinstance(step, TableStep):
            if step.caption:
                yield inline(step.caption)
            yield _table(Grid(step.header, step.rows, step.footer))
        elif isinstance(step, FigureStep):
            yield described(step.figure)
        elif step.label:
            yield inline(phrases.labelled(step))
        elif step.kind != "finding":
            yield prose(step.text)


def verdict(part: Part, *, marker: bool) -> Iterator[RenderableType]:
    """The answer, what it means, and for a `marker` its range and the likely wrong answers."""
    accepted = phrases.accepted(part) if marker else ""
    answer = inline(phrases.full_answer(part))
    yield Text.assemble(("Answer: ", "green"), answer, (f" ({accepted})" * bool(accepted), "dim"))
    yield from map(inline, phrases.reasons(part))
    yield from (Text("• ") + inline(point) for point in part.marking)
    if part.meaning:
        yield prose(part.meaning)
    for wrong in phrases.wrong_answers(part) if marker else ():
        yield Text.assemble(("If you see ", "yellow"), inline(wrong))


def _indented(content: RenderableType, by: int) -> Padding:
    return Padding(content, (0, 0, 0, by), expand=False)


def _spans(nodes: Iterable[SyntaxTreeNode]) -> Text:
    text = Text()
    for node in nodes:
        if node.children or node.type == "inline":
            piece = _spans(node.children)
        elif node.type == "math_inline":
            piece = Text(maths_text(node.content))
        else:
            piece = Text({"softbreak": " ", "hardbreak": "\n"}.get(node.type, node.content))
        piece.stylize(_STYLES.get(node.type, ""))
        text.append(piece)
    return text


def _blocks(nodes: Iterable[SyntaxTreeNode]) -> Iterator[RenderableType]:
    for node in nodes:
        match node.type:
            case "paragraph":
                yield _spans(node.children)
            case "math_block":
                yield _indented(Text(maths_text(node.content.strip())), 4)
            case "fence":
                yield _indented(Text(node.content.rstrip(), "cyan"), 2)
            case "table":
                yield _table(grid(node))
            case "bullet_list" | "ordered_list":
                items = Table.grid(padding=(0, 1))
                for number, item in enumerate(node.children, start=1):
                    mark = "•" if node.type == "bullet_list" else f"{number}."
                    items.add_row(mark, Group(*_blocks(item.children)))
                yield _indented(items, 2)
            case _:
                yield from _blocks(node.children)


def _table(cells: Grid) -> RenderableType:
    if not cells.rows:
        return _indented(Text("    ").join(map(inline, cells.header)), 4)
    return _indented(RuledTable(cells, inline), 2)
