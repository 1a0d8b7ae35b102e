"""Which rows of a `multi`, `order` or `match` answer are wrong, and why."""

from quizsmith.record.labels import choice_labels
from quizsmith.record.question import CHOICE_LETTERS, Answer, Part, indexes


def wrong_rows(part: Part, answer: Answer) -> list[str]:
    """A line of Markdown for each, which gives the right answer to that row."""
    given, right = indexes(answer), indexes(part.answer)
    if part.kind == "multi":
        rows = {
            n: f"**{choice_labels(part)[n]}** {'applies' if n in right else 'does not apply'}."
            for n in sorted({*given} ^ {*right})
        }
    elif part.kind in ("order", "match"):
        rows = {
            n: f"**{'Place ' * (part.kind == 'order')}{n + 1}** takes "
            f"{CHOICE_LETTERS[pick]}, not {CHOICE_LETTERS[theirs]}."
            for n, (theirs, pick) in enumerate(zip(given, right, strict=True))
            if theirs != pick
        }
    else:
        return []
    return [f"{row} {part.reasons[n]}".strip() if part.reasons else row for n, row in rows.items()]
