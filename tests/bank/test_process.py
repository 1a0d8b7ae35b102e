from printed import draws, picked

PHASES = [
    "Business understanding",
    "Data understanding",
    "Data preparation",
    "Modelling",
    "Evaluation",
    "Deployment",
]


def test_the_phases_are_keyed_in_the_standard_order_but_not_printed_in_it():
    for question in draws("process.crisp-dm-order"):
        order, *_ = question.parts
        assert picked(order) == PHASES
        assert list(order.choices) != PHASES


def test_the_next_phase_follows_the_one_that_the_key_says_is_complete():
    for question in draws("process.crisp-dm-order"):
        _, following, _ = question.parts
        done = [p for p in PHASES if f"completes {p.lower()}" in following.meaning]
        assert picked(following) == PHASES[PHASES.index(done[0]) + 1 if done else 0]
