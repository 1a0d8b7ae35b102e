"""Runs the printed dplyr code through pandas, since dplyr is not part of base R."""

import re

import pandas as pd
import pytest

from printed import assert_answer, draws, tables


def test_the_pipelines_agree_with_pandas():
    for question in draws("r.dplyr"):
        ((_, *columns),) = tables(question.prompt)
        frame = pd.DataFrame({name.strip("`"): cells for name, *cells in columns})
        test, extreme = re.findall(r"(?m)filter\((.*?)\)(?: \|>)?$", question.prompt)
        (mutation,) = re.findall(r"mutate\((.*)\)", question.prompt)
        (group,) = set(re.findall(r"group_by\((\w+)\)", question.prompt))
        rows, average, total, _ = question.parts
        (level,) = re.findall(r'"(\w+)"', average.prompt)
        big = frame.query(test).eval(mutation)
        assert_answer(rows, len(big))
        assert_answer(average, big.groupby(group).bill.mean()[level])
        for slip in (m for m in average.mistakes if "ignored the `filter`" in m.name):
            unfiltered = frame.eval(mutation).groupby(group).bill.mean()[level]
            assert slip.answer == pytest.approx(unfiltered, abs=0.051)
        (amount,) = re.fullmatch(r"(\w+) == max\(\1\)", extreme).groups()
        top = frame[frame[amount] == frame.groupby(group)[amount].transform("max")]
        assert_answer(total, top[re.search(r"top\$(\w+)", total.prompt)[1]].sum())
