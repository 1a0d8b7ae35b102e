"""Credit rules as a spec writes them."""

import re

import pytest

from quizsmith.exam.planning import Order, plan_exam
from quizsmith.exam.seating import Seating
from quizsmith.exam.spec import read_spec
from quizsmith.questions.bank import built_in
from quizsmith.record.exam import CreditRule
from quizsmith.runtime.errors import InputError

Z = '[[question]]\nid = "scaling.z-score"\n'
N = {"on": "mistake", "mistake": "divided-by-n-not-n-minus-1"}
HERE = {"question": ("scaling.z-score", 0)}


@pytest.fixture
def rules(tmp_path):
    def planned(text):
        (path := tmp_path / "spec.toml").write_text(text, encoding="utf-8")
        order = Order(read_spec(path), "spec.toml", built_in(), "1")
        return plan_exam(order, Seating(1))[0].credit

    return planned


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (Z + 'credit."Divided by n" = 1.5', N | HERE | {"part": "a", "marks": 1.5}),
        (Z + 'credit."divided by n, not n - 1" = "1,5 of 2"', N | HERE | {"share": 0.75}),
        (Z + 'credit.a.divided-by-n-not-n-minus-1 = "50%"', N | HERE | {"part": "a", "share": 0.5}),
        ('credit."divided by n" = "3/4"\n' + Z, N | {"share": 0.75}),
        ('[credit]\nClose = "50 %"\n' + Z, {"on": "close", "share": 0.5}),
        ('credit.partly_right = "100%"\n' + Z, {"on": "partly-right"}),
    ],
)
def test_a_line_of_credit_becomes_a_rule(rules, text, fields):
    assert rules(text) == (CreditRule(**fields),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (Z + 'credit."divded by n" = 1', 'no mistake "divded by n". Did you mean "divided by n"?'),
        (Z + 'credit."divided by n" = 3', "part (a) is out of 2"),
        (Z + 'points = 1.5\ncredit."divided by n" = 1.5', "part (a) is out of 1"),
        (Z + "credit.close = -1", "Give marks"),
        (Z + "credit.close = nan", "Give marks"),
        (Z + "credit.close = true", "Give marks"),
        (Z + 'credit.close = "120%"', "not a share"),
        (Z + 'credit.close = "0 of 0"', "not a share"),
        (Z + "credit.f.close = 1", 'question 1, credit: no part "f"'),
        (Z + "credit.partly-right = 1", "no answer here can be"),
        ("credit.close = 1\n" + Z, "whose parts differ"),
    ],
)
def test_an_unclear_line_of_credit_is_refused(rules, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        rules(text)
