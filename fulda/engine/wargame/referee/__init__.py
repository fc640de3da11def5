"""How a hex wargame answers the core, as far as all of them answer alike."""
