"""Orders that say what is meant: `take`, `attack … at`, `move … next to`, and `odds` ahead."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

from fulda.engine import registry
from fulda.engine.core.errors import Illegal, Malformed
from fulda.engine.core.sheets import preview, sheet, undo
from fulda.engine.core.text import strengths_in, words_of
from tests.engine.doomsday_scenes import play, scene
from tests.engine.grid import give, position, where

NATIONS = {"brezhnev": ("SU", "WG"), "pincher": ("SU", "US"), "tww": ("SU", "WG")}
every_table = pytest.mark.parametrize("title", NATIONS)


def front(title, phase="east movement", enemy=(), fields=(), **attackers):
    """Attackers as `A1="12 N3"`, against 4 in T. All have a 6 for their third figure."""
    east, west = NATIONS[title]
    units = {h: f"{east} {s.replace(' ', '-5-6 ', 1)} formation=3SA" for h, s in attackers.items()}
    units |= {h: f"{west} 4-4-6 {at}" for h, at in {"D1": "T", **dict(enemy)}.items()}
    return position(phase, title=title, units=units, dice=[1] * 20, **dict(fields))


def said(run):
    assert not run.refused, [str(result.refusal) for result in run.results]
    return [order for result in run.results for order in result.understood]


def attacks(run):
    """Each attack's units."""
    lines = (order.split() for order in said(run) if order.startswith("attack"))
    return [{word for word in line[3:] if word[1:].isdecimal()} for line in lines]


def odds(game, words):
    return game.title.odds(game.sandbox("east"), "east", words_of(words))


@every_table
def test_take_moves_up_the_least_that_gives_the_odds(title):
    """3:1 against 4 needs 12, which is the 7 and the 5."""
    game = front(title, A1="14 NE3", A2="7 NE3", A3="5 SE3", A4="6 SE3")
    before = where(game, "A1", "A4")
    assert attacks(give(game, "take T at 3:1 with 3SA")) == [{"A2", "A3"}]
    assert where(game, "A1", "A4") == before


@every_table
def test_take_prefers_those_already_in_place_and_asks_for_three_to_one(title):
    game = front(title, A1="9 N", A2="12 NE3", A3="3 SE3", A4="2 SE3")
    assert attacks(give(game, "take T")) == [{"A1", "A3"}]


@every_table
@pytest.mark.parametrize("phase", ["east movement", "east combat"])
@pytest.mark.parametrize("order", ["take NE", "take NE at 3:1", "attack NE at 3:1", "attack NE"])
def test_no_force_is_chosen_against_an_empty_hex(title, phase, order):
    game = front(title, phase, A1="9 N", A2="9 NE2")
    run = give(game, order)
    assert run.refused or not attacks(run)
    assert not any(event.battle for event in game.events)


@every_table
def test_short_of_its_odds_take_moves_nobody(title):
    game = front(title, A1="9 NE3", A2="2 SE3")
    before = game.state.dump()
    (result,) = give(game, "take T at 3:1").results
    assert (result.status, game.state.dump()) == ("withheld", before)
    assert "2:1" in str(result.refusal)


@every_table
def test_attacks_wait_for_the_moves_and_no_unit_is_used_twice(title):
    units = {"A1": "12 NE", "A2": "13 SE3", "A3": "12 SE3", "A4": "1 NE5"}
    game = front(title, enemy={"D2": "N2"}, **units)
    run = give(game, "take T at 3:1; take N2 at 3:1; move A3 to SE4; advance 3SA toward NE7")
    assert attacks(run) == [{"A1"}, {"A2"}]
    verbs = [order.split()[0] for order in said(run)]
    assert "move" not in verbs[verbs.index("attack") :]
    assert "move A3 to SE4" in said(run) and game.at("A4") == "NE7"


