"""A seeded bracket for a field of any size."""

from .pairings import History, Pairing, Rounds


def usual_rounds(entrants: int) -> int:
    return max(1, (entrants - 1).bit_length())


def draw(rounds: int) -> list[int]:
    """The seeds from top to bottom of the bracket, so placed that the best meet last."""
    seeds = [0]
    for _ in range(rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds


def winner(tie: Pairing) -> int | None:
    """A draw goes to the higher seed. After a double forfeit nobody goes through."""
    if not tie.points or not (best := max(tie.points)):
        return None
    return min(p for p, points in zip(tie.players, tie.points, strict=True) if points == best)


def pair(entrants: int, rounds: Rounds) -> list[Pairing]:
    """The next round, or nothing after the final. Byes go to the highest seeds."""
    if not rounds:
        places = [seed if seed < entrants else None for seed in draw(usual_rounds(entrants))]
    else:
        places = [winner(tie) for tie in rounds[-1]]
    past, ties = History(rounds), []
    for table in range(len(places) // 2):
        players = [player for player in places[2 * table : 2 * table + 2] if player is not None]
        if len(players) == 2:
            ties.append(past.seat(players[0], players[1], table))
        else:
            ties.append(Pairing(players=players, points=[1] * len(players)))
    return ties
