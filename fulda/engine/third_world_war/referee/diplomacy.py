"""The influence track, a side's hand and the cards that have gone, as charts."""

from fulda.engine.core.sides import SIDES, Side
from fulda.engine.core.text import listed
from fulda.engine.core.view import Table

from ..game import Game
from ..rules.diplomacy import deck
from ..setup.cards import ADJECTIVES, CAPITALS, LAST_BOX

_PLAYABLE, _SEALED, _THROWN = "Can be played", "Sealed, to play", "Sealed, to discard"
_ESTIMATES = "reconstructed: the rulebook prints neither the cards nor the track."


def influence(game: Game) -> Table:
    """20.4.1: the track (20.4.1.2), with a box at each end for the committed (20.4.1.3)."""
    state, rows = game.state.diplomacy, []
    boxes = range(-LAST_BOX - 1, LAST_BOX + 2)
    for code, marker in deck.charts(game).markers.items():
        if side := state.committed.get(code):
            at, mark = boxes[-1 if side == "west" else 0], f"committed to {CAPITALS[side]}"
        else:
            at = deck.box(game, code)
            mark = "" if marker.start is None else deck.charts(game).leaning(at)
        rows.append([marker.name, *(mark if each == at else "" for each in boxes)])
    return Table(
        title="Influence",
        columns=[
            "Marker",
            ADJECTIVES["east"],
            *(str(abs(n)) for n in boxes[1:-1]),
            ADJECTIVES["west"],
        ],
        rows=rows,
        note="A marker that leaves the track is committed for good. Only a card commits the "
        f"Kurds. The starting boxes are {_ESTIMATES}",
        layout="opposed-tracks",
    )


def _hand(game: Game, side: Side) -> Table:
    state, rows = game.state.diplomacy, []
    sealed = state.sealed.get(side)
    for card in deck.hand(game, side):
        status = unmet.reason if (unmet := deck.cannot_play(game, card)) else _PLAYABLE
        if sealed and sealed.card == card.number:
            status = _SEALED if sealed.played else _THROWN
        rows.append([str(card.number), card.name, status, card.text, deck.pull(game, card)])
    aside = deck.charts(game).decks[side].get(state.aside.get(side, 0))
    return Table(
        title=f"Your hand: {game.side_name(side)}" + (", no card left" if not rows else ""),
        columns=["Card", "Name", "Now", "Effect", "Influence"],
        rows=rows,
        note=(f"{aside} is out of your deck. " if aside else "") + f"The shifts are {_ESTIMATES}",
        tones={_PLAYABLE: "good", _SEALED: "fair", _THROWN: "fair"},
        layout="cards",
    )


def _cards(game: Game) -> Table:
    state, decks = game.state.diplomacy, deck.charts(game).decks

    def cells(side: Side, number: int) -> list[str]:
        card = decks[side].get(number)
        if not card or (card.effect == "blank" and deck.UNCERTAINTY not in game.state.options):
            return ["", ""]
        fates = {
            "played": number in state.played.get(side, ()),
            "discarded": number in state.discarded.get(side, ()),
            "overtaken": number == state.spoiled.get(side),
            "set aside": number == state.aside.get(side) and not deck.hand_size(game, side),
        }
        return [card.name, next((fate for fate, met in fates.items() if met), "")]

    numbers = sorted({*decks["east"], *decks["west"]})
    rows = [[str(n), *cells("east", n), *cells("west", n)] for n in numbers]
    return Table(
        title="Diplomacy cards",
        columns=["Card", ADJECTIVES["east"], "Gone", ADJECTIVES["west"], "Gone"],
        rows=[row for row in rows if any(row[1:])],
        tones={"played": "good", "discarded": "bad", "overtaken": "fair", "set aside": "fair"},
    )


def live(game: Game, viewer: Side | None) -> dict[str, Table]:
    if not game.scenario.diplomacy:
        return {}
    hand = {"hand": _hand(game, viewer)} if viewer else {}
    return {"influence": influence(game), **hand, "cards": _cards(game)}


def holdings(game: Game) -> list[str]:
    if not game.scenario.diplomacy:
        return []
    state, markers, notes = game.state.diplomacy, deck.charts(game).markers, []
    for side in SIDES:
        names = [markers[code].name for code, to in state.committed.items() if to == side]
        if names:
            notes.append(f"Committed to {CAPITALS[side]}: {listed(names, limit=12)}.")
    if state.conflict:
        notes.append("US and Soviet forces are in conflict.")
    return notes
