"""9.5.2 and 9.6.2: ground attack and top cover over a battle."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from fulda.engine.core.board import Hex
from fulda.engine.core.errors import Illegal
from fulda.engine.core.events import Modifier
from fulda.engine.core.sides import SIDES, Side, enemy_of
from fulda.engine.core.standing import Option, Ruling, Topic
from fulda.engine.core.steps import Offer, Prompt, asked

from ...game import Game, Order, Phrase, Step, Verb
from ...setup.charts import odds_label
from ...state import Attack, Mission, Pick
from ..questions import Interruption
from . import dogfight, duties, picks, plans

_OPTIONS = {
    "always": Option("the best unit flies at any odds"),
    "cities": Option("only in battles for cities"),
    "hexes": Option("only in battles for the named hexes", "hexes"),
    "keep": Option("as `odds`, but this many units stay on the ground", "number"),
    "never": Option("no ground attack is flown"),
}
SUPPORT = Topic(
    "support",
    "Ground attack for your attacks that name no aircraft",
    {"odds": Option("the best unit flies at odds of 1:1 to 7:1"), **_OPTIONS},
    scoped=True,
)
DEFENCE = Topic(
    "defence",
    "Ground attack against enemy attacks",
    {"odds": Option("the best unit flies at odds of 3:1 to 7:1"), **_OPTIONS},
    scoped=True,
)
COVER = Topic(
    "cover",
    "Top cover over battles",
    {
        "needed": Option("when either side flies ground attack"),
        "even": Option("as `needed`, unless the enemy's cover has the higher rating"),
        "always": Option("over every battle"),
        "never": Option("no top cover is flown"),
    },
    scoped=True,
)


def mission_over(game: Game, attack: Attack) -> Mission:
    return Mission(
        kind="ground-attack",
        side=game.side_of(attack.units[0]),
        theatre=game.scenario.theatre[attack.target],
        hex=attack.target,
        battle=[*attack.units, *game.stack(attack.target)],
    )


def attacker_of(
    game: Game, side: Side, named: Sequence[Pick], mission: Mission, taken: Collection[str] = ()
) -> list[str]:
    found = picks.raiders(game, side, named, mission, taken)
    if len(found) > 1:
        raise Illegal("A side sends one ground attack unit to a battle", "9.5.2")
    return found


def named_by_others(game: Game, target: Hex | None = None) -> set[str]:
    """The air units that the waiting attacks on other hexes name by handle."""
    others = (attack for attack in game.state.attacks if attack.target != target)
    named = (pick for each in others for pick in (*(each.support or ()), *(each.cover or ())))
    return {pick.name for pick in named if pick.name in game.aircraft}


def spoken_for(game: Game, side: Side) -> set[str]:
    """The air units that the side's plan and its waiting attacks will want."""
    kept = plans.reserved(game, side)
    if side != game.state.missions[0].side:
        return kept
    kept |= named_by_others(game)
    for attack in game.state.attacks:
        mission = mission_over(game, attack)
        for find, named in ((picks.raiders, attack.support), (picks.flight, attack.cover)):
            for pick in named or ():
                with suppress(Illegal):  # It is kept already, or there are no more.
                    kept.update(find(game, side, [pick], mission, kept))
    return kept


def steps(attacker: Side, level: int) -> list[Step]:
    """9.6.2: the Pact commits first, whoever attacks, and may answer with late cover."""
    asks: list[Step] = []
    for side in SIDES:
        kind = OwnAttack if side == attacker else EnemyAttack
        asks += [kind(side=side, level=level), TopCover(side=side, level=level)]
    return [*asks, TopCover(side="east", level=level, late=True)]


def promised(game: Game, attack: Attack) -> list[Modifier]:
    """The shift from the ground attack unit that the order names, if that gets through."""
    if not attack.support:
        return []
    mission = mission_over(game, attack)
    taken = named_by_others(game, attack.target)
    mission.raiders[mission.side] = attacker_of(game, mission.side, attack.support, mission, taken)
    return modifiers(game, mission)


def modifiers(game: Game, mission: Mission) -> list[Modifier]:
    woods = duties.wooded(game, mission)
    return [
        Modifier(
            game.aircraft[handle].aircraft,
            "9.9" if woods else "9.5.2",
            punch if side == mission.side else -punch,
        )
        for side, handles in mission.raiders.items()
        for handle in handles
        if dogfight.gets_through(mission, handle) and (punch := duties.punch(game, handle, mission))
    ]


