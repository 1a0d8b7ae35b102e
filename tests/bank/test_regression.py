import re
import shutil
import subprocess

import numpy as np
import pytest
from quizsmith.question_bank.regression._models import fitted_model, simulate
from quizsmith.question_bank.regression._r_output import lm_summary
from scipy import stats

from printed import assert_answer, draws, numbers, picked, tables
from quizsmith import Draw, Working
from quizsmith.methods.fitting import least_squares
from quizsmith.methods.regression_summary import summarise

PER_DAY = {"minutes": 1440, "hours": 24, "days": 1, "weeks": 1 / 7}
SIZES = {unit: 1 / count for unit, count in PER_DAY.items()} | {
    "months": 1,
    "years": 12,
    "km": 1,
    "miles": 1.6,
    "metres": 3.3,
    "feet": 1,
    "m²": 10.8,
    "square feet": 1,
    "kg": 2.2,
    "pounds": 1,
    "thousand dollars": 1000,
    "dollars": 1,
}


def fitted(prompt):
    """The printed equation, as a function of x₁, x₂, …"""
    right = re.search(r"\$\$\\hat\{y\} = (.*)\$\$", prompt)[1]
    terms = re.findall(r"([+-]?)([\d.]*)((?:x_\d)*)", right.replace(" ", ""))[:-1]
    return lambda *x: sum(
        float(sign + (size or "1")) * np.prod([x[int(j) - 1] for j in re.findall(r"\d", names)])
        for sign, size, names in terms
    )


def assert_mistake(part, name, expected):
    for mistake in part.mistakes:
        if mistake.name == name:
            assert mistake.answer == pytest.approx(expected, abs=0.0051)
            return True
    return False


def test_a_prediction_and_its_residual_follow_from_the_equation():
    for question in draws("regression.predict"):
        f, ((_, *rows),) = fitted(question.prompt), tables(question.prompt)
        prediction, residual = question.parts
        yhat = f(*(row[2] for row in rows))
        assert_answer(prediction, yhat)
        assert_answer(residual, numbers(residual.prompt)[0] - yhat)
        assert_mistake(prediction, "left out the intercept", yhat - f(0, 0, 0))


def test_a_difference_and_a_change_of_unit_follow_from_the_equation():
    for question in draws("regression.interpret"):
        f, (difference, rescaled, _) = fitted(question.prompt), question.parts
        gaps = re.findall(r"is (\d+) .*? (more|less)", difference.prompt)
        apart = f(*(int(gap) * (1 if way == "more" else -1) for gap, way in gaps))
        assert_answer(difference, apart - f(0, 0))
        assert len({1, *(round(abs(f(*x) - f(0, 0)), 6) for x in ((1, 0), (0, 1)))}) == 3
        assert "Take 1 thousand" not in rescaled.prompt
        assert assert_mistake(difference, "added the intercept, which cancels", apart)
        old = re.search(r"\((.*)\)", tables(question.prompt)[0][2][1])[1]
        new = re.search(r".* in ([a-z ]+)\. Find", rescaled.prompt)[1]
        assert_answer(rescaled, f(SIZES[new] / SIZES[old], 0) - f(0, 0))


def test_a_statement_about_a_coefficient_is_true_only_if_it_matches_the_equation():
    for question in draws("regression.interpret"):
        f, part = fitted(question.prompt), question.parts[2]
        first = tables(question.prompt)[0][2][1].split(" (")[0].casefold()
        for text in part.choices:
            if " when the " in text:
                step = (1, 0) if f"when the {first} is" in text.casefold() else (0, 1)
                claimed = numbers(text)[0] * (1 if "higher" in text else -1)
                holds = "held fixed" in text and "%" not in text
                holds = holds and np.isclose(claimed, f(*step) - f(0, 0))
            elif text.startswith("The equation gives"):
                holds = "zero" in text and numbers(text)[0] == f(0, 0)
            else:
                holds = not re.search("causes|important|always gives|can change", text)
            assert (text in picked(part)) == holds


