"""The standing orders: one topic for each decision that would otherwise stop the game."""

from fulda.engine.core.standing import Option, Topic

WAYS = ("works", "replacements", "hex", "size", "retreat", "vp")
"""The ways to pay a spread, in the default order. `hex` is a retreat of one."""
ACTIONS = ("hq", "support", "replacements", "units", "road")
SNAFU_RANKING = ("fuel", "ammo", "casualty", "leader", "radio")
PURCHASES = ("refresh", "fuel", "ammo", "refugees", "infrastructure", "sams", "dig")

RESERVE = Topic(
    "reserve",
    "Reserve moves",
    {
        "plans": Option("only your filed `plan` orders move reserves"),
        "join": Option("after plans, send reserves to a combat at 2:1 or worse"),
        "rally": Option("after plans, rally Disrupted and Routed units"),
        "none": Option("no reserve moves, not even by plan"),
    },
    scoped=True,
    group="reaction",
)
WAKE = Topic(
    "wake",
    "Wake-me calls for a reserve move or heavy losses",
    {
        "crises": Option("two calls a turn under `standard`, none under `fast`"),
        "calls": Option("this many calls a turn", "number"),
        "near": Option("two calls a turn, only within two hexes of these", "hexes"),
        "never": Option("no calls"),
    },
    askable=False,
    group="reaction",
)
REFRESH = Topic(
    "refresh",
    "Refreshing an HQ that sent reserves, or has units left to activate",
    {
        "thrifty": Option("if 2 supply would remain"),
        "always": Option("whenever supply allows"),
        "never": Option("it stays Spent"),
    },
    scoped=True,
    group="reaction",
)
DEFENDER = Topic(
    "defender",
    "The Defending Unit",
    {
        "best": Option("best terrain and equipment, then Fresh"),
        "cheapest": Option("the smallest"),
        "prefer": Option("the first of these that is there", "units"),
    },
    scoped=True,
    group="defence",
)
JOIN = Topic(
    "join",
    "Neighbours joining a combat",
    {
        "better": Option("those that improve the size ratio, if not Poor or Disrupted"),
        "all": Option("all that may"),
        "none": Option("none"),
        "only": Option("only these", "units"),
    },
    scoped=True,
    group="defence",
)
EQUIPMENT = Topic(
    "equipment",
    "Equipment in combat",
    {
        "best": Option("the best expected modifier"),
        "tank": Option("tanks"),
        "apc": Option("APCs"),
        "none": Option("none"),
    },
    scoped=True,
    group="combat",
)
ARTILLERY = Topic(
    "artillery",
    "Artillery in combat",
    {
        "best": Option("the best corps that may fire"),
        "value": Option("only at this value or more", "number"),
        "never": Option("never"),
    },
    scoped=True,
    group="combat",
)
SUPPORT = Topic(
    "support",
    "Ground support",
    {
        "best": Option("the best aircraft, as many as allowed"),
        "one": Option("one aircraft a combat"),
        "keep": Option("the same as best, keeping this many back", "number"),
        "at": Option("only in these hexes", "hexes"),
        "never": Option("never"),
    },
    scoped=True,
    group="combat",
)
HELICOPTERS = Topic(
    "helicopters",
    "Helicopters in combat",
    {
        "likely": Option("at an even chance or better, against equipment"),
        "always": Option("always"),
        "never": Option("never"),
    },
    scoped=True,
    group="combat",
)
DIE = Topic(
    "die",
    "A Fresh defender's die",
    {
        "gain": Option("the D10, which Spends it, if that is worth a loss or more"),
        "d10": Option("always the D10"),
        "d6": Option("the D6, to stay Fresh"),
    },
    scoped=True,
    group="defence",
)
REROLL = Topic(
    "reroll",
    "Leaders' re-rolls",
    {
        "average": Option("when losing: your die if low, the enemy's if high"),
        "spread": Option("the same, when losing by this much", "number"),
        "never": Option("never"),
    },
    scoped=True,
    group="combat",
)
QUALITY = Topic(
    "quality",
    "Elite and Poor markers",
    {
        "lead": Option("Elite on the lead unit, Poor on the smallest"),
        "prefer": Option("Elite on these, and Poor on others", "units"),
    },
    group="markers",
)
PRESS = Topic(
    "press",
    "Pressing an attack",
    {"win": Option("just enough to win, if that can be done"), "never": Option("never")},
    scoped=True,
    group="combat",
)
LOSSES = Topic(
    "losses",
    "Paying for a lost combat",
    {
        "balanced": Option("fieldworks, Replacements, one hex, size, more hexes, a VP"),
        "hold": Option("retreat last"),
        "yield": Option("retreat first"),
        "novp": Option("balanced, but never a VP"),
        "keep": Option("balanced, keeping this many Replacements", "number"),
        "order": Option(f"only these ways, in your order: {' '.join(WAYS)}", "words", WAYS),
        "weakest": Option("balanced, with size taken from the smallest unit"),
    },
    scoped=True,
    group="defence",
)
RETREAT = Topic(
    "retreat",
    "Retreats and displaced HQs",
    {
        "safest": Option("fewest zones, a legal stack, then nearest your HQ"),
        "toward": Option("the same, but nearest these", "hexes"),
        "crowd": Option("safest, and reserves and retreats may overstack"),
        "apart": Option("safest, but away from your other units"),
    },
    scoped=True,
    group="defence",
)
ADVANCE = Topic(
    "advance",
    "Advancing after combat",
    {"stack": Option("as many units as can stack"), "stay": Option("none")},
    scoped=True,
    group="movement",
)
DEPLOY = Topic(
    "deploy",
    "Units that end a move with points to spare",
    {"best": Option("Deploy in the best terrain"), "never": Option("only when ordered")},
    askable=False,
    scoped=True,
    group="movement",
)
COLUMN = Topic(
    "column",
    "An interdicted Road Column",
    {"halt": Option("it stops"), "onward": Option("it loses a size and goes on, if it survives")},
    scoped=True,
    group="movement",
)
OBJECTIVES = Topic(
    "objectives",
    "Claiming objectives",
    {"claim": Option("at once"), "leave": Option("leave them")},
    scoped=True,
    group="movement",
)
SNAFU = Topic(
    "snafu",
    "Your draws from the Cup of SNAFU",
    {
        "sharp": Option("the worst for the enemy, the mildest for you"),
        "rank": Option(f"worst first: {' '.join(SNAFU_RANKING)}", "words", SNAFU_RANKING),
    },
    group="markers",
)
NIGHT = Topic(
    "night",
    "NATO's Night Battle marker",
    {
        "strongest": Option("on the biggest Spent unit nearest your own"),
        "near": Option("on the one nearest these", "hexes"),
        "lift": Option("the same as strongest, and lifted at the next event"),
    },
    group="markers",
)
RECON = Topic(
    "recon",
    "Reconnaissance and extra chits",
    {
        "heavy": Option("fly before Prepared and Deliberate attacks; keep the best chit"),
        "always": Option("fly before any attack"),
        "at": Option("fly only over these", "hexes"),
        "never": Option("never fly"),
    },
    group="reaction",
)
INTERDICT = Topic(
    "interdict",
    "Interdiction",
    {
        "key": Option("the first HQ refresh, then support in Prepared or Deliberate attacks"),
        "budget": Option(
            f"so many a turn of each, as in `hq 1 support 2`: {' '.join(ACTIONS)}",
            "words",
            ACTIONS,
            counted=True,
        ),
        "near": Option("anything within two hexes of these", "hexes"),
        "none": Option("none"),
    },
    group="reaction",
)
BOUNCE = Topic(
    "bounce",
    "Bouncing tactical missions",
    {
        "one": Option("your best fighter against each aircraft"),
        "two": Option("two fighters against each"),
        "support": Option("one each, against ground support only"),
        "keep": Option("one each, keeping this many back", "number"),
        "never": Option("never"),
    },
    group="reaction",
)
ASSETS = Topic(
    "assets",
    "Airdrops and engineers",
    {
        "likely": Option("try at a value of 4 or more"),
        "always": Option("always try"),
        "never": Option("only when ordered"),
    },
    scoped=True,
    group="movement",
)
CADRES = Topic(
    "cadres",
    "Replacing a lost Cadre",
    {"replace": Option("at once, at its own HQ if it can"), "wait": Option("not by itself")},
    scoped=True,
    group="markers",
)
AWACS = Topic(
    "awacs",
    "The AWACS roll",
    {"roll": Option("always"), "rest": Option("rest at this value or less", "number")},
    group="strategic",
)
TARGETS = Topic(
    "targets",
    "Air combat and strikes",
    {
        "strongest": Option("the strongest enemy yet to fire; spares Bounce; SAMs are hit first"),
        "reduced": Option("finish reduced aircraft"),
        "reforger": Option("hunt the Reforger airlift"),
    },
    group="strategic",
)
STRATEGY = Topic(
    "strategy",
    "Your Strategic Phase",
    {
        "play": Option("it is yours to play"),
        "delegate": Option("standing orders play it, which can save two hand-offs a turn"),
    },
    group="strategic",
)
AIR = Topic(
    "air",
    "Aircraft that you leave without a mission",
    {
        "balanced": Option("fighters contest the air, and the rest do what they do best"),
        "ground": Option("all that can fly tactical missions do"),
        "strike": Option("all that can strike do"),
        "none": Option("they stay on the ground"),
    },
    group="strategic",
)
MISSILES = Topic(
    "missiles",
    "Missiles, after those that you filed",
    {
        "none": Option("no more"),
        "above": Option("at Infrastructure and airfields, while the value is over this", "number"),
    },
    group="strategic",
)
SUPPLY = Topic(
    "supply",
    "Supply left at the Supply Phase",
    {
        "all": Option(f"spent on {', '.join(PURCHASES)}, in that order"),
        "order": Option("only on these, in your order", "words", PURCHASES),
        "none": Option("only what you filed"),
    },
    group="strategic",
)
REFUGEES = Topic(
    "refugees",
    "NATO's refugees",
    {"infrastructure": Option("they cost Infrastructure"), "vp": Option("they cost VPs")},
    group="strategic",
)
_SPENDS = ("allies", "france", "nuclear", "missile")
POLITICS = Topic(
    "politics",
    "Politics and nuclear requests",
    {
        "nothing": Option("pay nothing and ask for nothing"),
        "spend": Option(
            "each turn, as in `allies 2 france 3 nuclear 1`: VPs for each ally, VPs for France, "
            "requests for bombs; with `missile`, for warheads",
            "words",
            _SPENDS,
            counted=True,
        ),
    },
    group="strategic",
)
SCRAP = Topic(
    "scrap",
    "Giving up pieces in the End Phase",
    {
        "nothing": Option("keep them all"),
        "cutoff": Option("scrap Out of Contact units and displace such HQs"),
        "these": Option("scrap or displace these, if Out of Contact", "units"),
    },
    group="strategic",
)

ALL = tuple(value for value in list(globals().values()) if isinstance(value, Topic))
