"""Each side's battle results against what its odds promised."""

from collections import Counter

from fulda.engine.core.sides import SIDES, Side
from fulda.play.games import log
from fulda.play.games.match import Match
from fulda.render.specs import Bar, BarsSpec

_DICE = "All dice"
_IN_THE_KEY = 6


def chart(match: Match, viewer: Side | None) -> BarsSpec:
    """With every six-sided die."""
    actual: dict[Side, Counter[str]] = {side: Counter() for side in SIDES}
    expected: dict[Side, dict[str, float]] = {side: {} for side in SIDES}
    faces: Counter[int] = Counter()
    for entry in log.entries(match.tx, match.record):
        if not log.visible(match.record, entry, viewer):
            continue
        faces.update(value for _, sides, value in entry.get("rolls", ()) if sides == 6)
        battle = entry.get("battle", {})
        if len(battle.get("chances", ())) > 1:
            actual[entry["side"]][battle["result"]] += 1
            for result, chance in battle["chances"].items():
                expected[entry["side"]][result] = expected[entry["side"]].get(result, 0) + chance
    groups = {
        f"{match.side_name(side)} attacks": [
            Bar(label=result, actual=actual[side][result], expected=round(chance, 1))
            for result, chance in sorted(expected[side].items())
        ]
        for side in SIDES
        if expected[side]
    }
    fair = round(faces.total() / 6, 1)
    groups[_DICE] = [Bar(label=str(f), actual=faces[f], expected=fair) for f in range(1, 7)]
    results = actual["east"] + actual["west"]
    results.update(dict.fromkeys(expected["east"] | expected["west"], 0))
    note = f"{_key(match, results)} Battles with only one possible result are left out."
    return BarsSpec(title="Luck", groups=groups, note=note.strip())


def _key(match: Match, results: Counter[str]) -> str:
    meaning = match.scenario.title.touches.meaning
    known = [result for result, _ in results.most_common() if meaning(result)]
    told = [f"{result}: {meaning(result)}." for result in sorted(known[:_IN_THE_KEY])]
    return " ".join([*told, "The combat chart has the rest."] if known[_IN_THE_KEY:] else told)


def sentence(match: Match, luck: BarsSpec) -> str:
    """For each side, the result that strayed furthest from its odds; and the mean die."""
    parts = []
    for group, bars in luck.groups.items():
        rolled = sum(bar.actual for bar in bars)
        if group != _DICE:
            bar = max(bars, key=lambda each: abs(each.actual - each.expected))
            result = match.scenario.title.touches.explained(bar.label)
            gave = f"{result} in {bar.actual:g} of {rolled:g}"
            parts.append(f"{group} gave {gave}, where the odds promised {bar.expected:g}.")
        elif rolled:
            mean = sum(int(bar.label) * bar.actual for bar in bars) / rolled
            parts.append(f"The {rolled:g} six-sided dice averaged {mean:.1f}, against a fair 3.5.")
    return " ".join(parts)