def test_dummies_are_read_against_the_level_that_has_none():
    for question in draws("regression.dummy"):
        ((_, (_, b0), (_, b1), *rows),) = tables(question.prompt)
        shifts = {term.split(": ")[1]: b for term, b in rows}
        baseline, prediction, gap, columns = question.parts
        assert {picked(baseline)} == set(re.findall(r'"(\w+)"', question.prompt)) - set(shifts)
        (level,) = re.findall(r'"(\w+)"', prediction.prompt)
        line = b0 + b1 * numbers(prediction.prompt)[0]
        assert_answer(prediction, line + shifts[level])
        assert_mistake(prediction, "left out the level's coefficient", line)
        first, second = re.findall(r'"(\w+)"', gap.prompt)
        assert_answer(gap, shifts[first] - shifts[second])
        counts = numbers(columns.prompt)
        assert_answer(columns, sum(k - 1 for k in counts))
        assert assert_mistake(columns, "gave every level a column", sum(counts))


def test_slopes_under_an_interaction_are_differences_of_predictions():
    for question in draws("regression.interaction"):
        f, (prediction, first, second) = fitted(question.prompt), question.parts
        x, held = numbers(prediction.prompt), numbers(first.prompt)[0]
        if coded := re.search(r'1 for ("\w+"), 0 for ("\w+")', question.prompt):
            assert coded[1] in prediction.prompt
            assert coded[1] in first.prompt
            assert f"from {coded[2]} to {coded[1]}" in second.prompt
            x[1] = held = 1
        assert_answer(prediction, f(*x[:2]))
        assert_answer(first, f(1, held) - f(0, held))
        assert_mistake(first, "left out the interaction term", f(1, 0) - f(0, 0))
        held = numbers(second.prompt)[0]
        assert_answer(second, f(held, 1) - f(held, 0))


def test_the_blanks_follow_from_the_output_as_printed():
    for question in draws("regression.read-output"):
        t, error, df, significant = question.parts
        lines = question.prompt.split("(Intercept)")[1].splitlines()[1:4]
        rows = {name: cells for name, *cells in map(str.split, lines)}
        b, se, blank, *rest = rows[t.prompt.split("`")[1]]
        assert (blank, rest) == ("__1__", ["(hidden)"])
        ratio = float(b) / float(se)
        assert_answer(t, ratio)
        assert_mistake(t, "divided the standard error by the estimate", 1 / ratio)
        b, blank, value, *_ = rows[error.prompt.split("`")[1]]
        assert blank == "__2__"
        assert_answer(error, float(b) / float(value))
        assert_answer(df, numbers(question.prompt)[0] - 4)
        assert question.prompt.count("__3__") == 2
        values = {name: ratio if c[2] == "__1__" else float(c[2]) for name, c in rows.items()}
        passed = {name for name, v in values.items() if 2 * stats.t.sf(abs(v), df.answer) < 0.05}
        assert set(picked(significant)) == passed
        assert numbers(significant.prompt)[-1] == round(stats.t.ppf(0.975, df.answer), 2)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_the_layout_is_what_r_prints(tmp_path):
    script, ours = ["options(useFancyQuotes = FALSE)"], []
    for seed in range(60):
        draw = Draw("layout", seed)
        story = draw.story()
        model = fitted_model(draw, story, draw.pick(story.measures, 1 + seed % 3))
        y, columns = simulate(draw, model, draw.integer(12, 120), noise=draw.choice([0.02, 0.2]))
        fit = least_squares(y, columns)
        ours.append(lm_summary("y", "d", fit, summarise(Working(), fit)))
        data = ", ".join(f"{name} = c{tuple(v)}" for name, v in {"y": y, **columns}.items())
        script += [f"d <- data.frame({data})", f"summary(lm(y ~ {' + '.join(columns)}, data = d))"]
    (tmp_path / "fits.R").write_text("\n".join(script))
    printed = subprocess.check_output(["Rscript", tmp_path / "fits.R"], text=True)
    theirs = [line.expandtabs().rstrip() for line in printed.splitlines() if line]
    assert list(filter(None, re.sub("[‘’]", "'", "\n".join(ours)).splitlines())) == theirs
