"""Naming air units by handle, type or job, and finding the ones that will fly."""

import difflib
from collections.abc import Callable, Collection, Sequence
from functools import partial

from fulda.engine.core.errors import Illegal, Malformed, quoted, refuse
from fulda.engine.core.sides import Side
from fulda.engine.core.text import fold, listed

from ...game import Game, Phrase
from ...state import Mission, Pick
from . import duties

Objector = Callable[[str], Illegal | None]

_LONGEST_NAME = 4
_JOBS = {"fighter": "fighters", "bomber": "bombers", "aircraft": "", "any": "", "best": ""}
_FILLERS = ("and", "the", "a", "an", "by", "with", "of")
_NUMBERS = {"all": 0, "every": 0, "one": 1, "two": 2, "three": 3, "four": 4}


def _names(game: Game, side: Side) -> dict[str, str]:
    own = [plane for handle, plane in game.aircraft.items() if game.side_of(handle) == side]
    kinds = _JOBS | {fold(plane.aircraft): plane.aircraft for plane in own}
    plurals = {f"{key}s": name for key, name in kinds.items()}
    return plurals | kinds | {fold(plane.handle): plane.handle for plane in own}


def read(phrase: Phrase | None) -> list[Pick]:
    """`2 MiG-29 and 33IAP`, or `all fighters`. `none` names nothing."""
    if not phrase or phrase.flag("none", "nothing"):
        return []
    names, keys = _names(phrase.game, phrase.side), [fold(word) for word in phrase.words]
    picks: list[Pick] = []
    count: int | None = None
    at = 0
    while at < len(keys):
        ends = range(min(at + _LONGEST_NAME, len(keys)), at, -1)
        end = next((end for end in ends if "".join(keys[at:end]) in names), None)
        if end:
            picks.append(
                Pick(name=names["".join(keys[at:end])], count=1 if count is None else count)
            )
            count = None
        elif keys[at] in _NUMBERS:
            count = _NUMBERS[keys[at]]
        elif keys[at].isdecimal() and len(keys[at]) < 3 and int(keys[at]):
            count = int(keys[at])
        elif keys[at] not in _FILLERS:
            raise _unknown(phrase.words[at : at + 2], names)
        at = end or at + 1
    return picks if count is None and picks else [*picks, Pick(count=1 if count is None else count)]


def _unknown(words: Sequence[str], names: dict[str, str]) -> Malformed:
    near = difflib.get_close_matches(fold("".join(words)), names, n=3, cutoff=0.6)
    options = [f"`{name}`" for name in dict.fromkeys(names[key] for key in near) if name]
    hint = (
        f"Did you mean {listed(options, 'or')}?"
        if options
        else "`chart pact` and `chart nato` list them."
    )
    return Malformed(f"You have no air unit or type called {quoted(' '.join(words))}", hint=hint)


def read_theatre(phrase: Phrase | None) -> str:
    """A theatre by its name, or by a place in it. Empty if there are no words."""
    if phrase:
        phrase.flag("theatre", "theater")
        phrase.flag("the")
    if not phrase or not phrase.words:
        return ""
    scenario, key = phrase.game.scenario, fold("".join(phrase.words))
    # An exact key first, so that `western` is not taken for the start of `western-asia`.
    for theatre in sorted(scenario.theatres.values(), key=lambda each: fold(each.key) != key):
        if len(key) > 3 and any(fold(name).startswith(key) for name in (theatre.key, theatre.name)):
            return theatre.key
    try:
        return scenario.theatre[phrase.spot()[0]]
    except Malformed:
        choices = listed([f"`{each}`" for each in scenario.theatres], "or")
        reason = f"No theatre or place is called {quoted(' '.join(phrase.words))}"
        raise Malformed(reason, hint=f"Choose {choices}.") from None


