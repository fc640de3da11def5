"""Doomsday by single lines: implied activations, previews, odds and buttons."""

import random

import pytest

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.selfplay import PLAYERS
from fulda.engine.core.sheets import preview, sheet, undo
from fulda.engine.doomsday.rules.politics import victory
from tests.engine.doomsday_scenes import play, refusals, scene, told
from tests.engine.grid import where

ARMY = {
    "HQ": "SU HQ10 NE5 formation=ARMY",
    "A": "SU 6 NE2 corps=HQ formation=ARMY",
    "B": "SU 6 SE2 corps=HQ formation=ARMY",
    "C": "SU 6 NE4 corps=HQ formation=ARMY",
    "D": "US 3 T",
    "E": "US 3 SW6",
}


def army(supply=5, **more):
    state = {"stores": {"east": {"supply": supply}}} | more.pop("state", {})
    return scene(ARMY | more.pop("units", {}), state=state, **more)


def activations(orders):
    return [order for order in orders if order.startswith(("activate", "refresh"))]


def battles(game):
    return [event for event in game.events if event.battle]


def spent(game):
    return {handle for handle in game.forces("east") if game.units[handle].spent}


def test_a_sheet_that_is_stopped_short_leaves_its_attack_unfought():
    game, lines = army(face=5), sheet.read_sheet("attack T with A; move B to SE3")
    sheet.Runner(game, "east", until=lambda line: line.words[0] == "move").run(lines)
    assert [attack.target for attack in game.state.attacks] == ["T"]
    assert battles(game) == []


def test_one_line_activates_moves_declares_and_fights():
    game = army(face=5)
    play(game, "attack T with A")
    # 7.4.3: one hex leaves 4 MP, enough with the zone's 1 for a Prepared attack at 3.
    (battle,) = battles(game)
    assert battle.details["attack"] == "prepared"
    assert spent(game) == {"HQ", "A"}
    # 7.7.4.1: 6 to 3 is 2:1, for +1.
    assert battle.battle.sum.startswith("size 6 v 3 = 2:1. Pact D10 5, size +1")
    assert "; NATO D" in battle.battle.sum


def test_an_attack_that_names_nobody_spends_only_what_the_best_ratio_needs():
    game = army()
    play(game, "attack T")
    assert battles(game)[0].battle.sum.startswith("size 12 v 3 = 4:1")
    assert spent(game) == {"HQ", "A", "B"}


def test_a_neighbour_joins_such_an_attack_and_stays_fresh():
    game = army(units={"A": "SU 6 NE", "B": "SU 6 SE"})
    play(game, "attack T hasty stay")
    assert battles(game)[0].battle.sum.startswith("size 12 v 3")
    assert len(spent(game) & {"A", "B", "C"}) == 1  # 7.7.4.1


def test_lines_share_an_activation_up_to_four_units():
    units = {f"U{n}": f"SU 3 1{n}02 corps=HQ" for n in range(5)}
    game = army(units=units)
    orders = play(game, "; ".join(f"move U{n} to 1{n}03" for n in range(5)))
    assert activations(orders) == [
        "activate HQ with U0 U1 U2 U3 only",  # 7.2
        "refresh",
        "activate HQ with U4 only",
    ]
    assert game.stores["east"].supply == 3  # 9.2: 2 outside its own lands.


@pytest.mark.parametrize(
    ("standing", "supply", "first"),
    [
        ("", 4, "refresh"),
        ("", 3, "activate AG"),
        ("refresh always", 2, "refresh"),
        ("refresh never", 9, "activate AG"),
    ],
)
def test_an_hq_with_fresh_units_left_refreshes_by_standing_order(standing, supply, first):
    game = army(supply, units={"AG": "SU AG15 NE6"}, standing={"east": standing})
    play(game, "move A to N3")
    assert activations(play(game, "move C to NE3"))[0].startswith(first)


def test_lines_given_one_at_a_time_each_work():
    game = army(9)
    for line in ("attack T with A stay", "move B to SE3", "advance C toward S4", "move HQ to NE4"):
        play(game, line)
    assert where(game, "B", "C", "HQ") == ["SE3", "S4", "NE4"]


def test_a_line_may_count_on_the_battle_before_it():
    game = army(face=lambda sides: sides if sides == 10 else 1, standing={"west": "die d6"})
    play(game, "attack T with A stay; move B to T")
    assert where(game, "B") == ["T"]


