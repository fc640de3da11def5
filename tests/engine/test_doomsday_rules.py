"""Doomsday's rules in whole games and on random positions. tests/cases holds them one by one."""

import random
import re
from pathlib import Path

import networkx
import pytest

from fulda.engine import doomsday, registry
from fulda.engine.core.selfplay import PLAYERS, play
from fulda.engine.core.sides import SIDES, enemy_of
from fulda.engine.doomsday.rules.command import lines
from fulda.engine.doomsday.scenario import MP
from tests.engine import melee
from tests.engine.melee import TITLE

RANDOM = dict.fromkeys(SIDES, PLAYERS["random"])


def opened(seed):
    return TITLE.new_game(melee.scenario(seed), "tests", preset="fast")


@pytest.mark.parametrize(
    "seed", [*range(2), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(2, 30))]
)
def test_a_crowded_game_ends_cleanly_and_offers_only_legal_orders(seed):
    assert melee.melee(seed).battles


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[] if name == "doomsday-berlin" else pytest.mark.long)
        for name in TITLE.scenario_ids
    ],
)
def test_a_random_game_ends_cleanly_with_four_hand_offs_a_turn_at_most(name):
    seeds = range(1, 5) if name == "doomsday-berlin" else [1]  # Its two turns may bring no battle.
    games = [play(registry.built_in(name), seed, RANDOM, "fast") for seed in seeds]
    assert any(played.battles for played in games)
    assert all(played.handoffs <= 4 * played.turns for played in games)


def plain_trace(game, side, origin):
    """3.6.8 as it is written, with nothing kept from one position to the next."""
    world, enemy, fallout = game.scenario, enemy_of(side), game.state.fallout
    held = {game.at(handle) for handle in game.forces(enemy)}
    friends = {game.at(handle) for handle in game.troops(side)}
    zone = {to for handle in game.troops(enemy) for to in world.country[game.at(handle)]} - friends

    graph = networkx.DiGraph()
    for at, steps in world.country.items():
        for to in steps.keys() - held:
            paved = at not in fallout and to not in fallout and to in world.roads[at]
            cost = world.roads[at][to] if paved else steps[to]
            graph.add_edge(at, to, weight=cost + (MP if to in zone else 0))
    return networkx.single_source_dijkstra_path_length(graph, origin)


@pytest.mark.parametrize("seed", range(2))
def test_a_kept_trace_is_that_of_a_plain_search_however_the_pieces_move(seed):
    game, chance = opened(seed), random.Random(seed)
    game.state.fallout = ["N2", "S"] * seed

    pieces, answers = game.alive(game.counters), set()
    asked = [(game.side_of(h), game.at(h), chance.randint(2, 9)) for h in chance.sample(pieces, 6)]
    for _ in range(40):
        handle = chance.choice(pieces)
        enemy = {game.at(other) for other in game.forces(enemy_of(game.side_of(handle)))}
        game.put(handle, chance.choice(sorted({*game.board.within("T", 3)} - enemy)))
        for side, origin, points in asked:
            costs = plain_trace(game, side, origin)
            for goal in ("T", "NW2", "SE2"):
                reached = goal in costs and costs[goal] <= points * MP
                assert lines.within(game, side, origin, frozenset([goal]), points) == reached
                answers.add(reached)
    assert answers == {True, False}


@pytest.mark.parametrize(
    ("meddle", "fault"),
    [
        (lambda game: game.put("BN", game.at("DIV0")), "holds both sides"),
        (lambda game: game.change("BN", box="pool"), "in two places"),
        (lambda game: game.change("BN", size_losses=2), "more size than it had"),
        (lambda game: game.change("BN", mode="column"), "outside an activation"),
        (lambda game: game.change("BN", terrain="mountain"), "that its hex lacks"),
        (lambda game: game.change("BN", fuel="low"), "appeared or vanished"),
        (lambda game: game.state.fallout.append(game.at("BN")), "stands in fallout"),
        (lambda game: game.state.departed.append("NL"), "after its nation has left"),
        (lambda game: game.state.works.update({"0101": "dug-in"}), "fieldworks and no unit"),
        (lambda game: setattr(game.stores["east"], "supply", -1), "supply is off its track"),
    ],
)
def test_the_invariants_notice(meddle, fault):
    game = opened(0)
    assert TITLE.faults(game) == []
    meddle(game)
    assert fault in "; ".join(TITLE.faults(game))


def test_the_code_cites_only_rules_in_the_register():
    sources = (path.read_text("utf-8") for path in Path(doomsday.__file__).parent.rglob("*.py"))
    cited = {rule for text in sources for rule in re.findall(r'"(\d+(?:\.\d+)+)"', text)}
    cited.update(term.rule for term in TITLE.register.terms)
    assert {"7.7.4.1", "18.2"} <= cited
    assert [rule for rule in cited if not TITLE.register.by_number(rule)] == []
