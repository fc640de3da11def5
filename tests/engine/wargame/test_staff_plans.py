"""What the staffs share in choosing and wording their plans."""

from typing import NamedTuple

from fulda.engine.staff.plans import pared
from fulda.engine.staff.wording import naming, sentence

ATTACK = {"A": 1, "B": 2, "C": 4, "D": 8}


class Plan(NamedTuple):
    value: int
    units: list


def against_four(units):
    """Worth its whole odds."""
    return Plan(sum(ATTACK[unit] for unit in units) // 4, units)


def test_an_attack_keeps_only_the_units_that_its_odds_need():
    whole = against_four(list("ABCD"))
    assert pared(whole, whole.units, "ABCD", against_four) == (3, ["C", "D"])
    assert pared(whole, whole.units, "BD", against_four) == (3, ["A", "C", "D"])


def test_an_attack_keeps_its_last_unit():
    hopeless = against_four(["A", "B"])
    assert pared(hopeless, hopeless.units, "AB", against_four) == (0, ["B"])


def test_a_plan_is_one_sentence():
    assert sentence(["", naming("take", ["Fulda", "Hanau"]), "rest"], "wait") == (
        "Take Fulda and Hanau; rest."
    )
    assert sentence([""], "wait") == "Wait."
