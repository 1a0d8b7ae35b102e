"""Runs the code of each R question, as it is printed, in R."""

import re
import shutil
import subprocess

import pytest

from printed import assert_answer, draws, picked

pytestmark = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")

NAMES = ("sequences", "vectors", "matrices", "lists", "loops", "functions", "models")
DRAWS = 100
PRELUDE = r"""
say <- function(key, value) {
  text <- if (is.character(value)) paste0('"', value, '"') else as.character(value)
  cat(key, "\t", paste(ifelse(is.na(value), "NA", text), collapse = " "), "\n", sep = "")
}
same_columns <- function(formula, wanted, data) {
  made <- tryCatch(model.matrix(formula, data), error = function(e) NULL)
  identical(dim(made), dim(wanted)) && all(made == wanted)
}
set.seed(1)
invisible(compiler::enableJIT(0))
"""
JOBS = {"number": "length(kept)", "share": "length(kept) / length(x)", "total": "sum(kept)"}
JOBS["average"] = "sum(kept) / length(kept)"
COLUMNS = {
    "their interaction": "cbind(1, {0}, {1}, {0} * {1})",
    "the product of": "cbind(1, {0} * {1})",
    "the square of": "cbind(1, {0}, {0} * {0})",
    "no intercept": "cbind({0}, {1})",
    "the sum of": "cbind(1, {0} + {1})",
}
# A mistake, and how to change the code so that R itself makes it.
REWRITES = {
    "sequences": {
        "counted positions from 0": (r"days\[(\d)\]", r"days[\1 + 1]"),
        "mixed up `each` and `times`": (
            r"each|times",
            lambda found: "times" if found[0] == "each" else "each",
        ),
        "added before making the sequence": (r":(\d+ \+ \d+)", r":(\1)"),
    },
    "vectors": {
        "read `>` as “at least”": (" > ", " >= "),
        "counted the `NA` as a value of 0": ("NA", "0"),
    },
    "matrices": {
        "filled by column": (", byrow = TRUE", ""),
        "filled by row": (r"(matrix\(.*?)\)", r"\1, byrow = TRUE)"),
        "put the column before the row": (r"\[(\d?), (\d?)\]", r"[\2, \1]"),
    },
    "lists": {"read the two indexes in the wrong order": (r"(\d)\]\]\[(\d)", r"\2]][\1")},
    "loops": {
        "counted positions from 0": (r"sales\[i\]", "sales[i + 1]"),
        "read `>` as “at least”": (" > ", " >= "),
        "multiplied by `week` before adding 1 to it": (r"\* week", "* (week - 1)"),
    },
    "functions": {
        "matched the arguments by position alone": (r"bill\(rate = ", "bill("),
        "used the `rate` from outside the function": (r"bill\((\w+)\)", r"bill(\1, rate)"),
    },
    "models": {"counted positions from 0": (r"new\)\[(\d)\]", r"new)[\1 + 1]")},
}


def spans(text):
    return re.findall(r"`([^`]+)`", text)


def script(question):
    """The printed code, after any data that it takes for granted."""
    source = question.prompt.split("```")[1]
    if model := re.search(r"lm\((\w+) ~ (\w+) \+ (\w+),", source):
        y, a, b = model.groups()
        b0, b1, b2 = re.findall(r"#> (.*)", source)[1].split()
        return (
            f"past <- data.frame({a} = runif(8), {b} = runif(8))\n"
            f"past${y} <- {b0} + {b1} * past${a} + {b2} * past${b}\n{source}"
        )
    return source