@every_table
def test_the_plain_orders_of_a_take_replay_to_the_same_game(title):
    first, again = (front(title, A1="7 NE3", A2="5 SE3", A3="9 SE5") for _ in range(2))
    plain = said(give(first, "take T"))
    assert {order.split()[0] for order in plain} == {"move", "attack"}
    give(again, "\n".join(plain))
    assert again.state.dump() == first.state.dump()


def test_a_done_that_ends_movement_does_not_cost_the_later_attacks():
    game = front("brezhnev", enemy={"D2": "S4"}, A1="12 NE3", A2="8 S5")
    assert attacks(give(game, "take T stop; done; attack S4")) == [{"A1"}, {"A2"}]


def test_take_counts_the_river_and_goes_round_it():
    """13.15: from N the 12 would be 6."""
    river = {"board": {"hexsides": {"river": "N-T NE-T"}}}
    game = front("brezhnev", fields=river, A1="12 N2")
    move, _ = said(give(game, "take T at 3:1"))
    assert move.split()[-1] in ("NW", "SE")


def test_take_allows_for_a_territorial_brigade_that_may_come_first():
    """11.11. Turn 1 gives a column (5.5) and the city takes two, so 1:1 needs twice 4 + 2."""
    units = {"A1": "SU 8-5-6 NE3", "A2": "SU 12-5-6 SE3", "D1": "WG 4-4-6 T"}
    units |= {"T1": "WG 0-2-0 off X static arrival=territorials"}
    game = position(units=units, turn=1, board={"places": {"Kassel": "T"}}, dice=[1])
    assert attacks(give(game, "take T at 1:1")) == [{"A2"}]
    assert game.units["T1"].hex == "T" or game.units["T1"].eliminated


@pytest.mark.parametrize(("phase", "verb"), [("east movement", "take"), ("east combat", "attack")])
def test_the_force_allows_for_aerial_supply(phase, verb):
    """10.18: cut off, the 4 is a 2, until NATO flies its supplies in."""
    units = {"A1": "SU 6-5-6 N", "A2": "SU 12-5-6 S", "D1": "US 4-4-6 T"}
    for airlifts, needed in ((1, "A2"), (0, "A1")):
        state = {"air_superiority": "west", "airlifts_left": airlifts}
        game = position(phase, units=units, state=state, dice=[1] * 3)
        assert attacks(give(game, f"{verb} T at 3:1")) == [{needed}]


def test_odds_in_the_wars_first_movement_are_those_of_its_combat():
    """20.5.3.1.1: Greek zones reach into Bulgaria only once the moves are over."""
    game = registry.built_in("tww-south").title.new_game(registry.built_in("tww-south"), "tests")
    while game.question.name != "tww-movement":
        game.conclude(game.question)
        game.settle()
    give(game, "move 19BG to C1435; move 11BG to C1435")
    early = odds(game, "C1434 with 19BG 11BG")
    give(game, "done")
    assert early.modifiers == odds(game, "C1434 with 19BG 11BG").modifiers


def test_take_keeps_apart_those_that_may_not_attack_together():
    """8.9: the East German and the Czechoslovak would make 12 between them."""
    units = {"A1": "EG 6-5-6 NE3", "A2": "CZ 6-5-6 SE3", "A3": "SU 7-5-6 SE3", "D1": "WG 4-4-6 T"}
    (chosen,) = attacks(give(position(units=units), "take T"))
    assert chosen in ({"A1", "A3"}, {"A2", "A3"})


def test_after_fighting_first_take_attacks_and_then_is_refused():
    """5.6: fighting first is worth a column, so 8 v 4 makes 3:1."""
    game = front("brezhnev", "east turn", {"D2": "S4"}, A1="8 N", A2="12 NE", A3="12 S6")
    assert attacks(give(game, "phases fight-move; take T stop")) == [{"A1"}]
    give(game, "done")
    assert "fought first" in str(give(game, "take S4").results[0].refusal)


