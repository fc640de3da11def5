"""Stalin's World War III: untried strengths and atomic triggers stay hidden."""

import pytest

from fulda.engine import registry
from fulda.engine.cases.file import Case
from fulda.engine.cases.position import set_up
from fulda.engine.core.sheets import preview, sheet

TRIGGERS = (
    "strike steps 11",
    "fallen steps 1",
    "preempt steps 1",
    "reply always",
    "precedence soviet",
    "bombs most 4",
    "prestige floor 5",
    "cities allow",
)


def bring_into_contact(game, untried, side):
    """Sets the enemy's untried unit beside one of the side's stacks, and returns its hex."""
    at = next(
        at
        for stack in sorted(game.stacks[side])
        for at in game.scenario.overland[stack]
        if not game.stack(at) and game.control(at) != side and at not in game.neutral_hexes
    )
    game.put(untried, at)
    return at


@pytest.mark.parametrize(
    ("scenario", "side", "untried"), [("pincher", "east", "WGG1"), ("sandown", "west", "501R")]
)
async def test_triggers_and_future_strengths_change_nothing_that_the_enemy_sees(
    parties, tmp_path, scenario, side, untried
):
    """Two games differ in the enemy's triggers, and in the secret that will deal strengths."""
    viewer, enemy = ("ann", "bob") if side == "east" else ("bob", "ann")
    seen, hidden = [], []
    for index, triggers in enumerate(((), TRIGGERS)):
        party = parties(folder=tmp_path / str(index))
        await party.start(scenario=scenario)
        await party.until("phase-order")
        while party.game.waiting != side:
            await party.ok(f"@{enemy} done anyway")
        await party.ok(f"@{enemy} standing {'; '.join(triggers)}")
        match = party.match
        game, state = match.game, match.game.state
        state.turn = 2  # Past the ban on first use.
        at = bring_into_contact(game, untried, side)
        for standing in state.standing.values():
            standing.thaw()
        if triggers:
            state.dice.secrets[0].key = "another secret"
        hidden.append((state.dice.secrets, state.standing))
        match.record.state = state.dump()
        match.tx.commit()
        lines = [
            "status",
            f"map {at}",
            f"units {untried}",
            f"odds {at}",
            f"preview attack {at}",
            "chart pools",
            "standing",
            "suggest",
            "orders phases move-fight",
            "log",
            "export",
        ]
        said = [await party.ok(f"@{viewer} {line}") for line in lines]
        assert "?-?-5" in said[2].private
        move = party.game.question.prompt(party.game).example
        assert move.startswith("move")
        said += [await party.ok(f"@{viewer} orders {move}"), await party.say(f"@{viewer} undo")]
        said.append(await party.ok("@cat export"))
        messages = [message for each in said for message in each.messages]
        assert any(message.images for message in messages)
        seen.append(
            [(m.text, m.actions, [p.read_bytes() for p in m.images + m.files]) for m in messages]
        )
    assert all(one != other for one, other in zip(*hidden, strict=True))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("side", ["east", "west"])
def test_the_row_behind_an_untried_unit_shows_to_neither_side(side):
    """Two games differ in which counter of the pool carries which strength."""
    seen = []
    for here, there in (("0-0-5", "6-8-5"), ("6-8-5", "0-0-5")):
        units = {
            "A": "SU 8-6-8/4-3 N",
            "D": "FR 5-6-6/3-3 T",
            "G1": f"FR {here} T untried",
            "G2": f"FR {there} S5 untried",
        }
        case = Case.model_validate({"title": "pincher", "phase": f"{side} combat", "units": units})
        game = set_up(registry.title_named("pincher"), case)
        game.settle()
        target = "T" if side == "east" else "N"
        seen.append(
            [
                game.view(side).model_copy(update={"data": ""}),
                game.title.displays(game, side),
                game.question.offers(game, [target]),
                preview.preview(game, side, sheet.read_sheet(f"attack {target}")).forecasts,
                game.title.advise(game.sandbox(side), ()),
            ]
        )
    assert seen[0] == seen[1]
