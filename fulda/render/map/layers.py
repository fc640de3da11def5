"""All that lies on the ground, in order. What is placed first has first choice of room."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from fulda.engine.core.board import Hex
from fulda.engine.core.view import Mark, Shading

from .afar import Flag, draw_flags, draw_pips, place_flags
from .front_line import draw_front, draw_thrusts, draw_tints
from .markers import draw_goals, draw_markers, draw_reach, few_objectives
from .marks import Marks
from .names import Names
from .scene import Scene
from .shading import draw_captured, draw_figures, draw_overlay, draw_picked
from .thrusts import Thrust


class Drawn(NamedTuple):
    marks: Sequence[Mark]
    thrusts: Sequence[Thrust]
    flags: Sequence[Flag]


def draw_layers(
    scene: Scene,
    marks: Sequence[Mark] = (),
    overlay: Sequence[Shading] = (),
    picked: Sequence[Hex] = (),
    thrusts: Sequence[Thrust] = (),
    pointing: Callable[[Scene], None] | None = None,
    news: Collection[Hex] = (),
) -> Drawn:
    """`pointing` numbers the fights of a page, in place of their labels. `news` is their hexes."""
    names, drawn = Names(scene), Marks(scene, marks)
    thrusts = [thrust for thrust in thrusts if scene.frame.window.holds(thrust.line[-1])]
    # An overlay's tones would be lost among the front's.
    if not overlay:
        draw_tints(scene)
    if not scene.afar:
        draw_captured(scene)
    draw_overlay(scene, overlay)
    draw_reach(scene)
    draw_front(scene)
    names.draw_dots({mark.path[-1] for mark in drawn.fights})
    draw_thrusts(scene, thrusts)
    if scene.afar:
        names.goals = draw_goals(scene)
    drawn.draw_beneath()
    draw_picked(scene, picked)
    if scene.afar:
        draw_pips(scene)
    else:
        scene.draw_stacks()
    drawn.draw_above()
    draw_figures(scene, overlay)
    if scene.afar:
        names.draw_newsworthy({*news, *few_objectives(scene)})
    if pointing:
        pointing(scene)
    else:
        drawn.draw_labels()
    names.draw_headings()
    drawn.draw_signs()
    draw_markers(scene)
    flags = []
    if scene.afar:
        names.draw_great_cities()
        flags = place_flags(scene)
        draw_flags(scene, flags)
    names.draw_places()
    names.draw_rivers()
    if not scene.frame.quiet:
        names.draw_hex_labels()
    return Drawn(drawn.marks, thrusts, flags)
