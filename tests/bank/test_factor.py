import re

import numpy as np
import pytest

from printed import assert_answer, draws, numbers, tables


def test_communality_and_uniqueness_split_the_implied_variance():
    for question in draws("factor.communality"):
        ((_, *body),) = tables(question.prompt)
        names, loadings = [row[0] for row in body], np.array([row[1:] for row in body])
        common = np.diag(loadings @ loadings.T)
        communality, uniqueness, share, written = question.parts
        first, second = (
            names.index(re.findall(r"\*(.+)\*", part.prompt)[0])
            for part in (communality, uniqueness)
        )
        column = loadings[:, int(numbers(share.prompt)[0]) - 1]
        assert common.max() < 1
        assert_answer(communality, common[first])
        assert_answer(uniqueness, 1 - common[second])
        assert_answer(share, column @ column / 6)
        named = loadings[:, int(numbers(written.prompt)[0]) - 1]
        cited = {names[row] for row in named.argsort()[-3:]}
        assert set(re.findall(r"\*(.+?)\*", written.answer)) == cited
        (slip,) = [m for m in share.mistakes if "common variance" in m.name]
        assert slip.answer == pytest.approx(column @ column / common.sum(), abs=0.00051)
