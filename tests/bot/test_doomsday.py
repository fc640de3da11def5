"""The Doomsday Project through the chat commands: secrets, a restart, and a whole game."""

import re

import pytest

from fulda.engine.core.dice import Dice
from fulda.engine.core.wording import tell
from fulda.engine.doomsday.rules import snafu
from fulda.store.sqlite import SqliteStore
from tests.bot.test_tww_secrets import rigged, seen_by, unsealed

LOOKS = ["status", "log", "export", "map Fulda", "chart supply", "chart air"]
PACT_LOOKS = [
    "standing",
    "chart plans",
    "pick 0 plan",
    "suggest",
    "odds Fulda",
    "preview attack Fulda; done",
]
PLAN = "orders plan if Kassel attacked send WG14 to Kassel"
ONE = [PLAN, "undo", PLAN]
OTHER = [
    "standing reserve join; losses hold; interdict budget road 2; wake calls 3",
    "orders plan if Fulda attacked send 3AD to Fulda; plan if Fulda neared send WG5 to Fulda",
    "undo",
    "orders plan if Hanau attacked send 8ID to Hanau",
]


async def opened(party, preset="fast"):
    """The Pact has given its strategic orders, and NATO has yet to."""
    await party.start(preset, "doomsday-fulda")
    with rigged(party) as state:
        state.stores["west"].awacs = 10
    await party.ok("@ann done anyway", "done anyway")
    assert party.game.waiting == "west"


async def test_natos_secrets_change_nothing_that_the_pact_or_a_spectator_sees(parties):
    seen, known = [], []
    for secrets in (ONE, OTHER):
        party = parties()
        await opened(party)
        public = [(await party.ok(f"@bob {line}")).public for line in (*secrets, "done anyway")]
        pact = await seen_by(party, ["ann"], LOOKS + PACT_LOOKS)
        seen.append([unsealed("".join(public)), pact, await seen_by(party, ["cat"], LOOKS)])
        await party.refused("@cat chart plans")
        known.append(await seen_by(party, ["bob"], ["chart plans", "standing", "export"]))
    assert seen[0] == seen[1]
    assert all(one != other for one, other in zip(*known, strict=True))


async def test_objectives_and_cups_are_unknown_until_drawn(parties):
    """Their values hang on dice yet to be rolled, so the stored game cannot give them away."""
    seen, drawn = [], {"13.6": set(), "7.4.4": set(), "13.1.1": set()}
    for key in "abcd":
        party = parties()
        await opened(party)
        await party.ok("@bob done anyway")
        with rigged(party) as state:
            state.dice = Dice.keyed(key)
        game = party.game
        assert {tuple(values) for values in game.state.objectives.values()} == {(0,)}
        assert not any(m.label for m in game.view("east").markers if m.kind == "objective")
        looks = ("status", "odds Fulda", "preview attack Fulda")
        seen.append(
            [game.concealed("east"), *[(await party.ok(f"@ann {x}")).private for x in looks]]
        )
        await party.ok("run")
        game = party.game
        snafu.Draw(side="east", units=["3AD"], count=2).run(game)
        notes = [event for event in game.state.phase_events if event.kind == "check"]
        for rule, texts in drawn.items():
            texts.add(next(tell(game.scenario, event) for event in notes if event.rule == rule))
    assert all(each == seen[0] for each in seen)
    assert [texts for texts in drawn.values() if len(texts) < 2] == []


async def test_sealed_orders_and_an_attacks_support_stay_out_of_the_enemys_log(party):
    await opened(party)
    await party.ok("@ann standing losses hold")
    await party.ok("@bob standing reserve ask", "orders missile infrastructure; buy dig 11ACR")
    assert "11ACR" in (await party.ok("log")).private
    assert not re.search("11ACR|infrastructure", (await party.ok("@ann log")).private)
    await party.ok("@bob done", "@ann orders attack WG6 with 27GMRD no air toward Kassel")
    assert party.game.question.name == "doomsday-reserves"
    assert "air 0 toward" in (await party.ok("log")).private
    theirs = (await party.ok("@bob log")).private
    assert "ann: activate" in theirs
    assert not re.search("air 0|toward", theirs)


@pytest.mark.parametrize("mission", ["airfields {}", "nuclear airfields {}"])
async def test_an_air_target_is_unknown_to_the_side_that_allocates_second(parties, mission):
    """10.3.3, 10.3.5: it is chosen only as the strike is flown."""
    seen = []
    for box in ("WG", "UK"):
        party = parties()
        await party.start("fast", "doomsday-fulda")
        with rigged(party) as state:
            state.stores["west"].awacs = state.support["SU"]["nuclear"] = 10
            state.stores["east"].warheads = ["SU air"]
        await party.ok("@ann done anyway")
        said = await party.ok(f"@ann orders fly Su24a {mission.format(box)}; done")
        assert party.game.waiting == "west"
        assert box in party.game.state.aircraft["Su24a"].target
        assert mission.format(box) in (await party.ok("@ann log")).private
        looks = await seen_by(party, ["bob"], [*LOOKS, "preview done"])
        seen.append([unsealed(said.public), looks, party.game.concealed("west")])
    assert seen[0] == seen[1]


