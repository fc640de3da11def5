"""The floor: what Pillow needs only to quantize and write one 1600×1200 map."""

import io
import time
from functools import cache
from statistics import median

from PIL import Image

from fulda import render
from fulda.engine import registry
from fulda.render.specs import MapSpec

NAME = "the floor"
_ROUNDS = 5


@cache
def picture() -> bytes:
    """The Fulda Gap, as Brezhnev's War opens."""
    scenario = registry.built_in("brezhnev")
    view = scenario.title.new_game(scenario, "floor", preset="fast").view("east")
    (fulda,) = scenario.names.read(["Fulda"])
    spec = MapSpec(view=view, caption="Fulda", centre=fulda.members[0])
    return render.draw(spec, lambda _: scenario.board)[0].data


def milliseconds(png: bytes) -> float:
    """Of CPU time, now: a machine's speed drifts, so take it beside what it is compared with."""
    image = Image.open(io.BytesIO(png)).convert("RGB")

    def once() -> float:
        began = time.process_time()
        image.quantize(method=Image.Quantize.FASTOCTREE).save(io.BytesIO(), "PNG", compress_level=1)
        return 1000 * (time.process_time() - began)

    return median(once() for _ in range(_ROUNDS))
