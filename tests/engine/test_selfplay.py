import os
import re
import subprocess
import sys

import pytest

from fulda.engine import registry
from fulda.engine.core import selfplay
from fulda.engine.core.selfplay import PLAYERS, Broken, play

GAP = registry.built_in("fulda-gap")
CLAUSES = {
    "move": "via|on foot|in column|by air",
    "attack": "with|spetsnaz|at|losing|advance|stay|stop|then",
    "advance": "toward",
    "hold": "line|around",
    "withdraw": "toward",
    "phases": "move-fight|fight-move",
    "drop": "106GAB|FR11P",
}


def seats(east, west):
    return {"east": PLAYERS[east], "west": PLAYERS[west]}


def test_random_games_end_cleanly_and_reach_every_order_and_clause():
    scenario = registry.built_in("brezhnev-blitz")
    verbs = scenario.title.verbs
    missing = {(verb.words[0], "") for verb in verbs.values()}
    missing |= {(verb, clause) for verb, each in CLAUSES.items() for clause in each.split("|")}

    def watch(run):
        for line in (result.line.text for result in run.having("done")):
            given = verbs[line.split()[0]].words[0]
            missing.difference_update(
                [(v, c) for v, c in missing if v == given and re.search(rf"\b{c}\b", line)]
            )

    for seed in range(1, 21):
        played = play(scenario, seed, seats("random", "random"), "live", watch=watch)
        assert played.battles
        assert played.events["12.1"]
        if not missing:
            break
    assert missing == set()


def test_a_random_game_of_full_length_ends_cleanly():
    played = play(registry.built_in("brezhnev"), 1, seats("random", "random"))
    assert played.winner in ("east", "west")
    assert played.battles >= played.turns


def test_idle_players_fight_no_battle_and_nato_wins():
    played = play(GAP, 1, seats("idle", "idle"), "fast")
    assert (played.winner, played.turns, played.battles) == ("west", 3, 0)


@pytest.mark.parametrize("players", [("easy", "easy"), ("random", "random")])
def test_fast_play_waits_once_between_player_turns(players):
    assert play(GAP, 3, seats(*players), "fast").handoffs == 2 * 3 - 1


def test_the_seed_alone_fixes_the_digest():
    script = (
        "from fulda.engine import registry\n"
        "from fulda.engine.core.selfplay import PLAYERS, play\n"
        "for seed, east in enumerate(['staff', 'random', 'staff']):\n"
        "    seats = {'east': PLAYERS[east], 'west': PLAYERS['easy']}\n"
        "    print(play(registry.built_in('fulda-gap'), seed, seats).digest)"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": hashing}
        ).split()
        for hashing in "12"
    )
    assert first == second
    assert len(set(first)) == 3


def overstack(game):
    game.put("7GT", game.at("79GT"))


def vanish(game):
    del game.state.units["US1M"]


def revive(game):
    game.change("T54", eliminated=not game.units["T54"].eliminated)


def unsavable(game):
    game.state.options = ("stored as a list",)


def dead_end(game):
    game.state.steps[:-1] = []


@pytest.mark.filterwarnings("ignore:Pydantic serializer")
@pytest.mark.parametrize(
    ("meddle", "cause"),
    [
        (overstack, "four divisions"),
        (vanish, "US1M has appeared or vanished"),
        (revive, "T54 has come back from the dead"),
        (unsavable, "saving and loading changes options"),
        (dead_end, "cannot go on"),
    ],
)
def test_a_broken_invariant_stops_the_game(meddle, cause):
    def player(game, side, chance):
        meddle(game)
        return ["done"]

    with pytest.raises(Broken, match=cause):
        play(GAP, 1, {"east": player, "west": player})


def test_a_unit_may_come_back_as_a_replacement():
    def player(game, side, chance):
        revive(game)
        if not game.units["T54"].eliminated:
            game.record("replacement", "0.0", "T54 is replaced.", side, units=["T54"])
        return ["done"]

    assert "0.0" in play(GAP, 1, {"east": player, "west": player}).events


def test_a_phase_that_never_ends_is_a_dead_end(monkeypatch):
    def dither(game, side, chance):
        return ["place 25T in E2231"]

    monkeypatch.setattr(selfplay, "MAX_SHEETS_IN_A_PHASE", 3)
    with pytest.raises(Broken, match="Set-up: the game cannot go on"):
        play(registry.built_in("brezhnev"), 1, {"east": dither, "west": PLAYERS["idle"]})


def test_a_learner_has_a_hint_for_every_question_met():
    met = set()

    def player(game, side, chance):
        met.add((game.question.name, side, game.state.turn))
        return PLAYERS["random"](game, side, chance)

    for seed in range(12):
        play(GAP, seed, {"east": player, "west": player}, "live")
    assert {name for name, *_ in met} >= {"combat", "advance", "momentum", "retreat"}
    for name, side, turn in met:
        assert any(
            hint.question == name and hint.side in (None, side) and hint.turn in (None, turn)
            for hint in GAP.outline.hints
        ), (name, side, turn)