async def test_a_marchs_goal_is_unknown_to_the_reserves(party):
    """7.6: the bonus move comes after the enemy's reserve move."""
    await opened(party)
    await party.ok("@bob standing reserve ask", "done anyway")
    await party.ok("@ann orders advance 9TD toward Fulda; done")
    game = party.game
    assert game.question.name == "doomsday-reserves"
    assert game.state.activation.goal
    assert not game.sandbox("west").state.activation.goal
    assert " toward " in (await party.ok("@ann log")).private
    assert " toward " not in (await party.ok("@bob log")).private


async def test_a_game_stored_in_mid_battle_goes_on_after_a_restart(parties, tmp_path):
    endings = []
    for restarts in (False, True):
        path = tmp_path / f"restarts-{restarts}.sqlite3"
        party = parties(store := SqliteStore(path))
        await opened(party)
        await party.ok("@bob standing die ask; losses ask; join ask", "done anyway")
        await party.ok("@ann orders attack WG6; move 9TD to Gotha")
        asked = []
        while party.game.state.fight and party.game.waiting == "west":
            if restarts:
                await party.table.dispatcher.close()
                store.close()
                party = parties(store := SqliteStore(path))
            asked.append(party.game.question.name)
            panel = await party.ok("@bob status")
            await party.ok("@bob " + re.search(r"`/war (.*?)`", panel.private)[1])
        assert asked[:2] == ["doomsday-commit", "doomsday-die"]
        assert any(event.battle for event in party.game.state.phase_events)
        endings.append(party.game.state.dump())
        await party.table.dispatcher.close()
        store.close()
    assert endings[0] == endings[1]


@pytest.mark.parametrize(
    "scenario",
    [
        "doomsday-berlin",
        *(
            pytest.param(f"doomsday-{name}", marks=pytest.mark.long)
            for name in ("fulda", "northag", "bavaria")
        ),
    ],
)
async def test_a_game_runs_to_its_end(party, scenario):
    """Ann types and presses the first button of each attack; Bob runs what the staff suggests."""
    channel = [(await party.start("standard", scenario)).public]

    async def say(*lines):
        for line in lines:
            said = await party.say(line)
            assert "Error id" not in said.private
            channel.append(said.public)
            if number := said.buttons.get("Full report"):
                channel.append((await party.say(str(number))).private)
        return said

    for _ in range(600):
        if party.match.record.result:
            break
        game = party.game
        if game.waiting == "west":
            assert (await say("@bob suggest", "run")).ok
        elif game.question.name == "doomsday-activation":
            targets = [o.pick for o in game.question.offers(game, ["attack"]).offers]
            for at in targets:
                if (await say(f"@ann orders attack {at}")).ok:
                    break
            else:
                example = game.question.prompt(game).example
                assert (await say(f"@ann orders {example}")).ok
        else:
            onward = "orders next" if game.question.minor(game) else "done anyway"
            assert (await say(f"@ann {onward}")).ok
    result, text = party.match.record.result, "\n".join(channel)
    assert result.how == "played"
    assert re.search(r"Pact D\d+ \d+.* = -?\d+; NATO D\d+ \d+.* = -?\d+: \w+ owes \d", text)
    assert (result.margin > 0) == (result.winner == "east")
    assert "victory for" in text


@pytest.mark.parametrize("command", ["done anyway", "orders done"])
async def test_a_step_that_closes_with_no_order_is_stored_when_the_enemy_is_asked(party, command):
    await party.start("live", "doomsday-fulda")
    await party.until("doomsday-activation")
    await party.ok("@ann orders activate 8GAHQ with 39GMRD")
    await party.until("doomsday-movement")
    said = await party.ok(f"@ann {command}")
    assert said.waiting == ["bob"]  # 7.5: NATO may move reserves.
    assert party.game.question.name == "doomsday-reserves"
    assert "may move reserves" not in said.private
    assert ("left in your draft" in said.private) == (command == "orders done")


@pytest.mark.parametrize(("scenario", "has"), [("doomsday-fulda", True), ("fulda-gap", False)])
async def test_command_range_is_an_overlay_of_its_own(party, scenario, has):
    await party.start("fast", scenario)
    for line in ("map", "map Fulda"):
        assert ("Command" in (await party.ok(f"@ann {line}")).buttons) == has
    assert (await party.say("@ann map command")).ok == has
