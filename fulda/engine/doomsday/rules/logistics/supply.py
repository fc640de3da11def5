"""9.2: what supply costs, and refreshing an HQ with it."""

from fulda.engine.core.errors import Illegal
from fulda.engine.core.sides import enemy_of

from ...game import Game, Step
from ...scenario import PACT_LANDS
from ..air import tactical
from ..command import lines

# In the Pact's lands, and elsewhere. The table in 7.5.5 counts Poland among them; 9.2's does not.
_REFRESH = {"east": (1, 2), "west": (3, 1)}
_FRONT_LINE_LANDS = ("EG", "CZ")


def doubled(game: Game, handle: str) -> int:
    """13.4: 2 if its line runs through an interdicted HQ, or it is one; otherwise 1."""
    line = handle, *(lines.chain(game, handle) or ())
    return 2 if any(game.units[h].interdicted for h in line) else 1


def refresh_cost(game: Game, hq: str, reserve: bool = False) -> int:
    lands = PACT_LANDS if reserve else _FRONT_LINE_LANDS
    there, elsewhere = _REFRESH[game.side_of(hq)]
    cost = there if game.board.cells[game.at(hq)].country in lands else elsewhere
    return cost * doubled(game, hq)


def grounded(game: Game, hq: str) -> Illegal | None:
    if game.state.turn and game.units[hq].interdicted == game.state.turn:
        return Illegal(f"{hq} is interdicted, and can neither move nor refresh this turn", "10.4.2")
    return None


def cannot_refresh(game: Game, hq: str, reserve: bool = False) -> Illegal | None:
    if not game.counters[hq].is_hq:
        return Illegal("Supply refreshes only HQs; units refresh as the enemy's phase opens", "9.2")
    if why := game.absent(hq) or grounded(game, hq):
        return why
    if not game.units[hq].spent:
        return Illegal(f"{hq} is already Fresh", "9.2")
    if not lines.linked(game, hq):
        return Illegal(f"{hq} has no line of communication", "3.6.2")
    cost, stock = refresh_cost(game, hq, reserve), game.stores[game.side_of(hq)].supply
    return (
        Illegal(f"Refreshing {hq} costs {cost} supply, and you have {stock}", "9.2")
        if cost > stock
        else None
    )


def refresh(game: Game, hq: str, rule: str) -> None:
    side, cost = game.side_of(hq), refresh_cost(game, hq, reserve=rule == "7.5.5")
    game.stores[side].supply -= cost
    game.change(hq, spent=False)
    game.report("check.refresh", rule, side, units=[hq], count=cost, left=game.stores[side].supply)


def stopped(game: Game, hq: str) -> bool:
    """Whether the HQ has just been interdicted, in which case it gets the marker."""
    if blocked := tactical.was_blocked(game, hq):
        game.change(hq, interdicted=game.state.turn)
    return blocked


def refresh_under_fire(game: Game, hq: str, rule: str) -> None:
    enemy = enemy_of(game.side_of(hq))
    chance = tactical.Interdict(side=enemy, action="hq", targets=[hq], refreshing=True)
    game.push(chance, _Refresh(hq=hq, rule=rule))


class _Refresh(Step):
    name = "doomsday-refresh-hq"
    hq: str
    rule: str

    def run(self, game: Game) -> None:
        if not stopped(game, self.hq):
            refresh(game, self.hq, self.rule)
