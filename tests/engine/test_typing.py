"""Orders as people type and save them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers

from fulda.engine import registry
from fulda.engine.core import text
from fulda.engine.core.errors import Ambiguous, Illegal, Malformed, Refusal
from fulda.engine.core.orders import parse_line
from fulda.engine.core.sheets import preview, sheet, standing_orders
from tests.engine.grid import give, position, where


@pytest.fixture(scope="module")
def theatre():
    return position(scenario="brezhnev")


@pytest.mark.parametrize(
    "typed",
    [
        "MOVE 79gt TO KÖLN",
        "move 79GT Koln",
        "move 79GT, Koeln.",
        "79GT -> Cologne",
        "79GT → Ko\u0308ln",
        "79GT —> “Köln”",
        "move 79GT — ‘Köln’",
        "move\u00a079GT\u00a0to\u200b Köln",
        "- move 79GT to Köln",
        "• move 79GT to Köln  # then on; attack",
        "1. move 79GT to Köln",
        "- [ ] **move** `79GT` to Köln",
        "```\nmove 79GT to Köln\n```",
        "```text\r\n\r\nmove 79GT to Köln;\r\n```\r\n",
        "\ufeff/war orders move 79GT to Köln",
        "move the 79th Guards Tank Division to Köln",
        "79GT move to Köln (W3124)",
        "move 79GT to w3124",
    ],
)
def test_one_order_in_many_spellings(theatre, typed):
    (line,) = [line for line in sheet.read_sheet(typed) if line.words]
    assert str(parse_line(theatre, "east", line.text)) == "move 79GT to W3124"


def test_a_verb_inside_a_unit_name_is_not_the_order(theatre):
    order = parse_line(theatre, "east", "35th Guards Air Assault Brigade -> Köln")
    assert str(order) == "move 35AA to W3124"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_saved_files(encoding):
    assert text.decode("move 79GT “Köln”\r\n".encode(encoding)) == "move 79GT “Köln”\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("sheet", ["Köln", "attack Köln", "attack Bodø", "Alès\r\n", "ok", ""])
def test_the_shortest_files_are_not_misread(sheet, encoding):
    assert text.decode(sheet.encode(encoding)) == sheet


def test_an_accent_far_into_a_file_and_an_end_of_file_mark():
    sheet = "# remark\n" * 30_000 + "attack Köln"
    assert text.decode(sheet.encode("cp1252")) == text.decode(sheet.encode()) == sheet
    assert text.decode(b"done\r\n\x1a") == "done\r\n"


@pytest.mark.parametrize("data", [b"PK\3\4word/", b"{\\rtf1 move}", b"\x89PNG\r\n\x1a\n\0\0\0\r"])
def test_files_that_are_not_text(data):
    with pytest.raises(Malformed, match="not plain text"):
        text.decode(data)


@pytest.mark.parametrize(
    ("typed", "kind", "words"),
    [
        ("move 79GT to Kasel", Malformed, "Did you mean `Kassel`"),
        ("mvoe 79GT to Kassel", Malformed, "Did you mean `move`"),
        ("move Guards Tank to Kassel", Ambiguous, "`79GT`"),
        ("move 79GT to E9999", Illegal, "not on the map"),
        ("move US3A to Kassel", Illegal, "other side"),
        ("move 79GT", Malformed, "Write it like"),
        ("attack Kassel at 3:2", Malformed, "not a column"),
    ],
)
def test_refusals_name_the_cause(theatre, typed, kind, words):
    with pytest.raises(kind, match=words):
        parse_line(theatre, "east", typed)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "no orders"),
        ("```\n# nothing\n```", "no orders"),
        ("x" * (text.MAX_SHEET_CHARACTERS + 1), "40,000 characters"),
        ("done;" * (text.MAX_SHEET_LINES + 1), "600 lines"),
        ("done\n" + "move " * 81, "Line 2"),
    ],
    ids=range(5),
)
def test_limits(typed, words):
    with pytest.raises(Malformed, match=words):
        sheet.read_sheet(typed)


def test_units_by_stack_and_formation():
    units = {"A1": "SU 5-5-6 T formation=3SA", "A2": "SU 5-5-6 N formation=3SA", "B1": "SU 5-5-6 S"}
    game = position(units=units)
    give(game, "move 3SA to N2; move the stack in S to S2")
    assert where(game, "A1", "A2", "B1") == ["N2", "N2", "S2"]


VERBS = list(registry.title_named("brezhnev").verbs)
WORDS = (
    "A1 A2 G1 P1 D1 3SA Kassel T N S NE N2 S7 0101 to via with toward on in at line around for "
    "then losing advance stop spetsnaz all column by air 3:1 0:1 0 2 99 fight-move -> # ²"
)
PHRASES = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=5).map(" ".join)
ORDERS = st.tuples(st.sampled_from(VERBS), PHRASES).map(" ".join) | PHRASES | st.text(max_size=30)
PHASES = ("air", "electronic warfare", "east turn", "east movement", "east combat")


@pytest.mark.parametrize("phase", PHASES)
def test_no_text_crashes_and_a_refusal_changes_nothing(phase, monkeypatch):
    # Or the examples would draw on the constants of whichever modules earlier tests had imported.
    monkeypatch.setattr(providers, "_get_local_constants", lambda: providers._local_constants)
    start = position(
        phase,
        turn=1,
        board={"places": {"Kassel": "T SE"}, "terrain": {"sea": "S7"}},
        units={
            "A1": "SU 9-5-6/4-2 N formation=3SA",
            "A2": "EG 9-5-6 NE formation=3SA",
            "G1": "SU 8-2-8 N2 artillery",
            "P1": "SU 3-5-6 off arrival=airborne",
            "D1": "WG 2-2-6 T",
        },
        state={"air_superiority": "east", "airlifts_left": 1},
    )
    before = start.state.dump()

    @settings(max_examples=120, derandomize=True, deadline=None, database=None)
    @given(st.lists(ORDERS, min_size=1, max_size=2).map("\n".join))
    def check(typed):
        game = start.title.open(start.scenario, before)
        try:
            preview.preview(game, "east", sheet.read_sheet(typed))
            refused = give(game, typed).refused
        except Refusal:
            refused = True
        if refused:
            with pytest.raises(Refusal):
                standing_orders.amend(game, "east", f"retreat toward {typed}\nnonsense")
            assert game.state.dump() == before
        assert not game.title.faults(game)

    check()
