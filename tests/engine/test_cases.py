"""Every rule case, and the runner's own ways of failing."""

from pathlib import Path

import pytest

from fulda.cli.case import case
from fulda.cli.failure import Failure
from fulda.engine import cases, registry
from fulda.engine.cases.position import set_up
from fulda.engine.core.sheets import standing_orders
from tests.engine.grid import give

FILES = sorted((Path(__file__).parents[1] / "cases").glob("*/*.toml"))
LARGE = {"tww-combined", "tww-europe", "tww-germany-arctic", "tww-germany-south", "tww-gulf"}
LARGE |= {"stalin-campaign", "doomsday-campaign"}
SCENARIOS = [
    pytest.param(each, marks=[pytest.mark.long] if each in LARGE else [])
    for each in registry.outlines()
]
SAMPLE = """title = "brezhnev"
about = "Köln"
phase = "east combat"
units = { A1 = "SU 26-1-6 N", D1 = "WG 1-7-6 T" }
standing.west = "retreat prefer S"
orders = "attack T"
dice = [4]
[expect]
odds = "3:1"
units.D1 = "S"
"""


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_case(path):
    for letter, variant in cases.read(path.read_bytes()).items():
        assert variant.expects, f"variant {letter} expects nothing"
        report = cases.run(registry.title_named(variant.title), variant)
        assert not report.mismatches, "\n".join([f"variant {letter}", *report.told])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_read_alike_however_saved(tmp_path, capsys, encoding):
    path = tmp_path / "case.toml"
    path.write_bytes(SAMPLE.replace("\n", "\r\n").encode(encoding))
    case([path])
    printed = capsys.readouterr().out
    assert "Köln" in printed
    assert "26 v 7 = 3:1, die 4: DR" in printed


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('odds = "3:1"', 'odds = "4:1"', "odds: expected 4:1, found 3:1"),
        ('odds = "3:1"', 'result = "DE"', "result: expected DE, found DR"),
        ('odds = "3:1"', 'strengths = "26 v 8"', "found 26 v 7"),
        ('odds = "3:1"', 'control.T = "east"', "control of T: expected east, found west"),
        ('odds = "3:1"', "supplied.A1 = false", "supply of A1: expected false, found true"),
        ('odds = "3:1"', 'rules = "13.12"', "rule 13.12 was not applied"),
        ('odds = "3:1"', 'not_rules = "13.22"', "rule 13.22 was applied"),
        ('odds = "3:1"', 'question = "none"', "found east advance"),
        ('odds = "3:1"', 'winner = "east"', "winner: expected east, found none"),
        ('odds = "3:1"', 'says = "river"', "nothing says `river`"),
        ('odds = "3:1"', "state.spetsnaz = 6", "state.spetsnaz: expected 6, found 7"),
        ('odds = "3:1"', 'ods = "3:1"', "unknown key `expect.ods`; did you mean `odds`"),
        ('D1 = "S"', 'D1 = "S reduced"', "D1: expected S reduced, found S"),
        ('units.D1 = "S"', 'units.D9 = "S"', "no unit `D9`"),
        ("dice = [4]", "dice = [4, 2]", "1 die left over"),
        ("dice = [4]", "dice = []", "more dice are needed"),
        ("dice = [4]", "dice = [7]", "cannot show 7"),
        ("dice = [4]", 'refused = "13.1"', "expected an order to be refused"),
        ("dice = [4]", 'dice = [4]\nrules = "99.1"', "has no rule 99.1"),
        ("dice = [4]", "dice = [4]\nstate.spetznaz = 1", "state: spetznaz"),
        ("dice = [4]", 'dice = [4]\nstate.air_markers = ["Z"]', "`Z` is not on the map"),
        ("dice = [4]", "dice = [4]\noutline.turnz = 1", "unknown key `outline.turnz`"),
        ("dice = [4]", 'dice = [4]\noptions = "wintr"', "has no option `wintr`"),
        ("dice = [4]", 'board.terrain.swamp = "T"', "unknown terrain swamp"),
        ("dice = [4]", 'board.hexsides.river = "N-S"', "N does not touch S"),
        ("dice = [4]", 'dice = [4]\nalso = "pincher"', "such as [also.TITLE]"),
        ("dice = [4]", "dice = [4]\nalso.pincher.dice = []", "(pincher): step 1: more dice"),
        ("dice = [4]", "dice = [4", "not valid TOML"),
        ('"attack T"', '"attack S3"', "refused: There is no enemy unit"),
        ('"attack T"', '"attack S3"\nrefused = "8.3"', "under rule 8.3, but"),
        ("26-1-6 N", "26-1-6 T", "T holds both sides"),
        ("26-1-6 N", "26-1-6 Z9", "land hex"),
        ("26-1-6 N", "26 N", "write factors like"),
        ("SU 26", "XX 26", "write a nation"),
        ("east combat", "lunch", "phase: choose air"),
        ("prefer S", "sideways", "standing.west"),
        ('"brezhnev"', '"breznev"', "Did you mean `brezhnev`"),
    ],
)
def test_a_wrong_case_fails_and_says_why(tmp_path, old, new, cause):
    path = tmp_path / "case.toml"
    path.write_text(SAMPLE.replace(old, new), "utf-8")
    with pytest.raises(Failure) as failure:
        case([path])
    assert cause in str(failure.value)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("tww/woods-from-the-air", "0-3-1 off air", "0-3-1 S2 air", "KeyError.*`'PB'`"),
        ("tww/strategic-reserve", 'reserve = "northern"', 'reserve = "N"', "KeyError.*`.N.`"),
        ("doomsday/d15-the-chit-and-ties", "6+1 A0", "6+٣ A0", "write a chit like"),
    ],
)
def test_a_position_that_the_rules_cannot_play_is_told_so(tmp_path, name, old, new, cause):
    text = (Path(__file__).parents[1] / "cases" / f"{name}.toml").read_text("utf-8")
    (path := tmp_path / "case.toml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(Failure, match=cause):
        case([path])


def test_a_refusal_is_checked_past_a_roll_that_is_repeated_on_a_tie():  # 6.1
    text = """title = "brezhnev"
    phase = "west combat"
    units = { A1 = "SU 5-5-6 N3", D1 = "WG 1-7-6 S3" }
    orders = "done; done; done; nonsense"
    refused = true"""
    (variant,) = cases.read(text.encode()).values()
    assert not cases.run(registry.title_named("brezhnev"), variant).mismatches


@pytest.mark.parametrize("nothing", ["", "[expect]", "expect.units = {}", 'expect.says = ""'])
def test_a_case_with_no_expectation_plays_and_says_that_nothing_was_checked(
    tmp_path, capsys, nothing
):
    path = tmp_path / "case.toml"
    path.write_text(SAMPLE.partition("[expect]")[0] + nothing, "utf-8")
    case([path])
    printed = capsys.readouterr().out
    assert "26 v 7" in printed and "Nothing was checked" in printed
    assert "As expected" not in printed


def test_a_case_runs_under_each_title_that_it_names_with_that_title_s_changes():
    text = 'title = "pincher"\nturn = 2\na.dice = [1]\nb.dice = [2]\n[also.sandown]\nb.dice = [3]'
    found = {name: (c.title, c.turn, c.dice) for name, c in cases.read(text.encode()).items()}
    assert found == {
        "a": ("pincher", 2, (1,)),
        "b": ("pincher", 2, (2,)),
        "sandown a": ("sandown", 2, (1,)),
        "sandown b": ("sandown", 2, (3,)),
    }


def test_unreadable_files_fail_and_the_rest_still_run(tmp_path, capsys):
    (tmp_path / "good.toml").write_text(SAMPLE, "utf-8")
    (tmp_path / "zip.toml").write_bytes(b"PK\3\4\0\0")
    (tmp_path / "huge.toml").write_bytes(b"#" * 3_000_000)
    with pytest.raises(Failure, match=r"No such file.*and 2 more"):
        case([tmp_path / f"{name}.toml" for name in ("gone", "zip", "huge", "good")])
    printed = capsys.readouterr().out
    assert all(words in printed for words in ("not plain text", "at most", "As expected"))


@pytest.mark.parametrize("scenario_id", SCENARIOS)
def test_a_game_becomes_a_case_with_its_position_and_no_secret(scenario_id):
    scenario = registry.built_in(scenario_id)
    game = scenario.title.new_game(scenario, "the-dice-secret", preset="live")
    standing_orders.amend(game, "west", "retreat apart")
    standing_orders.amend(game, "east", "losses weakest")
    rule = scenario.title.register.rules[-1].rule
    for _ in range(12):
        text = cases.from_game(game, game.waiting, rule)
        assert not any(secret in text for secret in ("the-dice-secret", "apart", "weakest"))
        (written,) = cases.read(text.encode()).values()
        assert written.rules == (rule,) and not written.expects
        assert not cases.run(scenario.title, written).mismatches
        copy = set_up(scenario.title, written)
        copy.settle()
        assert copy.view(None).faces == game.view(None).faces
        assert copy.question == game.question
        give(game, "done")


def test_the_examples_in_the_guide_run(tmp_path, capsys):
    guide = (Path(__file__).parents[2] / "docs/cases.md").read_text("utf-8")
    first, variants = (block.split("```")[0] for block in guide.split("```toml\n")[1:])
    (tmp_path / "first.toml").write_text(first, "utf-8")
    (tmp_path / "variants.toml").write_text(first.split("expect =")[0] + variants, "utf-8")
    case(sorted(tmp_path.iterdir()))
    assert capsys.readouterr().out.count("As expected") == 3
