"""R's `summary(lm)`, under the names by which users' copies of questions import it."""

from quizsmith.methods.r_output import COLUMNS, ERROR, ESTIMATE, Entries, P, T, entries, lm_summary

__all__ = ["COLUMNS", "ERROR", "ESTIMATE", "Entries", "P", "T", "entries", "lm_summary"]
