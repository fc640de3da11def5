"""Orders given in a side's one strategic sitting, and sealed until their phase comes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from fulda.engine.core.errors import Illegal, Refusal
from fulda.engine.core.orders import parse_line
from fulda.engine.core.sides import Side
from fulda.engine.core.standing import Ruling
from fulda.engine.core.steps import Offer, Offers, Prompt

from ..game import Game, Order, Step
from .questions import Interruption

MOST_FILED = 60


class Fileable(Order, ABC):
    side: Side

    def public(self) -> str:
        """Its event tells of it, if and when it is carried out."""
        return ""

    @abstractmethod
    def illegal(self, game: Game) -> Illegal | None: ...

    @abstractmethod
    def carry_out(self, game: Game) -> None: ...

    def apply(self, game: Game) -> None:
        if why := self.illegal(game):
            raise why
        if isinstance(game.question, Spending):
            game.question.begun = True
            self.carry_out(game)
        elif len(filed := game.state.filed.get(self.side, [])) < MOST_FILED:
            game.state.filed[self.side] = [*filed, str(self)]
        else:
            raise Illegal(f"At most {MOST_FILED} orders can be filed for one turn")


class Unseal(Step):
    """Carries out the filed orders of one verb, passing over any that has become illegal."""

    name = "doomsday-unseal"
    side: Side
    verb: str

    def run(self, game: Game) -> None:
        filed = game.state.filed.get(self.side, [])
        if not (line := next((each for each in filed if each.startswith(self.verb)), None)):
            return
        filed.remove(line)
        game.push(self.model_copy())
        commanded, game.commanded = game.commanded, None  # Whoever's order has led to this phase.
        try:
            order = parse_line(game, self.side, line)
            assert isinstance(order, Fileable)
            why: Refusal | None = order.illegal(game)
        except Refusal as refusal:
            why = refusal
        game.commanded = commanded
        if why:
            game.report("lapsed", why.rule, self.side, order=line, reason=why.reason, secret=True)
        elif isinstance(order, Fileable):
            order.carry_out(game)


class Spending(Interruption):
    """The phase itself, where a side that asks for it gives such orders one by one."""

    begun: bool = False
    """An order has been given here, so the standing order adds nothing."""

    @abstractmethod
    def orders(self, game: Game) -> Sequence[Fileable]:
        """Some that are legal now."""

    @abstractmethod
    def by_standing_order(self, game: Game) -> Sequence[Fileable]: ...

    @abstractmethod
    def asks(self, game: Game) -> str: ...

    def forced(self, game: Game) -> list[str] | None:
        return None if self.begun or self.orders(game) else []

    def default(self, game: Game, standing: Ruling) -> list[str]:
        return [] if self.begun else [str(order) for order in self.by_standing_order(game)]

    def prompt(self, game: Game) -> Prompt:
        return Prompt(
            self.asks(game), str(next(iter(self.orders(game)), "done")), game.front(self.side)
        )

    def offers(self, game: Game, picks: Sequence[str]) -> Offers:
        offers = [Offer(str(order), str(order)) for order in self.orders(game)]
        return Offers(self.asks(game), offers, game.front(self.side))
