"""Draws of a question with its options set."""

from printed import DRAWS
from quizsmith.questions.bank import built_in


def draws_with(id, options):
    question = built_in().question(id)
    count = DRAWS // 4 if options else DRAWS
    return [question.sample("test", number, options=options).record() for number in range(count)]
