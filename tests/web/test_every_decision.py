"""Whatever random play is asked, and whatever it orders, can be done by touch."""

from collections import Counter
from contextlib import suppress
from itertools import islice

import pytest

from fulda.engine import registry
from fulda.engine.core import forms
from fulda.engine.core.errors import Illegal, Refusal
from fulda.engine.core.orders import parse_line
from fulda.engine.core.text import fold
from fulda.play.refusals import Declined
from tests.engine.wandering import SCENARIOS, carry_out, reopened, wander
from tests.web.fingers import Fingers


def leaves(fingers, offers, picks=()):
    """The orders that the offers lead to, each at the end of its picks."""
    for offer in offers["offers"]:
        if offer["order"]:
            yield offer["order"]
        elif len(picks) < 4:
            deeper = [*picks, offer["pick"]]
            yield from leaves(fingers, fingers.look("offers", picks=deeper), deeper)


def taken(fingers, order):
    with suppress(Declined, Refusal):
        return fingers.act("order", text=order, now=True)[0]["outcome"] == "ran"
    return False


def by_first_options(fingers, name, anywhere):
    """Each slot that must be filled takes its first option."""
    values = {}
    while lacking := (form := fingers.look("form", id=name, values=values))["next"]:
        options = next(slot for slot in form["slots"] if slot["name"] == lacking)["options"]
        if options == []:
            break
        values[lacking] = [options[0]["value"] if options else anywhere]
    return form


def as_written(fingers, form, order):
    """Fill the form with the words of an order, so far as its slots offer them."""
    words, values, lead = order.split()[1:], {}, ""
    leads = {slot.lead.split()[-1] for slot in form.slots if slot.lead}
    cells = fingers.party.match.scenario.board.cells
    for slot in form.slots:
        slots = fingers.look("form", id=form.label, values=values)["slots"]
        if not (shown := next((each for each in slots if each["name"] == slot.label), None)):
            continue
        known = cells if shown["options"] is None else [o["value"] for o in shown["options"]]
        lead = slot.lead.split()[-1] if slot.lead else ""
        if lead and lead not in words and slot.optional:
            continue
        at, found = words.index(lead) + 1 if lead in words else 0, []
        while at < len(words) and (slot.many or not found):
            said = (" ".join(words[at : at + n]) for n in (3, 2, 1))
            if value := next((each for each in said if each in known), None):
                found.append(value)
                words[at : at + len(value.split())] = [value] if value in leads else []
            elif slot.kind != "words" and (found or words[at] in leads):
                break
            else:
                at += 1
        values[slot.label] = found
    return fingers.look("form", id=form.label, values=values)


def outcome(scenario, before, side, line):
    game = reopened(scenario, before)
    carry_out(game, side, [line])
    return game.state.dump()


class Survey:
    def __init__(self, party, name):
        self.party, self.scenario = party, registry.built_in(name)
        self.asked, self.answered = Counter(), set()
        self.given, self.built, self.offered, self.missed = Counter(), set(), set(), {}

    def question(self, game, given):
        name, fingers = game.question.name, Fingers.at(self.party, game)
        if name in self.answered or self.asked[name] > 5:
            return
        state = fingers.look("state")
        offers = state["question"]["offers"]
        listed = [o for o in offers["offers"] if o["pick"] in game.board.cells and not o["hexes"]]
        assert not listed, "A hex is chosen on the map"
        anywhere = offers["focus"] or next(iter(game.board.cells))
        now = (each["id"] for each in state["forms"] if each["now"])
        filled = (by_first_options(fingers, each, anywhere)["order"] for each in now)
        answers = (
            order
            for orders in (islice(leaves(fingers, offers), 20), filled)
            for order in orders
            if order and game.question.accepts(game, parse_line(game, given.side, order))
        )
        if any(taken(fingers, order) for order in answers):
            self.answered.add(name)
        elif given.line == "done":
            assert fingers.act("done", anyway=True)[0]["outcome"] == "ran"
            return
        self.asked[name] += 1

    def order(self, game, given):
        """The form must come to an order that leaves the same game."""
        run = carry_out(reopened(self.scenario, given.before), given.side, [given.line])
        verbs, plain = game.title.verbs, run.results[0].understood
        if len(plain) != 1 or (verb := verbs[fold(plain[0].split()[0])].words[0]) == "done":
            return
        if verb in self.built or self.given[verb] > 8:
            return
        self.given[verb] += 1
        fingers, wanted = (
            Fingers.at(self.party, game),
            outcome(self.scenario, given.before, given.side, plain[0]),
        )
        if plain[0] in (offer["order"] for offer in fingers.look("offers")["offers"]):
            self.offered.add(verb)
        for form in (each for each in game.title.touches.forms_in(game) if each.verb == verb):
            filled = as_written(fingers, form, plain[0])
            self.missed[verb] = plain[0], filled["order"], filled["why"]
            order = "" if filled["why"] else filled["order"]
            if order and outcome(self.scenario, given.before, given.side, order) == wanted:
                self.built.add(verb)
                return

    async def play(self, name, seed, length):
        await self.party.start(scenario=name)
        for given in islice(wander(name, seed, "live"), length):
            game = reopened(self.scenario, given.before)
            self.question(game, given)
            self.order(game, given)
        assert self.answered and self.built
        assert not set(self.asked) - self.answered
        unreached = set(self.given) - self.built - self.offered
        assert not {verb: self.missed[verb] for verb in unreached}


@pytest.mark.parametrize(
    "name", ["fulda-gap", "pincher", "sandown", "tww-balkan", "doomsday-berlin"]
)
async def test_the_first_decisions(party, name):
    await Survey(party, name).play(name, 1, 40)


@pytest.mark.long
@pytest.mark.parametrize("name", SCENARIOS)
async def test_every_decision_in_every_scenario(party, name):
    await Survey(party, name).play(name, 2, 400)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(
            name,
            marks=[]
            if name in ("brezhnev", "sandown", "tww-gulf", "doomsday-fulda")
            else pytest.mark.long,
        )
        for name in SCENARIOS
    ],
)
def test_every_verb_has_a_form_that_its_parser_reads(name):
    """With every slot filled. It may be illegal there and then, but is never misread."""
    scenario = registry.built_in(name)
    game = scenario.title.new_game(scenario, "secret")
    found = game.title.touches.forms_in(game)
    assert {form.verb for form in found} == {v.words[0] for v in game.title.orders_in(scenario)}
    assert len({form.label for form in found}) == len(found)
    assert all(form in game.title.touches.forms for form in found)
    misread = []
    for form in found:
        assert len({slot.label for slot in form.slots}) == len(form.slots)
        chosen = {}
        for slot in form.slots:
            options = list(slot.among(game, "east", chosen)) if slot.among else game.board.cells
            chosen[slot.label] = list(options)[-1:]
        if all(chosen[slot.label] or slot.optional for slot in form.slots):
            try:
                with suppress(Illegal):
                    parse_line(game, "east", form.spelt(chosen))
            except Refusal as refusal:
                misread.append((form.spelt(chosen), str(refusal)))
    assert not misread


def test_a_title_with_no_forms_gets_them_from_its_usage():
    verb = registry.TITLES["brezhnev"].verbs["hold"]
    chosen = {"Units": ["A", "B"], "Hex": ["1"], "Hex 2": ["2"]}
    assert forms.of_usage(verb).spelt(chosen) == "hold A B line 1 to 2"
