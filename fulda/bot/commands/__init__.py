"""The chat commands, written once. Importing a module enters its commands in the table."""

from importlib import import_module

_IN_ORDER_OF_HELP = """
    seats.lobby turn.playing turn.drafting turn.advice turn.maps turn.board turn.charts
    turn.looking turn.objectives turn.standing turn.watching reference personal seats.agreements
    seats.teams seats.disputes seats.moderation check packs tournaments.entering
    tournaments.founding tournaments.organising tournaments.ratings
"""
for _module in _IN_ORDER_OF_HELP.split():
    import_module(f".{_module}", __name__)
