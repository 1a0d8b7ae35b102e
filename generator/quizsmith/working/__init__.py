"""The mechanism: exact numbers, formulas, working as data, and replays of it."""
