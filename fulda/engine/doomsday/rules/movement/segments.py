"""What the questions of an activation's segments share: their buttons, and passing on."""

from collections.abc import Sequence
from typing import ClassVar

from fulda.engine.core import overlays
from fulda.engine.core.board import Hex
from fulda.engine.core.steps import Offer, Offers, Prompt, asked
from fulda.engine.core.text import listed
from fulda.engine.wargame.questions.orders import bare

from ...game import Game, Order, Question, Verb
from ...scenario import points
from . import legs, moves, stacking


class Segment(Question):
    """An order for a later segment ends this one, and `done` ends the whole phase."""

    verb: ClassVar[str] = "move"
    about: ClassVar[str] = ""
    onward: ClassVar[str] = "Go on"

    def minor(self, game: Game) -> bool:
        return True

    def able(self, game: Game) -> list[str]:
        units = game.leg.units if game.leg else []
        return [h for h in units if game.commands(h) and not legs.halted(game, h)]

    def idle(self, game: Game) -> list[str]:
        return [h for h in self.able(game) if game.leg and not game.leg.used.get(h)]

    def left_open(self, game: Game) -> str:
        notes = (
            ["it ends your whole phase, where `next` ends only this segment"]
            if self.minor(game)
            else []
        )
        if crowded := stacking.overstacked(game, self.side):
            notes.append(f"{listed(crowded)} will lose units for overstacking")
        return "; ".join(notes)

    def destinations(self, game: Game, handle: str) -> list[Hex]:
        """Nearest the enemy first."""
        assert game.leg
        found = moves.reach(game, handle, game.leg)
        room = [at for at in found if stacking.fits(game, self.side, at, [handle])]
        return sorted(room, key=lambda at: (game.gap(self.side, at), found[at].cost, at))

    def prompt(self, game: Game) -> Prompt:
        able, leg = self.able(game), game.leg
        has = listed([f"{h} ({points(legs.left(leg, h))} MP)" for h in able if leg])
        text = f"{self.about}: {has or 'no unit can move'}. `next` goes on."
        for handle in able:
            for at in self.destinations(game, handle)[:1]:
                return Prompt(text, f"{self.verb} {handle} to {at}", game.at(handle))
        return Prompt(text, "next", game.front(self.side))

    def deeds(self, game: Game, handle: str) -> list[Offer]:
        """What else the unit could do."""
        at, leg = game.at(handle), game.leg
        assert leg
        return [
            Offer(f"Deploy in {terrain}", f"deploy {handle} {terrain}")
            for terrain in game.scenario.terrains(at)
            if terrain not in ("clear", game.units[handle].terrain)
            and not legs.cannot_deploy(game, handle, at, terrain, legs.left(leg, handle))
        ]

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        able = self.able(game)
        handle = next((h for h in able if picks and picks[0] in (h, game.at(h))), None)
        if not handle:
            offers = [Offer(f"{h} · {game.board.locate(game.at(h))}", pick=h) for h in able]
            focus = game.at(able[0]) if able else game.front(self.side)
            return Offers("Pick a unit.", [*offers, Offer(self.onward, "next")], focus)
        offers = self.deeds(game, handle) + [
            Offer(
                f"{game.board.describe(at)}, {' and '.join(game.scenario.terrains(at))}",
                f"{self.verb} {handle} to {at}",
            )
            for at in self.destinations(game, handle)
        ]
        shading = overlays.reach(game, [handle])
        return Offers(f"What does {handle} do?", offers, game.at(handle), shading)


class Next(Order):
    kind = "next"

    def apply(self, game: Game) -> None:
        game.conclude(asked(game, Segment))


NEXT = Verb(("next",), "next", "End this segment of the activation", bare(Next))