def test_a_junior_commanders_take_moves_his_own_and_keeps_its_attack():
    game = front("brezhnev", A1="12 NE3", A2="14 SE3")
    game.commanded = frozenset({"A2"})
    moves, attack = give(game, "take T").results
    assert moves.understood == ["move A2 to SE"]
    assert (attack.status, attack.line.words[:4]) == ("kept", ("attack", "T", "with", "A2"))


def test_a_takes_moves_are_undone_as_one_order():
    game, trail = front("tww", A1="7 NE3", A2="5 SE3"), undo.Trail()
    lines = sheet.read_sheet("take T")
    before = game.state.dump()
    run = sheet.Runner(game, "east", trail, until=lambda line: line.words[0] == "attack").run(lines)
    assert [each.line.text for each in run.having("kept")] == ["attack T with A1 A2 advance if 3:1"]
    assert undo.undo(game, trail, 1)[0].state.dump() == before


@every_table
@pytest.mark.parametrize(
    ("order", "units"),
    [
        ("attack T at 3:1", {"A2", "A3"}),
        ("attack T at 3-1", {"A2", "A3"}),
        ("attack T at 3:1 or better", {"A1", "A2", "A3"}),
        ("attack T if 3:1", {"A1", "A2", "A3"}),
        ("attack T with A1 A2 at 3:1", {"A1", "A2"}),
        ("take T with A1 A2", {"A1"}),
    ],
)
def test_at_spares_force_and_a_floor_does_not(title, order, units):
    game = front(title, "east combat", A1="14 N", A2="7 NE", A3="5 NE")
    assert attacks(give(game, order)) == [units]


