"""One table of typed answers, for the Python judge and for the page's."""

from quizsmith import Formula, Mistake, Problem, Statement, exact, question
from quizsmith.methods import inference, scaling
from quizsmith.questions.problem import Pairing

SLIPS = [Mistake("added 500", "x + 500"), Mistake("added 900", "x + 900")]


def drawn(pose):
    return question("test.typed", title="Typed", minutes=1)(lambda _: pose()).draw().record()


def number(expression, x, mistakes=SLIPS, **asked):
    def pose():
        problem = Problem("")
        formula = Formula("Value", f"v = {expression}", mistakes=mistakes)
        work = problem.solve(lambda work: work.step(formula, x=exact(x)))
        problem.ask("Find it.", work["v"], **asked)
        return problem

    return drawn(pose)


def z_score():
    problem = Problem("")
    work = problem.solve(scaling.z_score, [4, 7, 9, 12, 8], 12)
    problem.ask("Find s.", work["s"], decimals=2)
    problem.ask("Find z.", work["z"], decimals=2)
    return problem


def across_a_decision():
    """(a) is 3 × 4 = 12, which is over 10, so (b) is 12 + 1; else it would be twice (a)."""

    def solver(work):
        slips = [Mistake("added", "x + 4"), Mistake("squared", "x^2")]
        first = work.step(Formula("First", "u = x * 4", mistakes=slips), x=3)
        pick = "big" if first > 10 else "small"
        pick = work.decide("size", pick, among=["big", "small"], label="Size", because="so")
        work.step(Formula("Second", "w = u + 1" if pick == "big" else "w = 2 * u"), u=first)

    problem = Problem("")
    work = problem.solve(solver)
    problem.ask("Find u.", work["u"])
    problem.ask("Find w.", work["w"])
    return problem


def distance():
    def solver(work):
        square = work.step(Formula("Square", "S = x^2 + y^2"), x=3, y=4)
        work.step(Formula("Distance", "d = sqrt(S)"), S=square)

    problem = Problem("")
    work = problem.solve(solver)
    problem.ask("Find S.", work["S"])
    problem.ask("Find d.", work["d"], decimals=2)
    return problem


def p_value():
    def solver(work):
        t = work.step(Formula("Statistic", "t = x / 2"), x=5)
        work.step(Formula("Tails", "p = 2 * pt(-t, 19)"), t=t)

    problem = Problem("")
    work = problem.solve(solver)
    problem.ask("Find t.", work["t"], decimals=2)
    problem.ask("Find p.", work["p"], figures=2)
    return problem


def slope_test():
    """The standard error is 10 / √25 = 2, so t is 3, which is over 2.05."""
    problem = Problem("")
    work = problem.solve(inference.slope_test, 6, 10, 25, 30, 0, exact("2.05"))
    problem.ask("Find SE.", work["SE"], figures=3)
    problem.ask("Find t.", work["t"], decimals=2)
    problem.ask_which("Decide.", work.decision("verdict"), shuffle=False)
    return problem


def lettered():
    problem = Problem("")
    problem.choose("Which?", "q", {"p": "took p", "r": ""}, why="", order=["p", "q", "r"])
    problem.select("Which?", [Statement(name, name != "q", "") for name in "pqrs"])
    problem.order("Sort.", "pqr", why="")
    problem.match("Pair.", [Pairing("1", "q", ""), Pairing("2", "p", "")], choices="pqr")
    problem.select("Which?", [Statement(name, name != "Q", "") for name in "PQR"])
    problem.asks[:] = [type(ask)(ask.part) for ask in problem.asks]  # Unshuffled.
    return problem


QUESTIONS = {
    "1234.57": number("x", "1234.5678", decimals=2),
    "-0.32": number("x", "-0.32", decimals=2),
    "1/3": number("x / 3", 1, decimals=2),
    "root": number("sqrt(x)", 58, decimals=2, unit="hours"),
    "zero": number("x", 0, decimals=2),
    "count": number("x", 1234),
    "per cent": number("x", "62.5", decimals=1, unit="%"),
    "near": number("x", "2.96", [Mistake("rounded up", "ceil(x)"), *SLIPS], decimals=2),
    "2.5": number("x", "2.5", decimals=1),
    "tiny": number("x", "0.000123", figures=3),
    "table": number("pnorm(x / 7)", 3, decimals=4),
    "tail": number("2 * pt(-x, 19)", "3.884", figures=2),
    "p": drawn(p_value),
    "distance": drawn(distance),
    "test": drawn(slope_test),
    "z": drawn(z_score),
    "decision": drawn(across_a_decision),
    "letters": drawn(lettered),
}
N = "divided by n, not n − 1"
BACKWARDS = "subtracted the value from the mean"
(REVERSED,) = (mistake.name for mistake in QUESTIONS["test"].parts[2].mistakes)
UNREADABLE = ["", " ", "abc", "1/0", "nan", "inf", "1.2.3", "9**9**9", "9^9^9", "1e999999999"]
UNREADABLE += ["1" * 10_000, "sqrt(-1)", "(((", "1 2", "1_000", "__import__('os')", "."]
UNREADABLE += ["sqrt", "2 +", "()", "12,34,5", "1/(1/0)", "1//2"]

