"""Brezhnev's War, as the core sees it."""

import random
from collections.abc import Mapping, Sequence

from ...core.board import Hex
from ...core.datafiles import DataFiles
from ...core.legend import Legend
from ...core.title import Advice
from ...core.view import Marker, Outcome, Table, Track
from .. import attacks, placement
from ..theatre import Theatre
from ..title import TOPICS, VERBS, WarTitle, record_history
from . import electronic, momentum, paradrops, reinforcements, victory
from .briefing import Briefing
from .random_player import BrezhnevRandomPlayer
from .rules import BrezhnevRules
from .sequence import GameTurn
from .setup import SovietSetUp
from .staff import BrezhnevStaff
from .staging import BrezhnevStaging
from .state import BrezhnevState, Front
from .theatre import BrezhnevOutline, BrezhnevTheatre


class BrezhnevGame(Front):
    rules = BrezhnevRules()


class Brezhnev(WarTitle):
    id = "brezhnev"
    name = "Brezhnev's War"
    scenario_ids = ("brezhnev", "brezhnev-blitz", "fulda-gap")
    legend = Legend(drawn_as={"ruhr": "industry"})
    state_type = BrezhnevState
    game_type = BrezhnevGame
    staging = BrezhnevStaging()
    orders = (*VERBS, attacks.BOMBARD, momentum.FOLLOW_UP, paradrops.DROP, *electronic.VERBS)
    topics = (
        *TOPICS,
        electronic.EW,
        reinforcements.TERRITORIALS,
        placement.ARRIVALS,
        momentum.MOMENTUM,
    )

    def load(self, files: DataFiles) -> BrezhnevTheatre:
        return BrezhnevTheatre(self, files, files.toml("scenario.toml", BrezhnevOutline))

    def begin(self, game: Front) -> None:
        outline = game.scenario.outline
        game.state.spetsnaz = outline.spetsnaz
        for handle in game.pool("start"):
            game.put(handle, game.counters[handle].hex)
            if game.control(at := game.at(handle)) != (side := game.side_of(handle)):
                game.state.captured[at] = side  # A pack may start a unit across the border.
        record_history(game, victory.tracks(game))
        soviet = (
            SovietSetUp(side="east", units=game.forces("east"))
            if outline.free_setup
            else Briefing(side="east")
        )
        game.push(Briefing(side="west"), soviet, GameTurn())  # 3.2, 3.3

    def tracks(self, game: Front) -> list[Track]:
        return victory.tracks(game)

    def margin(self, game: Front) -> int:
        return victory.margin(game)

    def adjudicate(self, game: Front) -> Outcome:
        return victory.adjudicate(game)

    def holdings(self, game: Front) -> list[str]:
        waiting = ", and the Guards Airborne Army is ready" if game.pool("airborne") else ""
        notes = [f"Spetsnaz markers left: {game.state.spetsnaz}{waiting}."]
        if game.frankfurt_interim:
            notes.append(f"No US or Canadian supply through Turn {game.state.frankfurt_out_until}.")
        return super().holdings(game) + notes

    def markers(self, game: Front) -> list[Marker]:
        goals = [
            Marker(kind="objective", hex=at, side=game.control(at))
            for at in game.scenario.objectives
        ]
        return super().markers(game) + goals

    def terrain_notes(self, scenario: Theatre) -> list[tuple[str, list[str]]]:
        return [
            ("pass", ["Pass", "1 MP along it, else as mountain", "As mountain"]),
            (
                "river",
                [
                    "River",
                    "+1 MP at a city, else +1 to 3 by die",
                    "Attack halved, unless heliborne",
                ],
            ),
            ("sea", ["Sea", "Only flown over", "No attack across it"]),
        ]

    def tables(self, scenario: Theatre) -> Mapping[str, Table]:
        assert isinstance(scenario, BrezhnevTheatre)
        first = scenario.outline.loyalty.disband_from
        loyalty = Table(
            title="East German and Czechoslovak loyalty",
            columns=["Die", "Result"],
            rows=[[f"Below {first}", "Stays loyal"], [f"{first} or more", "Disbands"]],
            note="Rolled for each such unit in each battle. The book's modifiers are on its map, "
            "which we lack, so the built-in data has none.",
            tones={"Disbands": "bad"},
        )
        return {**super().tables(scenario), "loyalty": loyalty}

    def advise(self, game: Front, objective: Sequence[Hex]) -> Advice:
        question = game.question
        assert question
        return BrezhnevStaff(game, objective).answer(question)

    def improvise(self, game: Front, chance: random.Random) -> list[str]:
        return BrezhnevRandomPlayer(game, chance).orders()
