"""Fills in what older records lack, where a default will not do."""

from dataclasses import replace

from quizsmith.record.exam import Exam, ExamQuestion
from quizsmith.record.question import FollowThrough, WrongAnswer


def brought_up_to_date(exam: Exam) -> Exam:
    versions = (replace(v, questions=tuple(map(_with_ids, v.questions))) for v in exam.versions)
    return replace(exam, versions=tuple(versions))


def _with_ids(question: ExamQuestion) -> ExamQuestion:
    """Release 0.1.0 stored what follows through only as the key prints it."""
    if all(then.ids for part in question.parts for m in part.mistakes for then in m.then):
        return question
    parts = {part.label: part for part in question.parts}

    def promised(origin: WrongAnswer, then: FollowThrough) -> FollowThrough:
        later = parts[then.part].mistakes if then.part in parts else ()
        printed = (m for m in later if f" or {m.shown} or " in f" or {then.shown} or ")
        ids = tuple(id for mistake in printed for id in mistake.ids if id in origin.ids)
        return replace(then, ids=then.ids or ids)

    def filled(mistake: WrongAnswer) -> WrongAnswer:
        return replace(mistake, then=tuple(promised(mistake, then) for then in mistake.then))

    completed = (replace(p, mistakes=tuple(map(filled, p.mistakes))) for p in question.parts)
    return replace(question, parts=tuple(completed))