def matching(game: Game, side: Side, pick: Pick) -> list[str]:
    if pick.name in game.aircraft:
        return [pick.name] if game.side_of(pick.name) == side else []
    return [
        handle
        for handle, plane in game.aircraft.items()
        if game.side_of(handle) == side
        and pick.name in ("", handle, plane.aircraft, "fighters" if plane.fighter else "bombers")
    ]


def named(handles: Sequence[str]) -> list[Pick]:
    return [Pick(name=handle) for handle in handles]


def choose(
    game: Game,
    side: Side,
    picks: Sequence[Pick],
    objector: Objector,
    worth: Callable[[str], tuple[int, int]],
    taken: Collection[str] = (),
) -> list[str]:
    """The best units that fit each pick, or why too few can fly. A team shares its aircraft."""

    def objection(handle: str) -> Illegal | None:
        if handle in taken or handle in found:
            return Illegal(f"{handle} already has a mission", "9.4")
        return objector(handle)

    found: list[str] = []
    # Handles go first, so that a type never takes a unit that is also asked for by name.
    for pick in sorted(picks, key=lambda each: each.name not in game.aircraft):
        fitting = matching(game, side, pick)
        able = sorted((h for h in fitting if not objection(h)), key=worth, reverse=True)
        if len(able) < max(pick.count, 1):
            ready = sorted(
                fitting, key=lambda h: game.units[h].box not in ("available", "superiority")
            )
            reason = next(filter(None, map(objection, ready)), Illegal("There are no more", "9.5"))
            if pick.name in game.aircraft:
                raise reason
            lead = f"Only {len(able)} of" if able else "None of"
            raise Illegal(
                f"{lead} your {pick.name or 'aircraft'} can: {reason.reason}", reason.rule
            )
        found += able[: pick.count or None]
    return found


def _as_raider(game: Game, mission: Mission, handle: str) -> tuple[int, int]:
    return duties.punch(game, handle, mission), -game.aircraft[handle].superiority


def _as_fighter(game: Game, mission: Mission, handle: str) -> tuple[int, int]:
    return duties.rating(game, handle, "superiority", mission.theatre), 0


def raiders(
    game: Game, side: Side, picks: Sequence[Pick], mission: Mission, taken: Collection[str] = ()
) -> list[str]:
    objector = partial(duties.cannot_raid, game, mission=mission)
    return choose(game, side, picks, objector, partial(_as_raider, game, mission), taken)


def fighters(
    game: Game, side: Side, picks: Sequence[Pick], mission: Mission, taken: Collection[str] = ()
) -> list[str]:
    objector = partial(duties.cannot_fight, game, mission=mission)
    return choose(game, side, picks, objector, partial(_as_fighter, game, mission), taken)


def flight(
    game: Game, side: Side, picks: Sequence[Pick], mission: Mission, taken: Collection[str] = ()
) -> list[str]:
    """Fighters for one air superiority mission. `all` means as many as it may have."""
    found = fighters(game, side, picks, mission, taken)
    if not all(pick.count for pick in picks):
        found = found[: duties.fighter_limit(game, side, mission.theatre)]
    refuse(duties.too_many(game, side, mission, len(found)))
    return found


def ready_raiders(
    game: Game, side: Side, mission: Mission, taken: Collection[str] = ()
) -> list[str]:
    """All that could fly, best first."""
    free = (handle for handle in game.in_box(side, "available") if handle not in taken)
    able = (handle for handle in free if not duties.cannot_raid(game, handle, mission))
    return sorted(able, key=partial(_as_raider, game, mission), reverse=True)


def ready_fighters(
    game: Game, side: Side, mission: Mission, taken: Collection[str] = ()
) -> list[str]:
    free = (handle for handle in game.in_box(side, "superiority") if handle not in taken)
    able = (handle for handle in free if not duties.cannot_fight(game, handle, mission))
    return sorted(able, key=partial(_as_fighter, game, mission), reverse=True)


def spell(picks: Sequence[Pick]) -> str:
    return " ".join(map(str, picks))