@pytest.mark.parametrize(
    ("line", "state", "rule", "words"),
    [
        ("attack SW6 with A", {}, "7.4.3", "cannot get next to"),
        ("attack SW6", {}, "", "No Fresh unit can attack"),
        ("rebuild A", {}, "7.1", "`rebuild` has no place"),
        ("attack N4", {}, "7.4.3", "no enemy unit"),
        ("move A to NW6", {}, "3.4.1", "cannot reach"),
        ("move A to N3", {"A": {"spent": True}}, "7.2", "A is Spent"),
        ("move A to N3", {"HQ": {"spent": True}}, "7.2", "No Fresh HQ can activate A: HQ is Spent"),
        ("move A to N3", {"A": {"morale": "disrupted"}}, "11.1", "`activate A`"),
    ],
)
def test_a_line_that_cannot_work_spends_nothing_and_says_why(line, state, rule, words):
    (refusal,) = refusals(army(state={"units": state}), line).values()
    assert refusal.rule == rule
    assert words in str(refusal)


def test_a_bad_line_casts_no_blame_on_its_neighbours():
    assert list(refusals(army(), "move A to N3; attack SW6 with B; move C to NE3; done")) == [2]


def test_units_that_hold_where_they_stand_do_not_block_the_next_attack():
    game = army(units={"F": "SU 3 1402 corps=HQ", "G": "SU 3 1502 corps=HQ"})
    play(game, "hold F G around 1402; attack T")
    assert where(game, "F") == ["1402"]
    assert battles(game)


def test_a_slip_does_not_cost_an_active_unit_its_move():
    game = army()
    play(game, "activate HQ with A B")
    assert "yet to use A and B" in str(refusals(game, "move C to NE3")[1])
    play(game, "next; move C to NE3")
    assert where(game, "C") == ["NE3"]


def test_undo_takes_back_the_activation_with_its_line():
    game, trail = army(), undo.Trail()
    sheet.give(game, "east", sheet.read_sheet("move A to N3"), trail)
    earlier, _ = undo.undo(game, trail, 1)
    assert (where(earlier, "A"), spent(earlier)) == (["NE2"], set())


@pytest.mark.parametrize(("words", "moved"), [("", {"DIV", "B1"}), (" only", {"DIV"})])
def test_a_cadre_stands_for_its_division_in_an_order_by_intent(words, moved):
    units = {"HQ": "US HQ10 NW5", "DIV": "US C3 N division=DIV", "B1": "US 3 T division=DIV"}
    game = scene(units | {"X": "SU 6 NE"}, "west activation")
    play(game, f"withdraw DIV 2{words}")
    assert {h for h, at in (("DIV", "N"), ("B1", "T")) if game.at(h) != at} == moved


def test_a_march_is_previewed_as_it_runs():
    game, lines = army(), sheet.read_sheet("advance C toward 0501")
    (forecast,) = preview.preview(game, "east", lines).forecasts[1].values()
    play(game, "advance C toward 0501; next")
    assert game.board.distance("NE4", game.at("C")) > 5  # 7.6
    assert forecast.text == f"C to {game.at('C')}"
    assert forecast.marks[-1].path[-1] == game.at("C")


def test_odds_are_those_of_the_dice():
    """With size +1, a D10 loses to a Spent unit's D6 on 15 throws of the 60."""
    chits = "kind,number,die,modifier,support,advance,event\n" + "".join(
        f"{kind},1,10,0,A,0,\n" for kind in ("meeting", "hasty", "prepared", "deliberate")
    )
    game = army(files={"chits.csv": chits}, state={"units": {"D": {"spent": True}}})
    forecast = game.title.odds(game.sandbox("east"), "east", ["T", "with", "A", "no", "support"])
    assert "wins 75%" in forecast.text
    lines = sheet.read_sheet("attack T with A no support")
    assert forecast.chances in [
        each.chances for each in preview.preview(game, "east", lines).forecasts[1].values()
    ]


def press(game, *labels):
    picks = []
    for label in labels:
        offer = next(o for o in game.question.offers(game, picks).offers if label in o.label)
        picks.append(offer.pick)
    return play(game, offer.order)


def test_an_attack_by_buttons_shows_its_chances_first():
    game = army()
    assert "size 12 v 3" in game.question.offers(game, ["attack", "T"]).text
    press(game, "Attack…", "D", "Attack")
    assert battles(game)


def test_a_plan_by_buttons_and_a_warning_when_it_cannot_run():
    game = army()
    assert press(game, "Reserve plans", "· A", "C") == ["plan if NE2 attacked send C to NE2"]
    assert "plan" not in game.question.left_open(game)
    play(game, "activate HQ only; next; next")
    assert "plan 1 cannot run, since HQ is Spent" in game.question.left_open(game)
    press(game, "Reserve plans", "Drop plan 1")
    assert not game.state.plans["east"]


