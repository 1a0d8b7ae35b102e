"""US spelling of the built-in text."""

import re

import pytest

from quizsmith.output.text.spelling import american
from quizsmith.questions.bank import built_in

BRITISH = re.compile(
    r"\b\w*(?:(?:ard|im|al|mar|gn|or|il)is(?:e|ed|es|er|ing|ation)|(?:b|l|v|m)our\w*(?<!flour)"
    r"|[^s]tre[sd]?|[db]ell(?:ed|ing))\b",
    re.IGNORECASE,
)


@pytest.mark.parametrize(
    ("british", "us"),
    [
        ("Standardise the unlabelled neighbours.", "Standardize the unlabeled neighbors."),
        ("Centred at the centre, in kilometres", "Centered at the center, in kilometers"),
        (r"$\text{centre}_1$ and modelling", r"$\text{center}_1$ and modeling"),
        ("It earns 2 marks, or full marks.", "It earns 2 points, or full points."),
        ("marks", "points"),
        ("A model of exam marks", "A model of exam scores"),
        ("An estate agent values a flat.", "A real estate agent values an apartment."),
        ("From flat, to flat: the flat boundary.", "From flat, to flat: the flat boundary."),
        ("What will this flat sell for?", "What will this apartment sell for?"),
        ("Show your working.", "Show your work."),
        ("`x` is the colour", "`x` is the color"),
    ],
)
def test_british_text_becomes_american(british, us):
    assert american(british) == us
    assert american(us) == us


@pytest.mark.parametrize(
    "text",
    [
        "P marks the threshold, and 3 marks a minimum. Mark every one.",
        "Otherwise, four hours of exercise raise the precise noise in both analyses.",
        "A flat charge stays flat, in flat steps.",
        "`summarise(centre)`",
        "```\ncolour  1.2\n```\n\nWhat is the slope of colour?",
        r"$\centre$ and mean_colour",
    ],
)
def test_verbs_code_and_words_that_are_the_same_stay(text):
    assert american(text) == text


def test_no_british_spelling_is_left_in_the_bank():
    bank = built_in()
    for topic in bank.topics:
        for question in bank.in_topic(topic):
            drawn = question.draw("spelling").record()
            notes = (text for part in drawn.parts for text in (part.meaning, *part.reasons))
            for text in (drawn.title, *drawn.wording, *notes):
                us = american(text)
                assert re.findall("(?s)`+.+?`+", us) == re.findall("(?s)`+.+?`+", text)
                assert "`" in us or not BRITISH.findall(us), question.id
