import io

import pytest
from PIL import Image

from fulda.render.drawing.encode import collage, png
from fulda.render.drawing.style import INK


@pytest.mark.parametrize("height", [400, 1400], ids=["deflated quickly", "deflated small"])
def test_a_file_holds_a_picture_s_parts_in_their_places(height):
    red, blue = (200, 0, 0), (0, 0, 200)
    band, square = Image.new("RGB", (1600, 80), red), Image.new("RGB", (160, 160), blue)
    joined = collage((1600, height), [(band, (0, 0)), (square, (1440, 80))])
    image = Image.open(io.BytesIO(png("map", "", joined).data)).convert("RGB")
    assert image.size == (1600, height)
    corners = [(0, 0), (1599, 79), (1439, 80), (1440, 80), (1599, 239), (1599, height - 1)]
    assert [image.getpixel(at) for at in corners] == [red, red, INK, blue, blue, INK]
