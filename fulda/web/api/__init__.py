"""The board's JSON routes. `page/api-types.js` has the shapes, and `fulda.play.board` the work."""

from .routes import add_routes

__all__ = ["add_routes"]
