"""The staff answers at `easy` whatever level is asked for, so that tests stay quick."""

from fulda.play.staff import Staff

at_any_level = Staff.courses


def install():
    Staff.courses = lambda self, game, side, level, *more: at_any_level(
        self, game, side, "easy", *more
    )
