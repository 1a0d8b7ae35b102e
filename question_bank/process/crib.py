"""What a crib sheet says of the data mining process."""

from quizsmith import Crib

CRISP_DM = Crib(
    "CRISP-DM",
    questions=["process.crisp-dm-order", "process.crisp-dm-phase", "process.methodologies"],
    facts="""
    **Business understanding** (goal, plan), **data understanding** (collect, explore, find
    faults), **data preparation** (clean, join, derive), **modelling** (fit, tune), **evaluation**
    (meets the goal?), **deployment** (use, monitor).
    """,
)
OTHERS = Crib(
    "SEMMA and KDD",
    questions=["process.methodologies"],
    facts="""
    **SEMMA**: sample, explore, modify, model, assess; no business or deployment step. **KDD**:
    selection, preprocessing (clean), transformation (features), data mining, interpretation and
    evaluation. These and CRISP-DM can all loop back.
    """,
)
