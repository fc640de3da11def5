import weakref

from fulda.engine import registry
from fulda.play.board import standpoint


def test_the_board_s_kept_games_do_not_hold_a_scenario_that_has_been_let_go():
    berlin = registry.built_in("doomsday-berlin")
    loaded = registry._Loaded(1)
    loaded["first"] = berlin.title.load(berlin.files)
    first = weakref.ref(loaded["first"])
    standpoint.remembered("a game", lambda: berlin.title.new_game(first(), "seed"))
    assert first()
    loaded["second"] = berlin
    assert first() is None
