import pytest

from quizsmith.output.html.crib_data import crib_data
from quizsmith.record.crib import CribEntry


@pytest.mark.parametrize(
    ("facts", "html"),
    [
        ("Error rate = 1 − accuracy.", "Error rate~=~1~−~accuracy."),
        ("So odds / (1 +\nodds)\nif p > 0", "So odds~/~(1~+~odds) if p~&gt;~0"),
        ("Type `a + b`, not −1 or 3+ times", "Type <code>a + b</code>, not −1 or 3+ times"),
    ],
)
def test_no_line_can_end_at_a_sign_and_code_stays_as_typed(facts, html):
    [entry] = crib_data([CribEntry(topic="T", title="T", facts=facts)])["entries"]
    assert html in entry["html"].replace("\xa0", "~")
