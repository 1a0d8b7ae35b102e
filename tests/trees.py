"""Random arithmetic, for property tests."""

from hypothesis import strategies as st

NAMES = ("a", "b", "c")

inputs = st.fixed_dictionaries({name: st.decimals(-20, 20, places=1) for name in NAMES})
formulas = st.recursive(
    st.sampled_from([*NAMES, "1", "2", "0.5"]),
    lambda inner: (
        st.builds("({}) {} ({})".format, inner, st.sampled_from("+-*/"), inner)
        | st.builds(
            str.format, st.sampled_from(["-({})", "({})^2", "abs({})", "sqrt(abs({}))"]), inner
        )
    ),
    max_leaves=7,
)