# question, part, earlier answers, outcome, mistake, and each way that it is typed
TABLE = [
    ("1234.57", "a", {}, "right", None, ["1234.57", " 1234.57 ", "+1234.57", "1,234.57"]),
    ("1234.57", "a", {}, "right", None, ["1 234.57", "1234,57", "1.23457e3", "$1,234.57"]),
    ("1234.57", "a", {}, "right", None, ["1234.5678", "1234.570", "1.234,57", "x = 1234.57"]),
    ("1234.57", "a", {}, "right", None, ["1\u202f234,57 €", "1.23457 × 10^3", "1.23457x10³"]),
    ("1234.57", "a", {}, "close", None, ["1234.6", "1235", "1.235e3"]),
    ("1234.57", "a", {}, "wrong", None, ["1234", "1234.5", "1234.60", "1.234", "-1234.57"]),
    ("1234.57", "a", {}, "wrong", "added 500", ["1734.57"]),
    ("1234.57", "a", {}, "ambiguous", None, ["1,234"]),
    ("1234.57", "a", {}, "unreadable", None, UNREADABLE),
    ("-0.32", "a", {}, "right", None, ["-.32", "−0.32", "–0.32", "-0,32", "- 0.32", "-8/25"]),
    ("1/3", "a", {}, "right", None, ["1/3", "0.333", "33.3%", "0,333", ",33", "3^-1", "01/03"]),
    ("1/3", "a", {}, "close", None, ["0.3"]),
    ("root", "a", {}, "right", None, ["sqrt(58)", "√58", "√(49+9)", "2√14.5", "7.62 Hours"]),
    ("zero", "a", {}, "right", None, ["0", "-0", "0.0"]),
    ("count", "a", {}, "right", None, ["1234", "1,234", "1234.0"]),
    ("count", "a", {}, "wrong", None, ["1234.2", "1233"]),
    ("per cent", "a", {}, "right", None, ["62.5", "62.5%", "62,5 %"]),
    ("per cent", "a", {}, "right", None, ["62.5 per cent", "62½", "62 1/2", "62·5"]),
    ("per cent", "a", {}, "doubtful", None, ["0.625", "5/8"]),
    ("per cent", "a", {}, "wrong", None, ["0.5", "6.25"]),
    ("1/3", "a", {}, "doubtful", None, ["33.3", "33"]),
    ("1/3", "a", {}, "wrong", None, ["0", "0.0", "3.3", "3.3%"]),
    ("count", "a", {}, "doubtful", None, ["1.234"]),
    ("near", "a", {}, "close", None, ["3", "3.0"]),
    ("near", "a", {}, "wrong", "rounded up", ["3.00"]),
    ("2.5", "a", {}, "right", None, ["2·5", "2⋅5", "2 1/2", "2½", "25×10⁻¹", "25·10^-1", "２.５"]),
    ("2.5", "a", {}, "right", None, ["2.5 years", "2.5yrs.", "5/2 m²", "2,5 × 10^0", "1.25·2"]),
    ("2.5", "a", {}, "wrong", None, ["3.5 years", "-2 1/2"]),
    ("2.5", "a", {}, "unreadable", None, ["2.5 thousand", "2.5k", "2.5 or so", "2.5x", "2.5 pi"]),
    ("2.5", "a", {}, "unreadable", None, ["3/5/2027", "2027-03-05", "5-3-27", "/^0", "(1/0)^0"]),
    ("root", "a", {}, "right", None, ["7.62 h", "7.62 hrs"]),
    ("root", "a", {}, "doubtful", None, ["7.62 minutes", "457 minutes"]),
    ("tiny", "a", {}, "right", None, ["0.000123", "1.23e-4", "1.23 × 10⁻⁴"]),
    ("tiny", "a", {}, "wrong", None, ["0", "0.000", "0.000125"]),
    ("tiny", "a", {}, "close", None, ["0.0001"]),
    ("1234.57", "a", {}, "close", None, ["1230", "1200"]),
    ("table", "a", {}, "right", None, ["0.6659", "0.6664"]),
    ("table", "a", {}, "wrong", None, ["0.6628", "0.6700"]),
    ("tail", "a", {}, "right", None, ["0.0010"]),  # R: 0.000999
    ("tail", "a", {}, "wrong", None, ["0", "0.0005", "0.0020"]),
    # R gives 0.0455 and 0.00101. A table to three places gives 0.046 for the first, and 0.002.
    ("p", "b", {"a": 2.14}, "follow-through", None, ["0.046"]),
    ("p", "b", {"a": 3.88}, "follow-through", None, ["0.0010"]),
    ("p", "b", {"a": 3.88}, "wrong", None, ["0.003"]),
    ("distance", "b", {"a": 1}, "doubtful", None, ["1"]),
    ("distance", "b", {"a": 0}, "doubtful", None, ["0"]),
    ("distance", "b", {"a": 49}, "follow-through", None, ["7"]),
    ("distance", "b", {"a": 1}, "wrong", None, ["2"]),
    ("test", "c", {"a": 4, "b": 1.5}, "follow-through", None, ["b"]),
    ("test", "c", {"a": 4}, "follow-through", None, ["b"]),
    ("test", "c", {"a": 2, "b": -1.5}, "follow-through", None, ["b"]),
    ("test", "c", {"a": 1, "b": 6}, "wrong", REVERSED, ["b"]),
    ("test", "c", {"a": 4, "b": 3}, "wrong", REVERSED, ["b"]),
    ("test", "c", {"a": 2, "b": 2.05}, "doubtful", None, ["b"]),
    ("z", "b", {"a": 2.5}, "close", None, ["2"]),
    ("z", "b", {"a": 1}, "doubtful", None, ["4"]),
    ("z", "b", {"a": 0.61}, "follow-through", None, ["6.56", "6.61"]),
    ("z", "a", {}, "wrong", N, ["2.61", "2.608"]),
    ("z", "b", {"a": 2.61}, "follow-through", None, ["1.53"]),
    ("z", "b", {"a": 2.5}, "follow-through", None, ["1.6", "1.60"]),
    ("z", "b", {"a": 2.5}, "right", None, ["1.37"]),
    ("z", "b", {"a": 2.5}, "wrong", BACKWARDS, ["-1.6"]),
    ("z", "b", {"a": 2.92}, "wrong", N, ["1.53"]),
    ("z", "b", {}, "wrong", f"{N}; and {BACKWARDS}", ["-1.53"]),
    ("z", "b", {"a": 0}, "wrong", None, ["0", "4"]),
    ("decision", "b", {"a": 7}, "follow-through", None, ["14"]),
    ("decision", "b", {"a": 5}, "doubtful", None, ["6", "10"]),
    ("decision", "b", {"a": 12}, "wrong", None, ["6"]),
    ("letters", "a", {}, "right", None, ["b", "B", "(b)", " b. "]),
    ("letters", "a", {}, "wrong", "took p", ["a"]),
    ("letters", "a", {}, "wrong", None, ["c"]),
    ("letters", "a", {}, "unreadable", None, ["", "d", "ab", "2", "yes"]),
    ("letters", "b", {}, "right", None, ["a,c,d", "A C D", "dca", "(a), (c) and (d)"]),
    ("letters", "b", {}, "wrong", None, ["ac", "none", "abcd"]),
    ("letters", "b", {}, "unreadable", None, ["add", "ace"]),
    ("letters", "c", {}, "right", None, ["abc", "A, B, C", "a -> b -> c"]),
    ("letters", "c", {}, "wrong", None, ["cba"]),
    ("letters", "c", {}, "unreadable", None, ["ab", "abb"]),
    ("letters", "d", {}, "right", None, ["ba", "1-B, 2-A", "2a 1b", "1–B 2–A"]),
    ("letters", "e", {}, "right", None, ["a c", "P, R", "rp"]),
    ("letters", "d", {}, "wrong", None, ["bb"]),
    ("letters", "d", {}, "unreadable", None, ["b", "1b 3a", "1b"]),
]
CASES = [(*row[:5], typed) for row in TABLE for typed in row[5]]