def verdict(part, choice):
    """R code for whether a choice that is itself code does what the part asks."""
    (code,) = spans(choice)
    if part.kind == "multi":
        return f"is.list({code})" if "give a list" in part.prompt else f"is.numeric({code})"
    if "function(x, limit)" in part.prompt:
        job, side = re.search(r"return the (\w+) .* (above|below)", part.prompt).groups()
        kept = "c(9, 20)" if side == "above" else "c(1, 2, 4)"
        return (
            f"local({{ x <- c(1, 9, 2, 7, 20, 4); kept <- {kept}\n"
            f"isTRUE(all.equal((function(x, limit) {code})(x, 7), {JOBS[job]})) }})"
        )
    (wanted,) = (columns for words, columns in COLUMNS.items() if words in part.prompt)
    names = spans(part.prompt)
    everything = sorted({*re.findall(r"[a-z]+\b(?!\()", code), *names})
    data = f"data.frame({', '.join(f'{name} = runif(8)' for name in everything)})"
    return f"local({{ d <- {data}; same_columns({code}, with(d, {wanted.format(*names)}), d) }})"


def has_code_choices(part):
    return part.kind == "multi" or re.search("Which (body|formula)", part.prompt)


def run_r(programs, path):
    """The value of each (code, expression), each in an environment of its own."""
    blocks = (
        f'local({{\n{code}\nsay("{key}", {expression})\n}})'
        for key, (code, expression) in programs.items()
    )
    path.write_text(PRELUDE + "\n".join(blocks), encoding="utf-8")
    done = subprocess.run(["Rscript", "--vanilla", path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return dict(line.split("\t") for line in done.stdout.splitlines())


def mistakes(name, part):
    """Each wrong number whose mistake R can be made to make, with the name of that mistake."""
    for wrong in part.mistakes if part.kind == "number" else ():
        for named in wrong.name.split("; or "):
            if named in REWRITES[name]:
                yield named, wrong


@pytest.fixture(scope="module")
def questions():
    return {name: draws(f"r.{name}", DRAWS) for name in NAMES}


def parts_of(questions, name):
    for number, question in enumerate(questions[name]):
        for part in question.parts:
            yield f"{name} {number} {part.label}", question, part


@pytest.fixture(scope="module")
def from_r(questions, tmp_path_factory):
    programs = {}
    for name in NAMES:
        for key, question, part in parts_of(questions, name):
            code = script(question)
            if has_code_choices(part):
                verdicts = (verdict(part, choice) for choice in part.choices)
                programs[key] = code, f"c({', '.join(verdicts)})"
                continue
            programs[key] = code, spans(part.prompt)[-1]
            for named, _ in mistakes(name, part):
                programs[f"{key} {list(REWRITES[name]).index(named)}"] = [
                    re.sub(*REWRITES[name][named], text) for text in programs[key]
                ]
    for number, question in enumerate(questions["models"]):
        programs[f"coef {number}"] = script(question), "capture.output(coef(fit))"
    return run_r(programs, tmp_path_factory.mktemp("r") / "questions.R")


@pytest.mark.parametrize("name", NAMES)
def test_every_answer_is_what_r_gives(name, questions, from_r):
    for key, _, part in parts_of(questions, name):
        if part.kind == "number":
            assert_answer(part, float(from_r[key]))
            continue
        if has_code_choices(part):
            pairs = zip(part.choices, from_r[key].split(), strict=True)
            right = [choice for choice, holds in pairs if holds == "TRUE"]
        else:
            right = [choice for choice in part.choices if choice == f"`{from_r[key]}`"]
        assert right == (picked(part) if part.kind == "multi" else [picked(part)]), key


@pytest.mark.parametrize("name", NAMES)
def test_a_named_mistake_gives_what_r_would_if_it_made_it(name, questions, from_r):
    seen = set()
    for key, _, part in parts_of(questions, name):
        for named, wrong in mistakes(name, part):
            value = from_r[f"{key} {list(REWRITES[name]).index(named)}"]
            assert wrong.answer == pytest.approx(float(value), abs=0.0501), (key, named)
            seen.add(named)
    assert seen == set(REWRITES[name])


def test_coefficients_are_laid_out_as_r_prints_them(questions, from_r):
    for number, question in enumerate(questions["models"]):
        lines = re.findall(r'"(.*?) "', from_r[f"coef {number}"])
        assert lines == re.findall(r"(?m)^#> (.*)", question.prompt)
