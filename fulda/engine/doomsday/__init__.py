"""The Doomsday Project: The Battle for Germany.

Costs are in sixths of a movement point, so that road rates are exact. HQs are not units (3.2.1), so
they stand in `game.apart` and in no stack. Units, aircraft and steps are frozen: use `game.change`
and `planes.change`. A piece that comes into a hex by any rule goes through `entering.enter`.
"""