@pytest.mark.parametrize(("way", "at", "size"), [("hold", "T", 1), ("yield", "SW2", 3)])
def test_losses_are_paid_in_a_word(way, at, size):
    standing = {"west": "losses ask; die d6; retreat toward SW7"}
    game = army(standing=standing, face=lambda sides: 4 if sides == 10 else 3)
    game.stores["west"].replacements = 0
    play(game, "attack T with A no support stay")
    assert game.fight.owed == 2
    play(game, f"lose {way}")
    assert (game.at("D"), game.steps_left("D")) == (at, size), told(game)


def walked(game, chance):
    """An order at the end of a random run of buttons, if the run does not end in an empty menu."""
    picks = []
    while offers := game.question.offers(game, picks).offers:
        if (offer := chance.choice(offers)).order:
            return offer.order
        picks.append(offer.pick)
    return None


@pytest.mark.parametrize(
    ("name", "seed", "sheets"),
    [
        ("doomsday-berlin", 2, 200),
        *(
            pytest.param(f"doomsday-{name}", seed, 400, marks=pytest.mark.long)
            for seed, name in enumerate(("berlin", "fulda", "northag", "bavaria", "campaign"))
        ),
    ],
)
def test_every_example_and_button_is_an_order_that_works(name, seed, sheets):
    scenario, chance = registry.built_in(name), random.Random(seed)
    game, met = scenario.title.new_game(scenario, f"buttons {seed}", (), "live"), set()
    for number in range(sheets):
        if not game.waiting:  # Berlin is over in two turns.
            game = scenario.title.new_game(scenario, f"buttons {seed} {number}", (), "live")
        side = game.waiting
        met.add(game.question.name)
        pressed = walked(game, chance)
        for line in filter(None, (game.question.prompt(game).example, pressed)):
            failed = sheet.check(game, side, sheet.read_sheet(line))
            assert not failed, (game.question.name, line, str(failed[0].refusal))
        by_button = pressed and chance.random() < 0.6
        staff.follow(game, side, [pressed] if by_button else PLAYERS["random"](game, side, chance))
        assert not game.title.faults(game)
    assert {"doomsday-activation", "doomsday-movement", "doomsday-commit"} <= met


def offhand(game, side, chance):
    """A line with no thought for activations, as typed on a phone."""
    unit, other = chance.choices(game.forces(side), k=2)
    group = game.counters[unit].formation or unit
    foes = [at for each in game.stacks.values() if each is not game.stacks[side] for at in each]
    foe = min(foes or [game.at(unit)], key=lambda at: game.board.distance(at, game.at(unit)))
    near = chance.choice(game.board.within(game.at(unit), 3))
    return chance.choice(
        [
            f"attack {foe}",
            f"attack {foe} with {unit}",
            f"attack {foe} with {group} toward {near}",
            f"overrun {foe} with {unit}",
            f"move {unit} to {near}",
            f"move {unit} {other} to {near}",
            f"advance {group} toward {foe}",
            f"hold {group} around {near}",
            f"withdraw {unit}",
            f"deploy {unit}",
            f"detach {unit}",
            f"refit {unit}",
            f"plan if {near} neared send {unit} to {near}",
        ]
    )


@pytest.mark.parametrize(
    ("name", "seed", "sheets"),
    [
        ("berlin", 1, 40),
        *(pytest.param("fulda", seed, 300, marks=pytest.mark.long) for seed in range(3)),
    ],
)
def test_offhand_sheets_run_as_previewed_or_change_nothing(name, seed, sheets):
    scenario, chance = registry.built_in(f"doomsday-{name}"), random.Random(seed)
    game, ran = scenario.title.new_game(scenario, f"offhand {seed}", (), "standard"), 0
    for _ in range(sheets):
        if not (side := game.waiting):
            break
        if game.state.phasing != side or not game.forces(side) or chance.random() < 0.06:
            play(game, "done")
            continue
        text = "; ".join(offhand(game, side, chance) for _ in range(chance.choice((1, 1, 2, 3))))
        before, lines = game.state.dump(), sheet.read_sheet(text)
        shown = preview.preview(game, side, lines)
        assert game.state.dump() == before
        run = sheet.give(game, side, lines)
        assert run.refused == shown.run.refused, text
        assert not run.refused or game.state.dump() == before, text
        assert not game.title.faults(game), text
        ran += not run.refused
    assert ran >= 5


def test_a_sudden_win_has_the_widest_margin_whatever_the_points():
    state = {"stores": {"west": {"victory": 9}}}
    game = army(state=state)
    for at in victory.sources(game, "west"):
        game.give(at, "east")
    assert game.view(None).margin == -9
    while game.waiting:
        play(game, "done")
    assert (game.state.outcome.winner, game.view(None).margin) == ("east", 21)
