"""Playing an Activation Phase, as far as the first dice that the rest would hang on."""

from fulda.engine.core.board import Hex
from fulda.engine.core.text import those
from fulda.engine.core.title import Advice
from fulda.engine.staff.draft import Draft

from ..rules.combat.advance import Exploitation
from ..rules.command import readiness
from ..rules.command.activation import CombatSegment, Manoeuvre
from ..rules.command.headquarters import HqSegment
from ..rules.command.phase import Command
from ..rules.logistics import detachments, supply
from ..rules.movement import legs, zones
from ..rules.movement.segments import Segment
from ..scenario import FAR, MP
from . import headquarters, landings, selecting
from .assaults import Assault, Assaults
from .headquarters import Siting
from .posting import March, Posting
from .selecting import Selecting
from .situation import Situation

_A_LUNGE = 14
"""The furthest that a unit can go by autobahn and still declare."""
_CLOSE = 4
_MIDDLING_DIE = 5
"""Plan as if the likelier half of all rolls came off."""


class Activations:
    def __init__(self, situation: Situation) -> None:
        self.game, self.side = situation.game, situation.side
        self._read(situation)
        self.draft = Draft(self.game, self.side)
        self._tried: set[str] = set()
        self._at_dice = False

    def _read(self, situation: Situation) -> None:
        self.situation, self.posting = situation, Posting(situation)
        self.selecting, self._unclaimed = Selecting(self.posting), set(self.game.state.objectives)

    def _take_stock(self) -> None:
        """Once an objective is claimed, those who were making for it need another."""
        old = self.situation
        if old.approach.storm and self._unclaimed != set(self.game.state.objectives):
            ordered = [old.ordered] if old.ordered else []
            self._read(Situation(self.game, self.side, ordered, old.approach))

    def plan(self) -> Advice:
        game, draft = self.game, self.draft
        game.rehearse(_MIDDLING_DIE)
        while not self._at_dice and (question := game.question) and question.side == self.side:
            if isinstance(question, Command):
                if not self._activate(question):
                    draft.write("done")
                    break
            elif isinstance(question, CombatSegment):
                draft.write("resolve")
                self._at_dice = True
            elif isinstance(question, Segment):
                self._segment(question)
                # An exploitation that ends by itself runs on into the next declared combat.
                self._at_dice |= any(event.battle for event in game.events)
                still_open = not self._at_dice and game.question is question
                if still_open and not self._close(question):
                    break
            else:
                break
        more = "Ask again once the dice have fallen." if self._at_dice else ""
        return draft.advice("stand fast", more)._replace(ends_at_dice=self._at_dice)

    def _close(self, segment: Segment) -> bool:
        """Whether the sheet can go on. Mostly the next line ends a segment by itself."""
        game = self.game
        last = isinstance(segment, Exploitation) or not segment.minor(game)
        if last or not self.draft.lines:
            self.draft.write("next")
        return not last and self.draft.rehearse("next")

    def _segment(self, segment: Segment) -> None:
        if isinstance(segment, HqSegment):
            self._headquarters()
            return
        game = self.game
        if isinstance(segment, Manoeuvre):
            for handle, task in self.posting.tasks.items():
                # One that has overrun a garrison goes in before any dice can stop it.
                begun = game.state.legs[-1].used.get(handle) and not legs.halted(game, handle)
                if task.dash and begun and game.question is segment:
                    self._march(segment, handle)
            self._attacks(segment)
        units = [h for h in segment.able(game) if not game.counters[h].is_hq]
        # A Cadre goes first, since its units must end within its range.
        for handle in sorted(units, key=lambda h: game.counters[h].kind != "cadre"):
            if not self._at_dice and game.question is segment and not legs.halted(game, handle):
                self._march(segment, handle)

    def _activate(self, question: Command) -> bool:
        game, draft = self.game, self.draft
        if self._fly(landings.airlift(self.situation)):
            return True
        self.selecting.moved()
        ready = readiness.ready_hqs(game, self.side)
        hqs = [hq for hq in ready if game.commands(hq) and hq not in self._tried]
        if choice := self.selecting.best(hqs):
            only = any(readiness.following(game, handle) for handle in choice.units)
            if not draft.give(
                f"activate {choice.hq} with {' '.join(choice.units)}{' only' if only else ''}"
            ):
                self._tried.add(choice.hq)
            return True
        for handle in question.stragglers(game):
            if self.selecting.gain(handle) > 0 and draft.give(f"activate {handle}", "cut off"):
                return True
        for hq in hqs:
            self._tried.add(hq)
            gain, _ = Siting(self.situation, hq).move()
            worthwhile = gain > headquarters.WORTH_MOVING + self.selecting.price(hq)
            if worthwhile and self.situation.turns_left and draft.give(f"activate {hq} only"):
                return True
        return self._fly(landings.airlift(self.situation, last=True))

    def _fly(self, landing: detachments.Land | None) -> bool:
        if landing:
            where = self.game.board.nearest(landing.at)
            self.draft.write(str(landing), f"{where} is empty")
            self.draft.aim("fly troops into", where)
            self._at_dice = True
        return bool(landing)

    def _attacks(self, segment: Manoeuvre) -> None:
        game, refused = self.game, set[Hex]()
        while game.question is segment and not self._at_dice:
            leg, units = game.state.legs[-1], segment.able(game)
            enemy = game.stacks[self.situation.enemy]
            if all(game.board.gap(game.at(h), enemy, FAR) > _A_LUNGE for h in units):
                return
            able = {h: selecting.survey(self.posting, h, leg, units) for h in units}
            assaults = Assaults(self.posting, able)
            plans = (a for a in assaults.plans(able, len(able)) if a.target not in refused)
            if not (assault := next((a for a in map(assaults.exact, plans) if a.value > 0), None)):
                return
            refused.add(assault.target)
            self._attack(assault)

    def _attack(self, assault: Assault) -> None:
        game, draft, target = self.game, self.draft, assault.target
        (declarer, stand), *others = assault.stands.items()
        joining = []
        for handle, at in others:
            if at != game.at(handle):
                self._move("move", handle, at, "in support")
            if game.at(handle) in game.scenario.country[target]:
                joining.append(handle)
        mode = "by road" if assault.column else "cross country"
        if stand != game.at(declarer) and not draft.give(f"move {declarer} to {stand} {mode}"):
            return
        where = game.board.nearest(target)
        if assault.overrun:
            given = draft.give(
                " ".join(["overrun", target, "with", declarer, *those({mode: assault.column})]),
                where,
            )
        else:
            words = ["attack", target, "with", declarer, *joining, assault.kind]
            words += those({"by road": assault.column, "stay": not self.situation.presses})
            words += those({"no air": self._keeps_aircraft(target)})
            given = draft.give(" ".join(words), f"{where}: wins {assault.wins:.0%}")
        if given:
            draft.aim("attack at", where)
            self._at_dice = assault.overrun or assault.kind == "meeting"

    def _keeps_aircraft(self, target: Hex) -> bool:
        """While an objective that is held may yet be attacked in this phase."""
        game, situation = self.game, self.situation
        if not (situation.approach.husband and situation.presses) or situation.stake(target):
            return False
        fresh = [game.at(h) for h in game.troops(self.side) if not game.units[h].spent]
        held = (at for at in game.state.objectives if at in game.stacks[situation.enemy])
        return any(game.board.gap(at, fresh, FAR) <= _CLOSE for at in held)

    def _move(self, verb: str, handle: str, to: Hex, why: str) -> bool:
        """By the way that leaves it most to Deploy with."""
        game, leg = self.game, self.game.state.legs[-1]
        route = self.posting.routes(handle, leg).get(to)
        if not route:
            return False
        terrain = legs.best_cover(game, to, legs.left(leg, handle) - route.cost)
        last = (
            leg.kind != "initial" or zones.felt(game, self.side, to, handle) or why == "in support"
        )
        by_road = route.mode == "column" and not game.units[handle].mode
        clauses = {"by road": by_road, f"deploy {terrain}": last and terrain != "clear"}
        words = [verb, handle, "to", to, *those(clauses)]
        return self.draft.give(" ".join(words), why)

    def _march(self, segment: Segment, handle: str) -> None:
        game, draft, posting = self.game, self.draft, self.posting
        leg, unit = game.state.legs[-1], game.units[handle]
        moving = [h for h in segment.able(game) if not leg.used.get(h)]
        march: March = posting.march(handle, leg, posting.routes(handle, leg), moving)
        refit = selecting.refit_worth(posting, handle) if isinstance(segment, Manoeuvre) else 0
        if refit > march.value and draft.give(f"refit {handle} primary"):
            draft.aim("refit", handle)
        elif march.to != game.at(handle):
            task = posting.tasks.get(handle)
            verb = "advance on" if self.situation.presses or self.situation.ordered else "cover"
            where = game.board.nearest(task.goal if task else march.to)
            if isinstance(segment, Manoeuvre) and self._can_spare_a_regiment(handle):
                draft.give(f"detach {handle}", "three size points for one")
            if self._move(segment.verb, handle, march.to, f"{verb} {where}"):
                draft.aim(verb, where)
                self._take_stock()
        elif leg.kind == "initial" and march.terrain not in ("clear", unit.terrain):
            affordable = game.charts.terrain[march.terrain].deploy * MP <= legs.left(leg, handle)
            if affordable and draft.give(f"deploy {handle} {march.terrain}"):
                draft.aim("hold", game.board.nearest(march.to))

    def _can_spare_a_regiment(self, handle: str) -> bool:
        """14.1: a whole division that is marching off leaves one behind, if it is safe there."""
        game, situation, at = self.game, self.situation, self.game.at(handle)
        return (
            situation.presses
            and situation.turns_left > 1
            and not game.units[handle].size_losses
            and not detachments.cannot_detach(game, handle)
            and game.stacks[self.side][at] == [handle]
            and situation.gap(at) > 2
            and not self.posting.contact.risk(handle, at)
        )

    def _headquarters(self) -> None:
        """7.10: refresh while it has work that no Fresh HQ will do, and move when it has none."""
        game, draft, hq = self.game, self.draft, self.game.activation.hq
        if not game.commands(hq) or supply.grounded(game, hq):
            return
        if hq not in self._tried and not supply.cannot_refresh(game, hq):
            ready = filter(game.commands, readiness.ready_hqs(game, self.side))
            groups = [other for other in ready if game.counters[other].kind == "army-group"]
            spared = {h for group in groups for h in readiness.candidates(game, group)}
            self.selecting.moved()
            if self.selecting.has_work(hq, spared, self.selecting.price(hq) + 0.5):
                draft.give("refresh", "it has more to do")
                return
        gain, to = Siting(self.situation, hq).move() if self.situation.turns_left else (0, "")
        if gain > headquarters.WORTH_MOVING:
            draft.give(f"move {hq} to {to}", "keep its units in command")
