"""The words for a side's choices in a combat, as `attack` and `commit` share them."""

from fulda.engine.core.text import fold

from ...game import Phrase
from ...state import Wishes
from .mustering import ANY, NO

_KITS = {"tank": "tank", "tanks": "tank", "apc": "apc", "apcs": "apc"}
_KITS |= {"primary": "primary", "secondary": "secondary"}


def _switch(phrase: Phrase, *words: str) -> bool | None:
    if phrase.flag(*(f"no {word}" for word in words)):
        return False
    return phrase.flag(*words) or None


def _free(phrase: Phrase, word: str) -> int | None:
    """Where the word stands, unless inside a name such as `79th Guards Tank Division`."""
    keys, names = [fold(each) for each in phrase.words], phrase.game.scenario.names
    found = (i for i, key in enumerate(keys) if key == word and not names.inside_name(keys, i))
    return next(found, None)


def _count(phrase: Phrase, word: str, bare: int) -> int | None:
    if phrase.flag(f"no {word}"):
        return 0
    if (at := _free(phrase, word)) is None:
        return None
    del phrase.words[at]
    numbered = at < len(phrase.words) and phrase.words[at] in tuple("01234")
    return int(phrase.words.pop(at)) if numbered else bare


def read(phrase: Phrase) -> Wishes:
    """Take the choices out of the phrase."""
    wishes = Wishes()
    if phrase.flag("no support"):
        wishes = Wishes(equipment=NO, artillery=NO, air=0, helicopters=False, engineers=False)
    if phrase.flag("no equipment"):
        wishes.equipment = NO
    for word, kit in _KITS.items():
        if (at := _free(phrase, word)) is not None:
            del phrase.words[at]
            wishes.equipment = kit
    if phrase.flag("no artillery"):
        wishes.artillery = NO
    elif (at := _free(phrase, "artillery")) is not None:
        del phrase.words[at]
        hqs = {fold(hq): hq for hq in phrase.game.scenario.hqs[phrase.side]}
        named = hqs.get(fold("".join(phrase.words[at : at + 1])))
        wishes.artillery = named or ANY
        if named:
            del phrase.words[at]
    for name, value in {
        "air": _count(phrase, "air", 1),
        "press": _count(phrase, "press", 4),
        "helicopters": _switch(phrase, "helicopters"),
        "engineers": _switch(phrase, "engineers"),
    }.items():
        if value is not None:
            setattr(wishes, name, value)
    wishes.only, wishes.stay = phrase.flag("only", "alone"), phrase.flag("stay")
    return wishes


def spell(wishes: Wishes) -> list[str]:
    def switch(word: str, value: bool | None) -> str:
        return "" if value is None else word if value else f"no {word}"

    guns = {None: "", NO: "no artillery", ANY: "artillery"}
    words = [
        "only" if wishes.only else "",
        "no equipment" if wishes.equipment == NO else wishes.equipment or "",
        guns.get(wishes.artillery, f"artillery {wishes.artillery}"),
        "" if wishes.air is None else f"air {wishes.air}",
        switch("helicopters", wishes.helicopters),
        switch("engineers", wishes.engineers),
        "" if wishes.press is None else f"press {wishes.press}",
        "stay" if wishes.stay else "",
        f"toward {wishes.toward[0]}" if wishes.toward else "",
    ]
    return [word for word in words if word]
