"""Evaluates a formula on numpy arrays, for tables too large to work through step by step."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from quizsmith.working.expression import REDUCTIONS, Tree

Array = NDArray[np.float64]

_FUNCTIONS: Mapping[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "neg": np.negative,
    "ln": np.log,
    "root": lambda value, degree: np.power(value, 1 / degree),
}


def evaluate_arrays(tree: Tree, **inputs: ArrayLike) -> Array:
    """`tree` over whole arrays. `sum` and its like reduce the last axis."""
    if isinstance(tree, str):
        return np.asarray(inputs[tree], dtype=float)
    if isinstance(tree, int):
        return np.asarray(tree, dtype=float)
    if tree[0] == "number":
        return np.asarray(float(tree[1]))
    function = _FUNCTIONS.get(tree[0]) or getattr(np, tree[0])
    operands = [evaluate_arrays(operand, **inputs) for operand in tree[1:]]
    if tree[0] not in REDUCTIONS:
        return np.asarray(function(*operands))
    terms = operands[0] if len(operands) == 1 else np.stack(np.broadcast_arrays(*operands), -1)
    return np.asarray(function(terms, axis=-1))