def test_the_force_spared_is_the_least_there_is():
    chance = random.Random(20)
    for _ in range(12):
        strengths = {f"A{n}": chance.randint(2, 11) for n in range(1, 8)}
        stands = {h: f"{s} {'N' if h < 'A5' else 'NE'}" for h, s in strengths.items()}
        ratio = chance.randint(2, sum(strengths.values()) // 4)
        sums = (sum(c) for n in range(8) for c in combinations(strengths.values(), n))
        chosen = odds(front("brezhnev", "east combat", **stands), f"T at {ratio}:1").units
        assert sum(map(strengths.get, chosen)) == min(s for s in sums if s >= 4 * ratio)


@every_table
def test_a_bare_attack_says_what_it_wastes(title):
    """15 v 4 is 3:1, and so is 13."""
    game = front(title, "east combat", A1="13 N", A2="2 N")
    run = give(game, "attack T")
    assert attacks(run) == [{"A1", "A2"}]
    assert run.results[0].remarks == [
        "More than it needs: `at 3:1` gives the same odds without A2."
    ]
    assert not give(front(title, "east combat", A1="11 N", A2="2 N"), "attack T").results[0].remarks


def test_a_unit_that_makes_an_attack_concentric_is_not_wasted():
    """13.21."""
    game = front("brezhnev", "east combat", A1="13 N", A2="2 S")
    assert not give(game, "attack T").results[0].remarks


@every_table
def test_next_to_picks_a_hex_on_the_near_bank(title):
    river = {"board": {"hexsides": {"minor-river" if title == "tww" else "river": "NE-T"}}}
    game = front(title, fields=river, A1="7 NE2", A2="7 N")
    (move,) = said(give(game, "move A1 A2 next to T"))
    assert move in ("move A1 to N", "move A1 to SE")
    assert give(game, "move A2 beside T").results[0].status == "withheld"


def test_a_named_unit_must_get_there_and_a_formations_need_not():
    units = {"A1": "SU 7-5-6 NE2 formation=3SA", "A2": "SU 7-5-1 NE7 formation=3SA"}
    game = position(units=units | {"D1": "WG 4-4-6 T"})
    assert "in sure reach of A2" in str(give(game, "move A1 A2 next to T").results[0].refusal)
    assert said(give(game, "move 3SA next to T")) == ["move A1 to NE"]


@every_table
def test_odds_look_past_the_moves_and_change_nothing(title):
    game = front(title, "east turn" if title != "tww" else "east movement", A1="8 N", A2="9 NE3")
    before = game.state.dump()
    for words in ("T with A1 A2", "T with 3SA", "T at 4:1", "take T"):
        forecast = game.title.odds(game, "east", words_of(words))
        assert (forecast.strengths, forecast.odds) == (("17", "4"), "4:1")  # 5.6: not prepared
        assert forecast.text.startswith("After moving A2 to ")
    assert odds(game, "T").units == ["A1"]
    assert game.state.dump() == before
    shown = preview.preview(game, "east", sheet.read_sheet("take T at 4:1"))
    assert forecast.chances in [each.chances for each in shown.forecasts[1].values()]


@every_table
def test_nobody_moves_up_in_a_combat_phase(title):
    with pytest.raises(Illegal, match="not next to"):
        odds(front(title, "east combat", A1="8 N", A2="9 NE3"), "T with A1 A2")


@pytest.mark.parametrize("typed", ["40 v 10", "40 vs. 10", "40v10", "40:10", "40 to 10"])
def test_two_strengths_are_read_as_typed(typed):
    assert strengths_in(words_of(typed)) == (40, 10)


@every_table
def test_two_strengths_give_the_column_of_such_an_attack(title):
    game = front(title, "east combat", A1="19 N")
    bare, real = game.title.odds_of(game, Fraction(19), 4), odds(game, "T")
    assert bare.text.startswith("19 v 4 = 4:1")
    assert (bare.chances, bare.row, bare.column) == (real.chances, real.row, real.column)
    with pytest.raises(Malformed):
        strengths_in(["0", "v", "4"])


def army(size=3):
    """Too far off for a Deliberate Attack, which would double their size."""
    sizes = {"A": "6 NE2", "B": "3 SE2", "C": "6 NE3", "E": "2 SE3"}
    units = {h: f"SU {each} corps=HQ formation=ARMY" for h, each in sizes.items()}
    units |= {"HQ": "SU HQ10 NE5 formation=ARMY", "D": f"US {size} T", "F": "US 3 SW6"}
    return scene(units)


@pytest.mark.parametrize("order", ["take T at 3:1 with ARMY", "attack T at 3:1"])
def test_doomsday_odds_are_sizes_and_only_those_needed_are_activated(order):
    """7.7.4.1: 3:1 against 3 needs 9."""
    game = army()
    assert play(game, order)[0] == "activate HQ with A B only"
    assert where(game, "C", "E") == ["NE3", "SE3"]


def test_doomsday_takes_a_chance_of_winning():
    alone, all_in = (odds(army(), f"T with {units}") for units in ("A", "A B C E"))
    low, high = (int(each.odds[5:-1]) for each in (alone, all_in))
    assert low < high
    assert play(army(), f"take T at {low}%")[0] == "activate HQ with A only"
    assert play(army(), f"take T at {low + 1} %")[0] != "activate HQ with A only"


def test_doomsday_spends_no_activation_on_odds_that_it_cannot_get():
    game = army(size=6)
    before = game.state.dump()
    assert play(game, "take T at 4:1") == []
    assert game.state.dump() == before
    assert "size table" in str(give(game, "take T at 5:1").results[0].refusal)


def test_doomsday_says_when_all_that_are_active_are_too_many():
    """4:1 is the table's best, and 6 v 1 is past it."""
    run = give(army(size=1), "activate HQ with A B; attack T")
    assert "without B" in run.results[1].remarks[0]


def test_doomsday_activates_those_that_move_next_to_a_hex():
    assert play(game := army(), "move A next to T")[0] == "activate HQ with A only"
    assert game.board.distance(game.at("A"), "T") == 1


def test_doomsday_sizes_alone():
    """With size +1, a D10 loses to a D6 on 15 throws of the 60."""
    game = army()
    text = game.title.odds_of(game, Fraction(6), 3).text
    assert "2:1, worth +1" in text and "75% with a D10" in text
