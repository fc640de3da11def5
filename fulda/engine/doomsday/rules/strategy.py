"""A side's one sitting in the Strategic Phase: replacements, aircraft, missiles and supply."""

from collections.abc import Sequence

from fulda.engine.core.sides import Side, enemy_of
from fulda.engine.core.standing import Ruling
from fulda.engine.core.steps import Offer, Offers, Prompt
from fulda.engine.core.text import counted, listed

from ..game import Game, Order, Question
from ..setup.counters import SLOTS
from ..state import Mission
from . import topics
from .air import allocation, missiles, planes
from .command import implied, menus
from .logistics import purchases, replacements

_ACTIVATING = ("activate", "land", *implied.KINDS)


def musters(game: Game, side: Side) -> list[Order]:
    """Each rebuilding and each Cadre's gift that is legal on its own."""
    own = [handle for handle, counter in game.counters.items() if counter.side == side]
    found: list[Order] = [
        replacements.Rebuild(h) for h in own if not replacements.cannot_rebuild(game, h)
    ]
    worn = [
        h for h in game.alive(own) if (u := game.units[h]).size_losses or u.primary or u.secondary
    ]
    gifts = (replacements.Transfer(handle, what) for handle in worn for what in (None, *SLOTS))
    return found + [gift for gift in gifts if not gift.illegal(game)]


class Strategy(Question):
    name = "doomsday-strategy"
    takes = frozenset({"muster", "refresh", "missile", "buy"})
    topic = topics.STRATEGY
    optional = True
    cites = "4.4.2"

    def insists(self, game: Game) -> bool:
        asked = game.wants_asking(self.side, topics.AIR)
        return asked or game.ruling(self.side, topics.STRATEGY).option == "play"

    def leads_to(self, game: Game, order: Order) -> bool:
        return self.side == "east" == game.state.advantage and order.kind in _ACTIVATING

    def default(self, game: Game, standing: Ruling) -> list[str]:
        groups: dict[Mission, list[str]] = {}
        for plane, mission in allocation.default_missions(game, self.side).items():
            groups.setdefault(mission, []).append(plane)
        return [f"fly {' '.join(handles)} {mission}" for mission, handles in groups.items()]

    def prompt(self, game: Game) -> Prompt:
        stores, idle = game.stores[self.side], planes.in_box(game, self.side, "available")
        facts = [f"{stores.supply} supply left", counted(stores.replacements, "Replacement")]
        if idle:
            facts.append(f"{len(idle)} aircraft with no mission")
        lines = [f"Strategic orders, with {listed(facts)}."]
        for whose, lead in ((enemy_of(self.side), "The enemy flies"), (self.side, "You fly")):
            if missions := allocation.missions(game, whose):
                lines.append(f"{lead} {missions}.")
        verbs = ["`fly`"] if idle else []
        verbs += ["`rebuild`", "`transfer`", "`buy`", "fire a `missile`"]
        lines.append(
            f"You may {', '.join(verbs)} and file a reserve `plan`. `done` leaves the rest to your "
            "standing orders."
        )
        return Prompt(" ".join(lines), "done", game.front(self.side))

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        side, focus = self.side, game.front(self.side)
        if picks and picks[0] == menus.PLAN:
            return menus.planning(game, side, picks[1:])
        lists: dict[str, Sequence[Order]] = {
            "replacements": musters(game, side),
            "missiles": missiles.choices(game, side),
            "supply": purchases.choices(game, side),
        }
        idle = planes.in_box(game, side, "available")
        if picks and picks[0] in lists:
            return Offers(
                picks[0].capitalize(), [Offer(str(o), str(o)) for o in lists[picks[0]]], focus
            )
        if picks and picks[-1] in idle:
            plane = picks[-1]
            room = allocation.can_launch(game, [*allocation.flying(game, side), plane])
            able = [
                m
                for m in allocation.ROLES
                if room and m != "nuclear" and not allocation.unable(game, plane, m)
            ]
            return Offers(
                f"What does {plane} fly?",
                [Offer(planes.BOXES[m], f"fly {plane} {m}") for m in able]
                + [Offer("Stay on the ground", f"fly {plane} none")],
                focus,
            )
        if picks:
            return Offers(
                "Pick an aircraft. Its ratings are air-to-air, tactical and strategic.",
                [Offer(f"{h} · {planes.ratings(game, h)}", pick=h) for h in idle],
                focus,
            )
        offers = [Offer("Aircraft", pick="aircraft")] if idle else []
        return Offers(
            "Strategic orders",
            offers
            + [Offer(k.capitalize(), pick=k) for k in lists if lists[k]]
            + [Offer("Reserve plans", pick=menus.PLAN)],
            focus,
        )