class OverBattle(Interruption):
    level: int
    """The battle's odds before any aircraft."""

    routine = True
    verb: ClassVar[str]
    cites = "9.6.2"

    @abstractmethod
    def able(self, game: Game) -> list[str]: ...

    @abstractmethod
    def declared(self, attack: Attack) -> list[Pick] | None: ...

    @abstractmethod
    def select(
        self, game: Game, named: Sequence[Pick], taken: Collection[str] = ()
    ) -> list[str]: ...

    def spare(self, game: Game) -> list[str]:
        """Those that a standing order may use."""
        kept = spoken_for(game, self.side)
        return [handle for handle in self.able(game) if handle not in kept]

    def line(self, handles: Sequence[str]) -> str:
        return f"{self.verb} {' '.join(handles) or 'none'}"

    def scopes(self, game: Game) -> list[str]:
        mission = game.state.missions[0]
        return game.scopes([h for h in mission.battle if game.side_of(h) == self.side], mission.hex)

    def forced(self, game: Game) -> list[str] | None:
        if not self.able(game):
            return []
        attack = game.state.battle
        own = attack and self.side == game.state.missions[0].side
        named = self.declared(attack) if attack and own else None
        if named is None:
            return None
        # A type leaves later attacks their units if it can, but comes before their types.
        for kept in (spoken_for(game, self.side), named_by_others(game), set()) if named else ():
            with suppress(Illegal):
                return [self.line(self.select(game, named, kept))]
        return []  # It asked for none, or an earlier battle has used them.

    def prompt(self, game: Game) -> Prompt:
        mission, enemy = game.state.missions[0], enemy_of(self.side)
        flying = [*mission.raiders.get(enemy, ()), *mission.fighters.get(enemy, ())]
        text = f"The {duties.describe(game, mission)} stands at {odds_label(self.level)}."
        text += f" The enemy flies {game.scenario.label(flying)}." if flying else ""
        text += " Fly top cover?" if self.verb == "cover" else " Fly ground attack?"
        return Prompt(text, self.line(self.able(game)[:1]), mission.hex)

    def flights(self, game: Game) -> list[list[str]]:
        return [[], *([handle] for handle in self.able(game))]

    def buttons(self, game: Game) -> list[Offer]:
        return [Offer(game.scenario.label(f) or "None", self.line(f)) for f in self.flights(game)]


class GroundAttack(OverBattle):
    takes = frozenset({"support"})
    verb = "support"
    worthwhile: ClassVar[range]

    def able(self, game: Game) -> list[str]:
        return picks.ready_raiders(game, self.side, game.state.missions[0])

    def declared(self, attack: Attack) -> list[Pick] | None:
        return attack.support

    def select(self, game: Game, named: Sequence[Pick], taken: Collection[str] = ()) -> list[str]:
        return attacker_of(game, self.side, named, game.state.missions[0], taken)

    def default(self, game: Game, standing: Ruling) -> list[str]:
        option, named = standing
        at, able = game.state.missions[0].hex, self.spare(game)
        wanted = {
            "odds": self.level in self.worthwhile,
            "keep": self.level in self.worthwhile
            and option == "keep"
            and len(able) > int(named[0]),
            "always": True,
            "cities": at in game.scenario.cities,
            "hexes": at in named,
        }.get(option)
        return [self.line(able[:1] if wanted else [])]


class OwnAttack(GroundAttack):
    name = "tww-support"
    topic = SUPPORT
    worthwhile = range(8)


class EnemyAttack(GroundAttack):
    name = "tww-defence"
    topic = DEFENCE
    worthwhile = range(3, 8)


class TopCover(OverBattle):
    name = "tww-cover"
    late: bool = False

    takes = frozenset({"cover"})
    verb = "cover"
    topic = COVER

    def able(self, game: Game) -> list[str]:
        mission = game.state.missions[0]
        if self.late and (self.side in mission.raiders or self.side in mission.fighters):
            return []
        return picks.ready_fighters(game, self.side, mission)

    def declared(self, attack: Attack) -> list[Pick] | None:
        return attack.cover

    def select(self, game: Game, named: Sequence[Pick], taken: Collection[str] = ()) -> list[str]:
        return picks.flight(game, self.side, named, game.state.missions[0], taken)

    def flights(self, game: Game) -> list[list[str]]:
        able, theatre = self.able(game), game.state.missions[0].theatre
        paired = len(able) > 1 and duties.fighter_limit(game, self.side, theatre) > 1
        return super().flights(game) + ([able[:2]] if paired else [])

    def default(self, game: Game, standing: Ruling) -> list[str]:
        option, mission = standing.option, game.state.missions[0]
        able, enemy = self.spare(game), mission.fighters.get(enemy_of(self.side), [])

        def best(handles: Sequence[str]) -> int:
            return max(
                (duties.rating(game, h, "superiority", mission.theatre) for h in handles), default=0
            )

        needed = bool(mission.raiders)
        wanted = {"needed": needed, "even": needed and best(able) >= best(enemy), "always": True}
        count = duties.fighter_limit(game, self.side, mission.theatre) if enemy else 1
        return [self.line(able[:count] if wanted.get(option) else [])]


@dataclass
class Support(Order):
    kind = "support"
    units: list[Pick]

    def __str__(self) -> str:
        return f"{self.kind} {picks.spell(self.units) or 'none'}"

    def apply(self, game: Game) -> None:
        question = asked(game, OverBattle)  # type: ignore[type-abstract]
        mission = game.state.missions[0]
        handles = question.select(game, self.units)
        self.units = picks.named(handles)
        game.answered()
        if not handles:
            return
        covering = self.kind == "cover"
        duties.scramble(
            game, mission, question.side, [] if covering else handles, handles if covering else []
        )
        rule = "9.5.1.1" if covering else "9.5.2"
        game.report(
            "mission.cover" if covering else "mission.support",
            rule,
            question.side,
            units=handles,
            at=mission.hex,
        )


class Cover(Support):
    kind = "cover"


def _support(phrase: Phrase) -> Order:
    return Support(picks.read(phrase))


def _cover(phrase: Phrase) -> Order:
    return Cover(picks.read(phrase))


SUPPORT_WITH = Verb(
    ("support",), "support AIRCRAFT", "Fly ground attack, or `none`, when asked", _support
)
COVER_WITH = Verb(("cover",), "cover AIRCRAFT", "Fly top cover, or `none`, when asked", _cover)
