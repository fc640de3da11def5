"""A player who has only the board's routes, at positions planted in a game that is never stored."""

import json
from functools import cached_property

from pydantic_core import to_json

from fulda.engine.core import budget
from fulda.play.games.record import Draft
from fulda.play.visit import Visit
from fulda.web.api.table import ACTS, LOOKS, TRIALS


class Fingers:
    def __init__(self, party, person, arrange):
        """`arrange` puts a match at the position."""
        self.party, self.person, self.arrange = party, person, arrange

    @classmethod
    def at(cls, party, game):
        """Of the side to move."""
        dumped, state = game.state.dump(), game.state

        def arrange(match):
            record = match.record
            record.state, record.waiting = dumped, game.waiting
            record.sitting, record.turn = state.sittings, state.turn

        return cls(party, party.match.record.people(game.waiting)[0], arrange)

    def drafting(self, side, text):
        def arrange(match):
            self.arrange(match)
            match.keep_draft(side, match.record.seats[side][0], Draft(text=text))

        return Fingers(self.party, self.person, arrange)

    def visit(self):
        self.arrange(match := self.party.match)
        visit = Visit(match.tx, self.party.table.dispatcher.gate.services, self.person)
        visit.match = match
        return visit

    @cached_property
    def looking(self):
        return self.visit()

    def look(self, route, **body):
        model, work = LOOKS[route]
        with budget.allowing(budget.COMMAND):
            return json.loads(to_json(work(self.looking, model.model_validate(body))))

    def act(self, route, **body):
        """Gives the answer, and the match as the act left it."""
        model, work = ACTS[route]
        sent, visit = model.model_validate({"id": "1", "stamp": "a.b"} | body), self.visit()
        if sent.sandbox and route in TRIALS:
            return json.loads(to_json(TRIALS[route](visit, sent.sandbox, sent)[0])), visit.match
        return json.loads(to_json(work(visit, sent))), visit.match
