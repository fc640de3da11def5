import pytest

from fulda.engine import registry
from fulda.play.refusals import TryLater
from fulda.play.staff import ChildStaff, Staff


@pytest.fixture
def child():
    staff = ChildStaff()
    yield staff
    staff.close()


def test_the_child_advises_as_the_parent_would_and_outlives_a_fault_or_its_own_death(
    child, monkeypatch
):
    scenario = registry.built_in("fulda-gap")
    game = scenario.title.new_game(scenario, "secret")
    expected = Staff().suggest(game, game.waiting)
    assert expected.lines
    assert child.suggest(game, game.waiting) == expected

    with monkeypatch.context() as patch:
        patch.setattr(type(game), "concealed", lambda *_: "not a state")
        with pytest.raises(RuntimeError, match="Traceback"):
            child.suggest(game, game.waiting)

    child._child.kill()
    with pytest.raises(TryLater):
        child.suggest(game, game.waiting)
    assert child.suggest(game, game.waiting) == expected
