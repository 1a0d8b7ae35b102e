"""Markdown rules for the $, * and _ of prices, R code and blanks, which are not markup."""

import re

from markdown_it.rules_inline import StateInline

_DOUBLE = re.compile(r"\$\$((?:\\.|[^$\\`])+)\$\$(?!\$)", re.DOTALL)
_SINGLE = re.compile(r"\$(?!\s)((?:\\.|[^$\\`])+)(?<!\s)\$(?!\d)", re.DOTALL)
_RUN = re.compile(r"\*+|_+")
_OPENED_IN_WORD = re.compile(r"(?:^|[^\w*)\]%$])\*+[^\s*]+$")
_NOT_EMPHASIS = re.compile(
    r"(?<!\w)_{3,}(?!\w)|__(?:init|main|name|call|len|str|repr|file)__"
    r"|(?<=')\*+(?=')|(?<=\")\*+(?=\")"
)


def dollars(state: StateInline, silent: bool) -> bool:
    """Maths between $ or $$, where the dollars are not those of `df$age` or of "$5 or $6"."""
    source, start = state.src, state.pos
    if source[start] != "$":
        return False
    found = _DOUBLE.match(source, start, state.posMax)
    # "$$ or $$$" rates a restaurant.
    if not found or not re.search(r"[\\=^_+<>(]|^\s*[\w.]\s*$|^[\w.]+$", found[1]):
        found = _SINGLE.match(source, start, state.posMax)
        if not found or _is_text(source[:start][-1:], found[1], source[found.end() :][:1]):
            return False
    if not silent:
        state.push("math_inline", "math", 0).content = found[1].strip()
    state.pos = found.end()
    return True


def _is_text(before: str, inside: str, after: str) -> bool:
    """Whether the two dollars round `inside` have nothing to do with each other."""
    second_opens = bool(re.match(r"[\w\\`]", after))
    is_column = re.match(r"[\w)\].]", before) and re.match(r"\.?[^\W\d]", inside)
    words = re.findall(r" [A-Za-z]{2,}\b", inside)
    is_price = inside[0].isdigit() and not re.search(r"[\\^_{]", inside)
    return bool(
        before.isdigit()
        or (is_column and second_opens)
        or (is_price and len(words) + second_opens > 1 and (second_opens or "=" not in inside))
        or (second_opens and re.search(r"\w[/:+,]$", inside))
        or re.search(r"\s[(\[]$", inside)
    )


def stars_and_blanks(state: StateInline, silent: bool) -> bool:
    """The stars of `a*b*c` and `x %*% y` multiply, though that of "*k*th" ends an emphasis."""
    source, start = state.src, state.pos
    run = _RUN.match(source, start, state.posMax)
    if not run:
        return False
    is_operator = (
        source[start] == "*"
        and re.match(r"[\w)\]%$]", source[:start][-1:])
        and re.match(r"[-−.]?[\w(\[%$]", source[run.end() :])
        and not _closes(source[:start], source[run.end() :])
    )
    literal = run if is_operator else _NOT_EMPHASIS.match(source, start, state.posMax)
    if not literal:
        return False
    if not silent:
        state.pending += literal[0]
    state.pos = literal.end()
    return True


def _closes(before: str, after: str) -> bool:
    """The emphasis began in this word, or a hyphen follows it, as in "*leave one out*-style"."""
    is_hyphen = re.match(r"-[a-z]{2}", after) and re.search(r"(?:^|\s)\*+\w", before)
    return bool(is_hyphen or _OPENED_IN_WORD.search(before))
