"""Amounts that are plausible anywhere from 5 to 130, and that often have a long upper tail."""

from typing import NamedTuple


class Amount(NamedTuple):
    owner: str
    subjects: str
    name: str
    unit: str


AMOUNTS = (
    Amount("A taxi firm", "trips", "fare", "dollars"),
    Amount("A clinic", "patients", "waiting time", "minutes"),
    Amount("An online grocer", "orders", "value", "dollars"),
    Amount("A courier", "delivery routes", "length", "km"),
    Amount("A museum", "visits", "length", "minutes"),
    Amount("A shipping firm", "crates", "weight", "kg"),
)
