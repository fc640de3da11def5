"""Pincher and Sandown, as the core sees them. The Grand Campaign is a scenario of Sandown's."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...core.board import Hex
from ...core.datafiles import DataFiles
from ...core.orders import Verb
from ...core.sides import Side
from ...core.standing import Topic
from ...core.text import listed
from ...core.title import Advice
from ...core.view import Marker, Outcome, Table, Track
from ..movement import MOVE
from ..placement import ARRIVALS
from ..theatre import Theatre
from ..title import TOPICS, VERBS, WarTitle, record_history
from . import (
    atomic,
    bloodbath,
    campaign,
    dikes,
    interrupts,
    neutrals,
    paradrops,
    rebuilding,
    reserves,
    sea,
    second_formations,
    setup,
    strikes,
    triggers,
    victory,
)
from .random_player import StalinRandomPlayer
from .rules import StalinRules
from .sequence import GameTurn
from .staff import StalinStaff
from .staging import StalinStaging
from .state import StalinState, StalinWar
from .theatre import StalinOutline, StalinTheatre

_MOVE = replace(MOVE, meaning="Move by the cheapest path, or by way of the hexes after `via`")


class StalinGame(StalinWar):
    rules = StalinRules()


class Stalin(WarTitle):
    state_type = StalinState
    game_type = StalinGame
    orders = (
        *(_MOVE if verb is MOVE else verb for verb in VERBS),
        *bloodbath.VERBS,
        *setup.VERBS,
        paradrops.DROP,
        reserves.ENTER,
        second_formations.MOBILIZE,
        sea.SAIL,
        rebuilding.REBUILD,
        dikes.FLOOD,
        strikes.STRIKE,
        interrupts.WAIVE,
    )
    topics = (*TOPICS, ARRIVALS, bloodbath.ESCALATION, bloodbath.BLOODBATH, *triggers.TOPICS)

    def files(self, scenario_id: str) -> DataFiles:
        own = super().files(scenario_id)
        outline = own.toml("scenario.toml", StalinOutline)
        if not outline.joins:
            return own
        return campaign.joined(own, outline, {part: self.files(part) for part in outline.joins})

    def load(self, files: DataFiles) -> StalinTheatre:
        return StalinTheatre(self, files, files.toml("scenario.toml", StalinOutline))

    def orders_in(self, scenario: StalinTheatre) -> Sequence[Verb]:
        useful = {
            "swap": any(counter.arrival == "mix" for counter in scenario.counters.values()),
            "rebuild": any(book.rebuilds for book in scenario.books),
            "flood": bool(scenario.polders),
        }
        return [verb for verb in self.orders if useful.get(verb.words[0], True)]

    def topics_in(self, scenario: StalinTheatre) -> Sequence[Topic]:
        return [topic for topic in self.topics if scenario.polders or topic is not triggers.DIKES]

    def terrain_name(self, game: StalinWar, at: Hex) -> str:
        printed = super().terrain_name(game, at)
        name = "flooded " * (game.state.flooded and at in game.scenario.polders) + printed
        if at not in game.state.blasts:
            return name
        return "nuked city, now rough" if at in game.scenario.cities else f"{name}, nuked"

    def begin(self, game: StalinWar) -> None:
        game.state.prestige = game.scenario.outline.prestige
        for handle in game.pool("start"):
            game.put(handle, game.counters[handle].hex)
            if game.control(at := game.at(handle)) != (side := game.side_of(handle)):
                game.state.captured[at] = side  # Berlin (Pincher 3.3), or a pack's own front line.
        record_history(game, victory.tracks(game))
        game.push(setup.SetUp(side="west", units=game.forces("west")), setup.Muster(), GameTurn())

    def tracks(self, game: StalinWar) -> list[Track]:
        return victory.tracks(game)

    def margin(self, game: StalinWar) -> int:
        return victory.margin(game)

    def adjudicate(self, game: StalinWar) -> Outcome:
        return victory.adjudicate(game)

    def holdings(self, game: StalinWar) -> list[str]:
        state, books = game.state, game.scenario.books
        notes = [
            f"{game.side_name(side)} air superiority{f' ({book.name})' * (len(books) > 1)}."
            for book in books
            if (side := game.sky_over(book).air_superiority)
        ]
        if names := [neutrals.country_name(game, code) for code in sorted(game.neutrals)]:
            notes.append(f"Still neutral: {listed(names)}.")
        if held := game.reserves():
            notes.append(f"Soviet reserve: {listed(held)}.")
        notes += ["Naval air has arrived."] * state.navy + [
            "The polders are flooded."
        ] * state.flooded
        notes += [f"{game.side_name(s)} strikes this turn: {n}." for s, n in state.strikes.items()]
        return notes + [f"Play has stopped: {b.name}." for b in books if b.sheet in state.decided]

    def displays(self, game: StalinWar, viewer: Side | None) -> Mapping[str, Table]:
        pools = {"reserve": game.reserves()}
        arrivals = dict.fromkeys(counter.arrival for counter in game.counters.values())
        pools |= {
            name: game.pool(name) for name in arrivals if name not in ("start", "airborne", "mix")
        }
        if isinstance(question := game.question, setup.SetUp):
            pools["undrawn"] = question.spare(game)
        rows = [
            [
                name.removeprefix("pool ").capitalize().replace("Us", "US"),
                str(len(units)),
                _summary(game, units),
            ]
            for name, units in pools.items()
            if units
        ]
        return {
            "pools": Table(title="Off the map", columns=["Pool", "Units", "Factors"], rows=rows)
        }

    def markers(self, game: StalinWar) -> list[Marker]:
        floods = sorted(game.scenario.polders) if game.state.flooded else []
        return [
            *(Marker(kind="flood", hex=at) for at in floods),
            *(Marker(kind="blast", hex=at) for at in game.state.blasts),
            *super().markers(game),
        ]

    def terrain_notes(self, scenario: StalinTheatre) -> list[tuple[str, list[str]]]:
        return [
            ("rough", ["Nuked city", "As rough, +1 MP", "As rough"]),
            *(note for book in scenario.books for note in book.terrain_notes),
            ("sea", ["Sea", "Port to port only", "No attack across it"]),
        ]

    def tables(self, scenario: Theatre) -> Mapping[str, Table]:
        assert isinstance(scenario, StalinTheatre)
        return {**super().tables(scenario), "atomic": atomic.table(scenario)}

    def advise(self, game: StalinWar, objective: Sequence[Hex]) -> Advice:
        question = game.question
        assert question
        return StalinStaff(game, objective).answer(question)

    def improvise(self, game: StalinWar, chance: random.Random) -> list[str]:
        return StalinRandomPlayer(game, chance).orders()


def _summary(game: StalinWar, handles: Sequence[str]) -> str:
    return ", ".join(
        f"{count} of {face}" for face, count in Counter(map(game.shown, handles)).items()
    )


class Pincher(Stalin):
    id = "pincher"
    name = "Stalin's World War III: Pincher"
    scenario_ids = ("pincher",)
    staging = StalinStaging("pincher", 60, east="EG", west="WG")


class Sandown(Stalin):
    id = "sandown"
    name = "Stalin's World War III: Sandown"
    scenario_ids = ("sandown", "stalin-campaign")
    staging = StalinStaging("sandown", 65, east="SU", west="TR")
