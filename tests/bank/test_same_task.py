"""What decides the method or the amount of work is shared by the versions of a build."""

import re

import pytest

from printed import tables
from quizsmith.questions.bank import built_in


def words(pattern):
    return lambda question: frozenset(
        re.findall(pattern, " ".join(text.prompt for text in (question, *question.parts)))
    )


def table_size(question):
    return sum(cell != "" for row in tables(question.prompt)[0] for cell in row)


TASKS = {
    "distance.minkowski": words(r"order \d"),
    "inference.f-overall": lambda question: question.prompt.count(","),
    "inference.f-partial": lambda question: tables(question.prompt)[0][1][1].count(","),
    "regression.interaction": words("1 for"),
    "regression.transform": words(r"\\ln \S"),
    "resampling.bootstrap": words("median"),
    "resampling.jackknife": words("median|variance"),
    "resampling.k-fold": table_size,
    "resampling.permutation": table_size,
    "selection.count-models": words(r"exactly \d|backward"),
    "selection.criteria": words("AIC|BIC|C_p|adjusted"),
    "selection.mixed": lambda question: question.parts[1].answer,
    "similarity.matching": table_size,
    "similarity.matching-vs-jaccard": table_size,
    "similarity.mismatch": table_size,
}


@pytest.mark.parametrize(("id", "task"), TASKS.items(), ids=TASKS)
def test_the_task_changes_between_builds_and_not_between_versions(id, task):
    question = built_in().question(id)
    builds = [
        {task(question.sample(seed, version, build=[seed]).record()) for version in range(3)}
        for seed in "abcdefgh"
    ]
    assert all(len(tasks) == 1 for tasks in builds)
    assert len(set.union(*builds)) > 1
