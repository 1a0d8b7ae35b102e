"""Makes questions of a TOML file."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from quizsmith.questions.draw import Draw
from quizsmith.questions.problem import Problem
from quizsmith.questions.question import Half, Halves, Question
from quizsmith.record.figure import Figure
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.tomlfile import faults_of, validated

Data = dict[str, Any]

_COMPUTED = ("draw", "steps", "ask", "method")
_USUAL_MINUTES = 2


def questions_in(
    data: Data, path: Path, root: Path, *, is_built_in: bool = False
) -> list[Question]:
    """One question, or several as `[[question]]` tables. A spec in the folder has none."""
    entries = data.get("question")
    if not isinstance(entries, list):
        is_question = any(key in data for key in ("id", "prompt", "part", *_COMPUTED))
        return [_question(data, path, root, str(path), is_built_in)] if is_question else []
    tables = [entry for entry in entries if isinstance(entry, dict)]
    if not any(key in table for table in tables for key in ("prompt", "part", *_COMPUTED)):
        return []
    return [
        _question(t, path, root, f"{path}, question {n}", is_built_in)
        for n, t in enumerate(tables, start=1)
    ]


def _question(data: Data, path: Path, root: Path, place: str, is_built_in: bool) -> Question:
    if not isinstance(data.get("id"), str):
        raise InputError(
            '"id" is missing.', 'Add a line such as id = "mytopic.my-question".', place=place
        )
    id = data["id"].strip().casefold()

    @cache
    @faults_of(path)
    def loaded() -> tuple[Any, Figure | None]:
        from quizsmith.questions.toml.computed import Computed, ComputedTable
        from quizsmith.questions.toml.concept import Concept
        from quizsmith.questions.toml.fixed import Fixed, FixedTable
        from quizsmith.questions.toml.text import require_settable

        require_settable(data, place)
        maker: Computed | Concept | Fixed
        table: ComputedTable | Concept | FixedTable
        if is_computed:
            maker = Computed(table := validated(ComputedTable, data, place), place, path.parent)
        elif "part" in data:
            maker = table = validated(Concept, data, place)
        else:
            maker = Fixed(table := validated(FixedTable, data, place), place)
        return maker, table.picture(path.parent, root, place)

    def with_picture(pose: Callable[..., Problem], draw: Draw, /, **pinned: Any) -> Problem:
        problem, picture = pose(draw, **pinned), loaded()[1]
        problem.figures += [picture] if picture else []
        return problem

    @cache
    @faults_of(path)
    def split(withheld: frozenset[str]) -> Halves:
        from quizsmith.questions.toml.halves import halves

        made = halves(loaded()[0], withheld, is_built_in=is_built_in)
        exam, practice = (
            Half(partial(with_picture, half.pose), half.space)
            for half in (made.exam, made.practice)
        )
        return replace(made, exam=exam, practice=practice)

    def pose(draw: Draw, /, **pinned: Any) -> Problem:
        if is_split:
            return split(frozenset()).exam.pose(draw)
        return with_picture(loaded()[0].pose, draw, **pinned)

    is_computed = any(key in data for key in _COMPUTED)
    is_open = data.get("practice") is True
    is_split = "part" in data and not is_computed and not is_open
    heading = (data.get("title"), data.get("minutes"), data.get("level", "core"))
    # A whole heading is taken on trust for now: listing a bank should not wait for pydantic.
    is_whole = (
        isinstance(heading[0], str)
        and type(heading[1]) is int
        and heading[2] in ("intro", "core", "hard")
    )
    maker = loaded()[0] if is_computed or not is_whole else None
    return Question(
        id,
        data.get("title") or id.partition(".")[2].replace("-", " ").capitalize(),
        data.get("minutes")
        or (
            1 + len(data.get("steps", [])) + 3 * ("method" in data)
            if is_computed
            else _USUAL_MINUTES
        ),
        heading[2],
        space=getattr(maker, "space", None) or max(1, _items(data)),
        pose=pose,
        options=getattr(maker, "options", {}),
        source=path,
        form="formulas" if is_computed else "concept",
        crib=str(data.get("crib", "")),
        practice=is_open,
        handouts=getattr(maker, "handouts", ()),
        halves=split if is_split else None,
    )


def _items(data: Data) -> int:
    parts = data.get("part")
    pools = [p.get("item") for p in parts if isinstance(p, dict)] if isinstance(parts, list) else []
    return sum(len(pool) for pool in [*pools, data.get("case")] if isinstance(pool, list))
