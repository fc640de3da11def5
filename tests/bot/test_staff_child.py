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
    expected = Staff().courses(game, game.waiting, "easy")
    assert expected[0].advice.lines
    assert child.courses(game, game.waiting, "easy") == expected

    with monkeypatch.context() as patch:
        patch.setattr(type(game), "concealed", lambda *_: "not a state")
        with pytest.raises(RuntimeError, match="Traceback"):
            child.courses(game, game.waiting, "easy")

    child._quick.process.kill()
    child._answers.clear()
    with pytest.raises(TryLater):
        child.courses(game, game.waiting, "easy")
    assert child.courses(game, game.waiting, "easy") == expected
