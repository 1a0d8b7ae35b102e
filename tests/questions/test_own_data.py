"""TOML questions on a data file: drawing rows, working with lists, models, plots and faults."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from printed import assert_answer, numbers, picked
from quizsmith.marking.judge import judge
from quizsmith.methods.solving.entry import entry_modules
from quizsmith.questions.bank import with_folders
from quizsmith.questions.toml import clock, data_file
from quizsmith.questions.toml.formulas import formula, typed
from quizsmith.questions.toml.methods import TableMethod
from quizsmith.questions.toml.reckoning import value_of
from quizsmith.record.storage import to_json
from quizsmith.runtime.errors import InputError
from quizsmith.working.expression import parse
from quizsmith.working.numbers import exact

EXAMPLES = Path(__file__).parents[2] / "examples" / "questions"
needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
CARS = """id = "own.one"
prompt = "Six cars from this term's data: {{ cars | table }}"

[draw]
cars = { file = "auto.csv", rows = 6, columns = ["weight", "mpg"] }
w = "cars.weight"

[steps]
m = "mean(w)"

[ask]
m = "Find the mean weight."
"""


@pytest.fixture(autouse=True)
def auto(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bank").mkdir()
    rng = np.random.default_rng(1)
    weight = rng.permutation(np.arange(1500, 4500, 10))
    frame = pd.DataFrame(
        {
            "weight": weight,
            "mpg": np.round(45 - weight / 140 + rng.normal(0, 3, len(weight)), 1),
            "origin": rng.choice(["USA", "japan", "Europe"], len(weight)),
        }
    )
    frame.loc[::10, "mpg"] = None
    frame.to_csv("bank/auto.csv", index=False, na_rep="?")
    return frame


def edited(*changes, text=CARS):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def draws(text, count=5):
    Path("bank/one.toml").write_text(text, encoding="utf-8")
    question = with_folders([Path("bank")]).question("own.one")
    return [question.sample(str(seed)).record() for seed in range(count)]


def shown(question):
    header, _, *rows = re.findall(r"(?m)^\| (.*) \|$", question.prompt)
    frame = pd.DataFrame([row.split(" | ") for row in rows], columns=header.split(" | "))
    return frame.astype({name: float for name in ("weight", "mpg") if name in frame})


def handed(question):
    header, *rows = question.handouts[0].rows()
    frame = pd.DataFrame(rows, columns=header)
    return frame.astype({name: float for name in frame if name not in ("origin", "side")})


def test_each_draw_has_its_own_real_rows_with_no_gaps(auto):
    drawn, real = draws(CARS, 20), set(auto.dropna()[["weight", "mpg"]].itertuples(index=False))
    for question in drawn:
        rows = set(shown(question).itertuples(index=False))
        assert len(rows) == 6
        assert rows <= real
        assert_answer(question.parts[0], shown(question).weight.mean())
    assert len({question.prompt for question in drawn}) == 20
    assert draws(CARS, 20) == drawn


def test_a_gap_in_another_column_costs_no_row_and_only_picks_some(auto):
    text = edited('6, columns = ["weight", "mpg"]', '300, columns = "weight"', "| table", "")
    (question,) = draws(edited('"weight" }', '"weight", handout = true }', text=text), 1)
    assert sorted(handed(question).weight) == sorted(auto.weight)
    (question,) = draws(edited('"mpg"] }', '"origin"], only.origin = "usa" }'), 1)
    assert set(shown(question).origin) == {"USA"}


def test_a_file_is_read_once_until_it_changes(monkeypatch, auto):
    reads, read = [], data_file.read_bytes
    monkeypatch.setattr(data_file, "read_bytes", lambda *given: reads.append(1) or read(*given))
    before = draws(CARS)
    assert (draws(CARS), len(reads)) == (before, 1)
    auto.assign(weight=auto.weight + 1).to_csv("bank/auto.csv", index=False)
    assert draws(CARS) != before


@pytest.mark.parametrize("form", ["semicolons", "workbook"])
def test_a_file_is_read_as_people_save_it(auto, form):
    before = draws(CARS)
    if form == "workbook":
        auto.to_excel("bank/saved.xlsx", index=False)
    else:
        text = auto.to_csv(sep=";", decimal=",", index=False, lineterminator="\r\n")
        Path("bank/saved.csv").write_bytes(f"Cars of 1982\r\n\r\n{text}".encode("utf-16"))
    assert draws(edited("auto.csv", next(Path("bank").glob("saved.*")).name)) == before


def test_a_cells_text_is_never_markup_or_a_value():
    Path("bank/auto.csv").write_text("weight,name\n1,{{ m }}\n2,*a* | $b$\n")
    (question,) = draws(edited("rows = 6", "rows = 2", '"mpg"', '"name"'), 1)
    assert r"\{\{ m \}\}" in question.prompt
    assert r"\*a\* \| \$b\$" in question.prompt


trees = st.recursive(
    st.sampled_from(["a", 2, ("number", "0.5"), ("number", "3")]),
    lambda inner: (
        st.tuples(st.sampled_from(["+", "-", "*", "/", "^", "max"]), inner, inner)
        | st.tuples(st.just("neg"), inner)
    ),
    max_leaves=8,
)
LISTS = {
    "sort(x)": "sort(x)",
    "rev(sort(x))[2]": "rev(sort(x))[2]",
    "sort(y, x)": "y[order(x)]",
    "x[2:4]": "x[2:4]",
    "x[count(x)]": "x[length(x)]",
    "cumsum(x) / sum(x)": "cumsum(x) / sum(x)",
    "y[x > 2.2 and x <= 9]": "y[x > 2.2 & x <= 9]",
    "mean(y[g == 'b' or x = 1])": "mean(y[g == 'b' | x == 1])",
    "sum(x >= median(x))": "sum(x >= median(x))",
    "q1(x)": "fivenum(x)[2]",
    "q3(x[1:6])": "fivenum(x[1:6])[4]",
    "iqr(y)": "diff(fivenum(y)[c(2, 4)])",
    "outliers(x)": "boxplot.stats(x)$out",
    "quantile(x, 0.9)": "quantile(x, 0.9)",
    "cor(x, y)": "cor(x, y)",
}


@needs_r
def test_lists_are_worked_as_in_r():
    x, y, g = [4.5, 1, 9, 2.2, 40, 4.5, 7], [3, 8, 1, 6, 5, 2, 9], list("abbabaa")
    script = [f"x <- c{tuple(x)}; y <- c{tuple(y)}; g <- c{tuple(g)}"]
    script += [f"cat({theirs}, '\\n')" for theirs in LISTS.values()]
    printed = subprocess.check_output(["Rscript", "-"], input="\n".join(script), text=True)
    values = {"x": list(map(exact, x)), "y": y, "g": g}
    for ours, line in zip(LISTS, printed.splitlines(), strict=True):
        found = np.array(value_of(formula(ours, values), values), dtype=float, ndmin=1)
        assert found == pytest.approx(np.array(line.split(), dtype=float), rel=1e-6), ours


@given(trees)
def test_a_formula_is_the_same_once_written_out_and_read_again(tree):
    assert parse(typed(tree)) == tree


def test_a_paper_states_how_quartiles_are_taken():
    assert "middle value in both halves" in draws(edited("mean(w)", "iqr(w)"), 1)[0].prompt


MODELS = {
    (30, 'lm = "mpg ~ weight*origin + I(weight^2)"'): "mpg ~ weight * origin + I(weight^2)",
    (6, 'lm = "mpg ~ weight"'): "mpg ~ weight",
    (20, 't_test = "mpg ~ origin"'): "t.test(mpg ~ origin, cars)",
    (20, 't_test = "mpg ~ origin", var_equal = true, alternative = "less"'): (
        "t.test(mpg ~ origin, cars, var.equal = TRUE, alternative = 'less')"
    ),
    (9, 't_test = "mpg", mu = 22.5'): "t.test(cars$mpg, mu = 22.5)",
}


@needs_r
def test_a_model_prints_as_r_prints_it():
    script, ours = ["options(useFancyQuotes = FALSE)"], []
    for (rows, model), call in MODELS.items():
        text = edited(
            *("rows = 6", f"rows = {rows}", "table }}", "table }} {{ fit }}"),
            *('"mpg"] }', '"mpg", "origin"], only.origin = ["USA", "Europe"] }'),
            *("[steps]", f"fit = {{ {model} }}\n[steps]"),
        )
        for question in draws(text, 4):
            ours.append(question.prompt.split("```")[1])
            columns = (f"{name} = c{tuple(cells)}" for name, cells in shown(question).items())
            script.append(f"cars <- data.frame({', '.join(columns)})")
            script.append(call if "t.test" in call else f"summary(lm({call}, data = cars))")
    theirs = subprocess.check_output(["Rscript", "-"], input="\n".join(script), text=True)
    assert re.sub("[‘’]", "'", " ".join(ours)).split() == theirs.split()


def test_the_key_works_from_the_output_as_printed_and_a_decision_follows_through():
    text = """id = "own.one"
        prompt = "{{ fit }}"
        draw.cars = { file = "auto.csv", rows = 9 }
        draw.fit = { lm = "mpg ~ weight", hide = ["t", "p"] }
        steps.t = "fit.estimate.weight / fit.se[2]"
        steps.verdict = { if = "abs(t) > 2.365", then = "Reject", else = "Keep" }
        ask = { t = "Find t.", verdict = "Decide." }"""
    for question in draws(text):
        b, se, *blanks = re.search(r"(?m)^weight .*", question.prompt)[0].split()[1:]
        assert (blanks, "F-statistic" in question.prompt) == (["____"] * 2, False)
        assert question.value_of("t") == pytest.approx(float(b) / float(se), rel=1e-12)
        verdict = question.parts[1]
        assert verdict.choices[verdict.answer] == "Reject"
        keep = "AB"[1 - verdict.answer]
        assert judge(question, verdict, keep, {"a": -1.5}).outcome == "follow-through"
        assert judge(question, verdict, keep, {"a": -20.5}).outcome == "wrong"


def test_a_count_that_rests_on_an_earlier_answer_is_not_marked_without_it():
    text = edited("[ask]", 'n = "sum(w > m)"\n[ask]') + 'n = { prompt = "?", exact = true }'
    (question,) = draws(text, 1)
    weights = shown(question).weight
    assert question.parts[1].answer == sum(weights > weights.mean())
    assert question.parts[1].cannot_follow == ("a",)


@pytest.mark.parametrize("name", entry_modules())
def test_every_method_of_solve_can_be_named(name):
    with pytest.raises(InputError, match=f'{name} takes no "colour"'):
        TableMethod({"name": name, "colour": 1})


@pytest.mark.parametrize("rows", [7, 90])
def test_a_methods_numbers_and_decisions_can_be_asked(rows):
    text = f"""id = "own.one"
        prompt = "{{{{ cars }}}} and {{{{ new }}}}"
        draw.cars = {{ file = "auto.csv", rows = {rows}, handout = true }}
        draw.new = "2003 to 3003 by 10"
        """
    nearest = """method = { name = "knn", y = "origin", x = "weight", at = "{{ new }}", k = 1 }
        ask.prediction = "Which origin?" """
    for question in draws(text + nearest, 3):
        cars = handed(question)
        row = (cars.weight - numbers(question.prompt)[0]).abs().idxmin()
        assert picked(question.parts[0]) == cars.origin[row]
    line = """method = { name = "regress", y = "mpg", x = "weight" }
        steps.slope = "1000 * coefficients[2]"
        ask = { r2 = "Find it.", slope = "Find it." }"""
    for question in draws(text + line, 3):
        fit = stats.linregress(handed(question).weight, handed(question).mpg)
        assert_answer(question.parts[0], fit.rvalue**2)
        assert_answer(question.parts[1], 1000 * fit.slope)


def test_thousands_of_rows_stay_out_of_the_working():
    values = np.random.default_rng(2).integers(10, 990, 6000) / 10
    pd.DataFrame({"weight": values, "mpg": values[::-1]}).to_csv("bank/auto.csv", index=False)
    text = edited("rows = 6", "rows = 5000, handout = true", ": {{ cars | table }}", ".")
    text = edited("[ask]", 'd = "w - m"\nn = "sum(d^2) + sum(w > 18.1)"\n[ask]', text=text)
    (question,) = draws(text + 'n = "?"', 1)
    weights = handed(question).weight
    assert "`cars.csv`" in question.prompt
    assert question.value_of("n") == pytest.approx(weights.var() * 4999 + sum(weights > 18.1))
    assert len(to_json(question.steps)) < 3000
    assert len(to_json(question)) < 35_000


def test_plots_show_the_drawn_values():
    plots = """plot = [
          { kind = "scatter", x = "w", y = "cars.mpg" },
          { kind = "line", x = "w", y = "cars.mpg" },
          { kind = "bar", x = "cars.origin" },
        ]\n[draw]"""
    (question,) = draws(edited("[draw]", plots, '"mpg"]', '"mpg", "origin"]'), 1)
    cars, (scatter, line, bar) = shown(question), question.figures
    assert scatter.marks[0].points == tuple(zip(cars.weight, cars.mpg, strict=True))
    assert line.marks[0].points == tuple(sorted(scatter.marks[0].points))
    tops = [mark.points[2][1] for mark in bar.marks if mark.style == "shade"]
    names = [name for _, name in bar.x.ticks]
    assert dict(zip(names, tops, strict=True)) == cars.origin.value_counts().to_dict()


def test_the_examples_agree_with_what_their_papers_show():
    bank = with_folders([EXAMPLES])
    for name in ("t_test_output", "box_plot", "own_regression"):
        assert len((EXAMPLES / f"{name}.toml").read_text("utf-8").splitlines()) < 30
    for seed in map(str, range(6)):
        question = bank.question("preparation.read-box-plot").sample(seed).record()
        marks = {mark.style: mark.points for mark in question.figures[0].marks}
        (left, _), (right, _), median = *marks["shade"][:2], marks["thick"][0][0]
        assert [part.answer for part in question.parts[:3]] == [median, left, right - left]
        assert {left, right, median} <= set(question.figures[0].x.grid)

        question = bank.question("inference.t-test-output").sample(seed).record()
        t, p = map(float, re.findall(r"(?:t|p-value) = ([-\d.e]+)", question.prompt))
        north, south = map(float, question.prompt.split()[-3:-1])
        assert_answer(question.parts[1], (north - south) / t)
        assert (picked(question.parts[2]) == "The data show that the means differ") == (p < 0.05)

        question = bank.question("regression.own-file").sample(seed).record()
        flats = handed(question).assign(one=1)
        b = np.linalg.lstsq(flats[["area", "distance", "one"]], flats.rent)[0]
        size = numbers(question.parts[2].prompt)[0]
        for part, value in zip(question.parts, [b[0], b[1], b @ [size, 3, 1]], strict=False):
            assert_answer(part, value)


DRAWN = '{ file = "auto.csv", rows = 6, columns = ["weight", "mpg"] }'
BOX = ("{{ cars | table }}", "", "[draw]", 'plot = { kind = "box", x = "w / pi" }\n[draw]')


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ((DRAWN, '"5 of cars.csv"'), 'Write { file = "cars.csv", rows = 5 }.'),
        ((DRAWN, '"my data.xlsx"'), 'Write { file = "my data.xlsx", rows = 6 }.'),
        (('"cars.weight"', '"3 of cars"'), '"of" draws from a range'),
        (("auto.csv", "autos.csv"), 'Did you mean "auto.csv"?'),
        (("auto.csv", "../outside.csv"), "outside the question's folder"),
        (("auto.csv", "../bank/auto.csv"), "outside the question's folder"),
        (("auto.csv", "HERE/bank/auto.csv"), "outside the question's folder"),
        (("auto.csv", "link.csv"), "outside the question's folder"),
        (("auto.csv", "one.toml"), "is not a table"),
        (("auto.csv", "big.csv"), "over the limit of 10 MB"),
        (("auto.csv", "typo.csv"), 'draw, cars, typo.csv, line 3, column "mpg": "2o" is not'),
        (("rows = 6, ", ""), '"rows" is missing'),
        (("rows = 6", "rows = 5001"), "less than or equal to 5000"),
        (("rows = 6", "rows = 280"), "only 270 rows that fit, and have no gap"),
        (("rows = 6", "rows = 41"), "handout = true"),
        (('"mpg"]', '"mgp"]'), 'no column "mgp". Did you mean "mpg"?'),
        (("cars.weight", "cars.wieght"), 'draw, w: "cars" has no "wieght". Did you mean "weight"'),
        (("mean(w)", "mean(cars)"), "is a table, and not a number"),
        (('"mpg"]', '"origin"]', "mean(w)", "mean(cars.origin)"), "is not a number"),
        (('"mpg"]', '"origin"]', "mean(w)", "sum(cars.origin == 'Jpan')"), 'never "Jpan"'),
        (("mean(w)", "w[0]"), "has no place 0; they count from 1"),
        (("mean(w)", "median(w[w < 0])"), "its list is empty"),
        (("mean(w)", "sort(w)"), "not one number"),
        (("mean(w)", "cumsm(w)"), 'Did you mean "cumsum"?'),
        (("| table", "| tabel"), "followed by table, row or fixed"),
        (('"mean(w)"', '{ if = "w[1] > 9", then = "Yes" }'), '"if", "then" and "else"'),
        (('"mean(w)"', '{ if = "w > 9", then = "a", else = "b" }'), "and not lists"),
        (("[ask]", '[ask]\nwhy = { prompt = "?", answer = "So." }'), '"marking" is missing'),
        (("[draw]", 'method = "kmeans"\n[draw]'), 'method = { name = "kmeans"'),
        (("[draw]", 'method = { name = "regress" }\n[draw]'), 'method: "y" is needed'),
        (("[draw]", 'method = { name = "regress", y = "mp" }\n[draw]'), 'no column "mp"'),
        (("[steps]", 'fit = { lm = "mpg ~ log(weight)" }\n[steps]'), "A term is a column"),
        (("[steps]", 'fit = { lm = "log(mpg) ~ weight" }\n[steps]'), "A term is a column"),
        (("[steps]", 'fit = { lm = "mgp ~ weight" }\n[steps]'), 'Did you mean "mpg"?'),
        (("[steps]", 'fit = { lm = "mpg ~ factor(weight)" }\n[steps]'), "Save this one as words"),
        (("[steps]", 'fit = { lm = "mpg ~ ." }\n[steps]'), "Name each predictor"),
        (("mean(w)", "mean(mpg)"), 'For the column, write "cars.mpg".'),
        (("mean(w)", "mean(w, na.rm = TRUE)"), "na.rm is not needed"),
        (("mean(w)", "mean(w[w < 0])"), "its list is empty"),
        (("{{ cars | table }}", ""), 'shows nothing of "cars"'),
        (("[draw]", 'plot = { kind = "bar", x = "m" }\n[draw]'), 'plot: no value "m"'),
        ((*BOX, "mean(w)", "median(w / pi)"), "cannot be read. Round the values"),
    ],
)
def test_a_slip_is_told_its_real_cause(changes, message):
    Path("outside.csv").write_text("weight,mpg\n" + "1,2\n" * 9)
    Path("bank/link.csv").symlink_to(Path("outside.csv").resolve())
    Path("bank/typo.csv").write_text("weight,mpg\n1,2\n2,2o\n" + "1,2\n" * 9)
    with Path("bank/big.csv").open("wb") as file:
        file.truncate(10**7 + 1)
    with pytest.raises(InputError) as fault:
        draws(edited(*changes).replace("HERE", Path.cwd().as_posix()), 1)
    assert "one.toml" in str(fault.value)
    assert message in str(fault.value)


def test_a_sample_may_be_shown_through_a_value_or_be_the_whole_file(auto):
    assert draws(edited("cars | table", "w | row"), 1)
    (question,) = draws(edited("{{ cars | table }}", "", "rows = 6", "rows = 270"), 1)
    assert_answer(question.parts[0], auto.dropna().weight.mean())


def test_a_file_and_a_formula_may_be_written_as_in_r():
    rows = "".join(f'"day {n}",{n * n}\n' for n in range(20))
    Path("bank/auto.csv").write_text('"","Solar.R"\n' + rows)
    text = edited(', columns = ["weight", "mpg"]', "", 'w = "cars.weight"', "")
    (question,) = draws(edited("mean(w)", "mean(cars$Solar.R)", text=text), 1)
    assert list(shown(question)) == ["", "Solar.R"]
    assert_answer(question.parts[0], shown(question)["Solar.R"].astype(float).mean())
    assert "{Solar.R}" in to_json(question.steps)


def test_a_logarithm_is_fitted_through_a_table_and_r_squared_has_its_symbol():
    fit = """logs = { table = { y = "log(cars.mpg)", x = "cars.weight" } }
fit = { lm = "y ~ x", data = "logs" }"""
    text = edited('w = "cars.weight"', fit, 'm = "mean(w)"', 'r2 = "fit.r2"', 'm = "F', 'r2 = "F')
    (question,) = draws(text, 1)
    cars = shown(question)
    assert_answer(question.parts[0], stats.linregress(cars.weight, np.log(cars.mpg)).rvalue ** 2)
    assert "It is $R^2$" in to_json(question.steps)


def test_a_question_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(clock, "MOST_SECONDS", 0.002)
    with pytest.raises(InputError, match="seconds to work out"):
        draws(edited("[draw]", 'require = "m < 0"\n[draw]'))
