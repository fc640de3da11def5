"""16.3: neutrals, their secret chits, and how they come into the war."""

from typing import Literal

from fulda.engine.core.sides import Side

from ...game import Game, Step
from ...setup.outline import Chit
from . import allegiance

Deed = Literal[
    "joins",
    "aloof",
    "passage",
    "outright",
    "expedition",
    "bases",
    "defects",
    "surrenders",
    "stays-neutral",
    "stayed-out",
    "stayed-loyal",
]
Cause = Literal["", "chit", "invaded", "crossed"]

IRAN, OMAN = "IR", "OM"
_NO_CHIT = Chit(name="none")
_LAPLAND_WITHDRAWS_TO = "B1144"


def chit(game: Game, nation: str) -> Chit:
    """A chit that has not been drawn, or is hidden, reads as the first of its set."""
    chits = game.scenario.chits.get(nation)
    return chits[game.state.chits.get(nation, 0)] if chits else _NO_CHIT


def holder(game: Game, nation: str) -> Side | None:
    """Who may look at the chit while it is face down (16.3.1, 16.3.5, 16.3.6)."""
    if nation == "IQ" or (nation == OMAN and game.clock("alert") is None):
        return None
    return "east" if nation == "AL" else "west"


def face_up(game: Game, nation: str) -> bool:
    state = game.state
    at_war = nation in state.joined and nation in game.scenario.neutrals
    return at_war or nation in state.revealed or bool(state.outcome)


def knows(game: Game, viewer: Side | None, nation: str) -> bool:
    return face_up(game, nation) or (viewer is not None and viewer == holder(game, nation))


class DrawChits(Step):
    name = "tww-draw-chits"

    def run(self, game: Game) -> None:
        for nation, chits in game.scenario.chits.items():
            game.state.chits[nation] = int(game.draw([str(n) for n in range(len(chits))], 1)[0])
            game.report(
                "chit",
                "16.3",
                holder(game, nation),
                secret=True,
                nation=nation,
                chit=chit(game, nation).name,
            )


def reveal(game: Game, nation: str, rule: str, deed: Deed, cause: Cause = "") -> None:
    """Tell what a nation does, and turn its chit over."""
    drawn = chit(game, nation).name if nation in game.scenario.chits else None
    if drawn and nation not in game.state.revealed:
        game.state.revealed.append(nation)
    game.reveals += 1
    side = game.side_of_nation(nation)
    game.report("neutral", rule, side, nation=nation, deed=deed, cause=cause, chit=drawn)


def _join(game: Game, nation: str, side: Side, rule: str, why: Cause) -> None:
    allegiance.enlist(game, nation, side)
    reveal(game, nation, rule, "joins", why)


def violate(game: Game, nation: str, passage: bool = False, rule: str = "16.2") -> None:
    """An outright invasion, or Arctic passage (16.2.1)."""
    state, effect = game.state, chit(game, nation).effect
    state.passage = [code for code in state.passage if code != nation] + (
        [nation] if passage else []
    )
    if passage and effect == "passage":
        arctic = game.scenario.region("arctic")
        for handle in game.alive(game.scenario.armies.get(nation, ())):
            if game.at(handle) in arctic:
                game.put(handle, _LAPLAND_WITHDRAWS_TO)
        reveal(game, nation, "16.3.3", "passage")
        return
    if nation not in state.invaded:
        state.invaded.append(nation)
    why: Cause = "crossed" if passage else "invaded"
    if effect in ("local-defence", "passage"):
        if nation not in state.aloof:
            state.aloof.append(nation)
        allegiance.enlist(game, nation, "west")
        reveal(game, nation, "16.2.1" if passage else rule, "aloof", why)
    elif game.neutral(nation):
        _join(game, nation, "west", "16.2.1" if passage else rule, why)
    else:
        reveal(game, nation, "16.2.1.2", "outright")


def _moved(game: Game, drawn: Chit) -> bool:
    if drawn.follows and not game.neutral(drawn.follows):
        return True
    return drawn.invaded in game.state.invaded or (
        drawn.turn is not None and drawn.turn <= game.war_turn
    )


def react(game: Game) -> None:
    """Countries join by their chits (16.1.3), and one's entry may bring in the next.

    The scenario lists them: Albania's (16.1.2), Austria's (16.3.2), and Yugoslavia's in Southern
    Front alone (16.3.8.1) or with Germany (16.3.8.2).
    """
    while game.at_war and (moved := [n for n in game.still_neutral if _moved(game, chit(game, n))]):
        nation, drawn = moved[0], chit(game, moved[0])
        _join(game, nation, game.side_of_nation(nation), "16.3", "chit")
        if drawn.attacks:  # 16.3.1
            game.state.owes_attack.append(nation)
            if game.neutral(drawn.attacks):
                violate(game, drawn.attacks, rule="16.3.1")


def show_chits(game: Game) -> None:
    for nation in game.scenario.chits:
        if not face_up(game, nation):
            reveal(game, nation, "16.3", "stayed-out" if game.neutral(nation) else "stayed-loyal")
