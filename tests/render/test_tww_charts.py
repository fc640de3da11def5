"""The Combined Game has the fullest charts."""

from fulda import render
from fulda.engine import registry
from fulda.render.charts import cards, tables
from fulda.render.drawing import lettering, page
from fulda.render.specs import TableSpec


def test_no_words_are_cut_from_a_chart(monkeypatch):
    lines = []

    def wrap(*arguments):
        lines.extend(wrapped := lettering.wrap(*arguments))
        return wrapped

    for module in (cards, page, tables):
        monkeypatch.setattr(module, "wrap", wrap)
        # Only the layout is in question, and painting it is slow.
        monkeypatch.setattr(module, "write", lambda *_, **__: None)
        monkeypatch.setattr(module, "png", lambda *_: None, raising=False)
    scenario = registry.built_in("tww-combined")
    game = scenario.title.new_game(scenario, "tests", ["nuclear", "uncertainty"])
    game.state.nuclear.level = 3
    charts = [*scenario.title.tables(game.scenario).values()]
    charts += [*scenario.title.displays(game, "east").values()]
    charts += [scenario.title.displays(game, "west")[name] for name in ("hand", "neutrals")]
    for table in charts:
        render.draw(TableSpec(table=table), None)
    assert "Wooded wilderness" in " ".join(lines)
    assert [line for line in lines if line.endswith("…")] == []
