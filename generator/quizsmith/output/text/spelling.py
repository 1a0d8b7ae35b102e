"""The built-in text in US spelling and usage. It knows the words that the bank uses, not all."""

import re
from functools import lru_cache

_CODE = r"(?P<ticks>`+).+?(?<!`)(?P=ticks)(?!`)|~~~.+?~~~"
_NAME = r"\\[A-Za-z]+|\b[A-Za-z]+(?:[_.][A-Za-z]\w*)+"
_KEPT = re.compile(f"{_CODE}|{_NAME}", re.DOTALL)

_ISE = (
    "categor|character|critic|emphas|factor|fertil|general|initial|maxim|memor|minim|normal|optim"
    "|organ|penal|random|real|recogn|regular|special|stabil|standard|summar|visual"
)
_OUR = "behavi|col|fav|flav|harb|hon|hum|lab|neighb|od|tum|vap"
_SCORED = "exam|quiz|final|mean|percentage|correlated|predicts|two|four|deal 10"
_FLAT_THINGS = "topped|steps|charge|map|density|part|line|fee|rate|fit|prediction|boundary"
_STAYS_FLAT = rf"(?<!\bfrom flat)(?<!\bto flat)(?![- ](?:{_FLAT_THINGS})\b)"
_NOT_A_VERB = r"(?! (?:the|an?)\b)"

_RULES = {
    rf"((?:un|re)?(?:{_ISE}))is(e|e[sdr]|ers|ing|ations?)": r"\1iz\2",
    rf"((?:un)?(?:{_OUR}))our(s|ed|ing|hoods?|ites?|able|al|ful)?": r"\1or\2",
    r"((?:un|re|kilo|centi|milli)?(?:cent|met|lit|theat|fib))re(s?)": r"\1er\2",
    r"((?:un|re)?cent)r(ed|ing)": r"\1er\2",
    r"((?:un|re|mis)?(?:cancel|label|model|travel|signal|total|level))l(ed|ing|ers?)": r"\1\2",
    r"(analy)s(e|ed|ing)": r"\1z\2",
    r"(?:(?<=he )|(?<=it )|(?<=who ))analyses": "analyzes",
    r"(catalog)ue(s?)": r"\1\2",
    r"(program)me(s?)": r"\1\2",
    r"learnt": "learned",
    r"(mis)?spelt": r"\1spelled",
    r"(to|back|up|down|after)wards": r"\1ward",
    r"tyre(s?)": r"tire\1",
    r"tonne(s?)": r"metric ton\1",
    r"pupil(s?)": r"student\1",
    r"grey": "gray",
    r"maths": "math",
    r"per cent": "percent",
    r"footballer(s?)": r"soccer player\1",
    r"an estate agent": "a real estate agent",
    r"letting agent": "rental agent",
    r"(your|the) working(?=[.,;:]| (?:says|shows|has|of)\b)": r"\1 work",
    rf"a flat{_STAYS_FLAT}": "an apartment",
    rf"(?<!\bbe )(?<!\bis )(?<!\bare )(?<!stays )(?<!ly )flat(s?){_STAYS_FLAT}": r"apartment\1",
    r"school marks its": "school grades its",
    rf"({_SCORED}) mark(s?){_NOT_A_VERB}": r"\1 score\2",
    r"marks(?= of \d)": "scores",
    rf"(\d+|full|no|half|give|in|one)(\**\s)mark(s?){_NOT_A_VERB}": r"\1\2point\3",
    r"(?:^|(?<=\())mark(s?)(?=$|\))": r"point\1",
}
_COMPILED = [(re.compile(rf"\b{old}\b", re.I), new) for old, new in _RULES.items()]


@lru_cache(maxsize=8192)
def american(markdown: str) -> str:
    """Code and LaTeX commands stay as they are, and so does any word that the code uses."""
    for pattern, new in _COMPILED:
        if pattern.search(markdown):
            markdown = _respelled(markdown, pattern, new)
    return markdown


def _respelled(markdown: str, pattern: re.Pattern[str], new: str) -> str:
    kept = list(_KEPT.finditer(markdown))
    names = {word for span in kept if span[0][0] in "`~" for word in re.findall(r"\w+", span[0])}

    def changed(found: re.Match[str]) -> str:
        old = found[0]
        if old in names or any(k.start() < found.end() and found.start() < k.end() for k in kept):
            return old
        word = found.expand(new)
        return (
            word.upper()
            if old.isupper()
            else word[0].upper() + word[1:]
            if old[0].isupper()
            else word
        )

    return pattern.sub(changed, markdown)
