"""Writes pools of questions for a learning platform."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Unpack

from quizsmith.app.opening import Folders, open_spec
from quizsmith.app.studying.scope import seed_or_fresh
from quizsmith.exam.avoiding import already_asked
from quizsmith.exam.choosing import choose
from quizsmith.exam.voice import asked
from quizsmith.output import platforms
from quizsmith.output.platforms._content import Pool
from quizsmith.questions.draw import Steer
from quizsmith.questions.marks import with_points
from quizsmith.runtime.control import Control, Controls
from quizsmith.runtime.errors import InputError, require_within, suggestion
from quizsmith.runtime.reading import Location
from quizsmith.runtime.single_file import OutputFile
from quizsmith.study.limits import MOST_EXPORT_VARIANTS


@dataclass(frozen=True)
class Exported:
    path: Path
    questions: list[str]
    notes: list[str]


def export(
    spec: Location,
    *,
    to: str,
    out: Location,
    variants: int = 20,
    banks: Folders = (),
    seed: str | int | None = None,
    force: bool = False,
    **controls: Unpack[Controls],
) -> Exported:
    """It draws afresh, so it never shows the numbers of a printed exam."""
    require_within("variants", variants, 1, MOST_EXPORT_VARIANTS)
    if to.casefold() not in platforms.NAMES:
        raise InputError(f'no platform "{to}".', suggestion(to, platforms.NAMES))
    writer = import_module(f"{platforms.__name__}.{to.casefold()}")
    file = OutputFile(Path(out), "export", writer.SUFFIX, force)
    seed = f"export {seed_or_fresh(seed)}"
    _, read, bank = open_spec(spec, banks)
    earlier = already_asked(read, str(spec))
    slots = choose(read, str(spec), bank, seed, [], earlier.ids)
    with_files = dict.fromkeys(s.id for s in slots if bank.question(s.id).handouts)
    left_out = [f'Left out "{id}": only a build hands out its data file.' for id in with_files]
    if not (slots := [slot for slot in slots if slot.id not in with_files]):
        raise InputError("no question is left to export.", " ".join(left_out), file=spec)
    pools = []
    for slot in Control(**controls).each(slots, len(slots), "Drawing"):
        question, stream = bank.question(slot.id), f"{seed} {slot.occurrence}"
        posed = (
            question.sample(
                stream,
                n,
                options=slot.options,
                build=(stream,),
                steer=Steer(stale=earlier.sentences),
            )
            for n in range(variants)
        )
        drawn = (asked(one, slot) for one in posed)
        name = f"{slot.position + 1:02d} {slot.id}"
        pools.append(Pool(name, [with_points(one, slot.points) for one in drawn]))
    written = writer.write("".join(filter(str.isprintable, read.title)), pools)
    file.write(written.data)
    ids = [slot.id for slot in slots]
    return Exported(file.path, ids, [*bank.notes(ids), *left_out, *written.notes])
