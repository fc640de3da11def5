"""Supply lines, as most hex wargames trace them."""

from .areas import Area, Links


def lines(links: Links, sources: Area, ground: Area, zones: Area, friends: Area) -> Area:
    """The hexes that a line from the sources can pass through.

    It keeps to `ground`, and enters enemy `zones` only where `friends` stand. It is first traced
    as if no friend helped. That holds while a side moves, and leaves a few steps to be added.
    """
    sure = ground - zones
    clear = sure | (ground & friends)
    return links.flood(links.flood(sources & sure, sure) | (sources & clear), clear)
