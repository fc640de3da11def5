"""What is asked of each command in the table. A test holds this to the table.

A `{blank}` is filled from the stage, once for each of its values there.
"""

from dataclasses import dataclass

EVERYDAY, STATUS, SHEET = 10, 4, 3
"""The targets, in floors."""


@dataclass(frozen=True)
class Line:
    """Typed by the player to move, or by the `rival`, `judge` or `guest` named before a colon."""

    text: str
    after: tuple[str, ...] = ()
    """Lines that lead up to it, and are not timed."""
    floors: float | None = EVERYDAY
    """None for what is no everyday command."""
    drawn: bool = True
    jobs: bool = False
    """The jobs that it sets off are timed too."""


_MOVED, _DRAFTED = ("orders {move}",), ("draft add {sheet}",)
_PACK = "judge: pack upload mine {scenario} rows:\nhandle,name\n{unit},Renamed"

TURN = [
    Line("status", floors=STATUS),
    Line("status", _DRAFTED, STATUS),
    Line("rival: status", floors=STATUS),
    Line("orders {move}"),
    Line("orders {moves}", floors=SHEET, drawn=False),
    Line("orders take {target}"),
    Line("orders {advance}"),
    Line("run", _DRAFTED),
    Line("preview {sheet}"),
    Line("suggest"),
    Line("undo", ("orders {undoable}",)),
    Line("done anyway"),
    Line("pick 0 {pick}", _MOVED),
    Line("draft add {move}"),
    Line("draft mend", _DRAFTED),
    Line("map"),
    Line("map {hex}"),
    Line("map {front}"),
    Line("map reach {unit}"),
    Line("map {layer}"),
    Line("map recap"),
    Line("map turn {turn}"),
    Line("units"),
    Line("units idle"),
    Line("odds take {target}"),
    Line("objectives {objectives}"),
    Line("game report {phases}"),
    Line("game closeups {phases}"),
]
"""At every position."""

GAME = [
    Line("give {move}"),
    Line("offered {offer}", _MOVED),
    Line("attend {front}"),
    Line("map supply {hex}"),
    Line("map full", floors=None),
    Line("chart"),
    Line("chart {chart}"),
    Line("chart replay", floors=None),
    Line("log"),
    Line("details {span}"),
    Line("export"),
    Line("auto easy"),
    Line("board"),
    Line("standing"),
    Line("standing standard"),
    Line("follow"),
    Line("unfollow", ("follow",)),
    Line("help"),
    Line("help orders"),
    Line("rules supply"),
    Line("games"),
    Line("resign yes"),
    Line("debrief", ("resign yes",)),
    Line("game rematch", ("resign yes",)),
    Line("game draw"),
    Line("rival: game accept", ("game rollback {point}",)),
    Line("rival: game decline", ("game draw",)),
    Line("game pause"),
    Line("game resume", ("game pause", "rival: game accept")),
    Line("game rollback"),
    Line("game vacation 1d"),
    Line("rival: game leave yes"),
    Line("game claim win", ("rival: game leave yes",)),
    Line("game team {guest} {formation}"),
    Line("game dispute {rule} is misread"),
    Line("judge: mod replace west computer"),
    Line("judge: mod pause"),
    Line("judge: mod resume", ("judge: mod pause",)),
    Line("judge: mod abort yes"),
    Line("judge: mod rollback {point}"),
    Line("judge: mod correct {unit} eliminated"),
    Line("pack export {scenario}", floors=None),
    Line(_PACK, floors=None),
    Line("pack show mine", (_PACK,)),
]
"""At each scenario's last position, which has the longest past."""

LOBBY = [
    Line("new {scenario}"),
    Line("game options {option}", ("new {scenario}",)),
    Line("join east", ("new {scenario}", "rival: join west")),
    Line("game computer west", ("new {scenario} east",)),
]
"""In an empty channel, for each scenario."""

SERVER = [
    Line("learn"),
    Line("me settings"),
    Line("me notify dm"),
    Line("me zone Europe/Berlin"),
    Line("me quiet 22-8", ("me zone UTC",)),
    Line("me snooze 8h"),
    Line("guest: me forget yes"),
    Line("judge: mod name {guest}"),
    Line("pack list", (_PACK,)),
    Line("judge: pack remove mine yes", (_PACK,)),
    Line("judge: tournament new Cup swiss {scenario}"),
]
"""In an empty channel, once: no scenario has a bearing on them."""

SIGN_UP = [
    Line("guest: tournament join"),
    Line("judge: tournament checkin"),
    Line("tournament here", ("judge: tournament checkin",)),
    Line("judge: tournament start"),
    Line("judge: tournament start", floors=None, jobs=True),
]

_ASKED = ("judge: tournament organiser {player}", "tournament extend 1d")
EVENT = [
    Line("tournament status"),
    Line("tournament pairings"),
    Line("tournament standings"),
    Line("tournament crosstable"),
    Line("tournament export"),
    Line("tournament log"),
    Line("tournament ratings"),
    Line("tournament record"),
    Line("tournament leave yes"),
    Line("judge: tournament result {pairing} east"),
    Line("judge: tournament remove {player}"),
    Line("judge: tournament extend 1d"),
    Line("judge: tournament organiser {guest}"),
    Line("rival: tournament accept", _ASKED),
    Line("rival: tournament decline", _ASKED),
    Line("judge: tournament adjudicate yes", floors=None),
    Line("judge: tournament cancel yes", floors=None),
]
"""In the third round of a Swiss."""

LEFT_OUT = {
    "again": "It only hands a waiting line to that line's own command.",
    "preset": "It is `standing PRESET` and then `done anyway`, before the first turn.",
    "mod check": "It needs Discord or Slack, and waits for them.",
}


def spoken(line: str) -> tuple[str, str]:
    """Who types the line, and what."""
    who, _, text = line.partition(": ")
    return (who, text) if who in ("rival", "judge", "guest") else ("player", line)
