"""Names are drawn as their owners write them. Expected orders are from Unicode's Annex 9."""

import random
import subprocess
import sys

import pytest
from PIL import Image

from fulda.render.drawing import fonts
from fulda.render.drawing.lettering import Font, drawable, measure, shorten, write, write_within
from fulda.render.drawing.shaping import runs, shape

NAMES = ["山田太郎", "王小明", "陳美玲", "さくら", "김민준", "محمد", "علی\u200cرضا", "דָּוִד"]
NAMES += ["देवी", "สมชาย", "🎲", "👩\u200d🚀", "👍🏽", "🇩🇪"]


def numbers(text):
    return [glyph.number for glyph in shape(drawable(text), "").glyphs]


def inked(text, **options):
    page = Image.new("L", (400, 120))
    write(page, (20, 60), text, Font(40), 255, **options)
    return page


@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_letters_and_fills_its_width(name):
    assert drawable(name) == name
    assert 0 not in numbers(name)
    left, top, right, bottom = inked(name).getbbox()
    assert left == pytest.approx(20, abs=9)
    assert right == pytest.approx(20 + measure(name, Font(40)), abs=9)
    assert 20 < top < 60 < bottom < 100


@pytest.mark.parametrize(
    ("typed", "from_the_left"),
    [
        ("דוד כהן", ["כהן", "דוד"]),
        ("Champion: محمد علي", ["Champion:", "علي", "محمد"]),
        ("محمد Ali", ["Ali", "محمد"]),
        ("محمد wins the cup", ["محمد", "wins the cup"]),
        ("דוד 1985", ["1985", "דוד"]),
        ("علي ١٢٣", ["١٢٣", "علي"]),
        ("Ann v محمد (مصر)", ["Ann v (", "مصر", ")", "محمد"]),
        ("דָּוִד!", ["!", "דָּוִד"]),
        ("علی\u200cرضا", ["علی\u200cرضا"]),
        ("מאיה 👩\u200d🚀", ["👩\u200d🚀", "מאיה"]),
        ("山田 Taro", ["山田", "Taro"]),
    ],
)
def test_words_stand_in_reading_order(typed, from_the_left):
    words = [run.text.strip(" \u2066\u2069") for run in runs(typed)]
    assert list(filter(None, words)) == from_the_left


def test_hebrew_begins_at_the_right():
    assert numbers("אבג") == numbers("ג") + numbers("ב") + numbers("א")


def test_arabic_letters_join():
    page = inked("محمد")
    left, _, right, _ = page.getbbox()
    assert all(page.getprojection()[0][left:right])
    assert not set(numbers("محم")) & set(numbers("م") + numbers("ح"))


@pytest.mark.parametrize("emoji", ["👩\u200d🚀", "🇩🇪", "👍🏽"])
def test_an_emoji_of_several_characters_is_one_sign(emoji):
    assert measure(emoji, Font(40)) < 1.2 * measure("🎲", Font(40))


def test_kana_bring_the_japanese_form_of_a_character():
    assert numbers("直み")[0] != numbers("直")[0]


def test_a_halo_surrounds_the_letters():
    plain, haloed = inked("山田").getbbox(), inked("山田", halo=128).getbbox()
    assert all(3 <= abs(a - b) <= 5 for a, b in zip(plain, haloed, strict=True))


def test_a_cut_never_parts_a_letter_from_its_vowel():
    for width in range(60, 200, 7):
        assert shorten("कि" * 40, Font(30), width).endswith("कि…")


def test_any_mixture_is_drawn_within_its_width():
    rng = random.Random(1)
    pieces = [*"".join(NAMES), *" (1a\u202e\u2069\ufe0f\u0301\ufdfd\ud800\U000e0067\u0600"]
    for _ in range(200):
        page, text = Image.new("L", (400, 100)), "".join(rng.choices(pieces, k=rng.randint(1, 30)))
        write_within(page, (100, 50), text, Font(30), 200, 255)
        left, _, right, _ = page.getbbox() or (100, 0, 100, 0)
        assert 94 <= left <= right <= 306, ascii(text)


def test_other_fonts_are_opened_only_when_needed_and_may_be_absent():
    script = """
import sys
sys.modules["manimgx_fonts_cjk"] = None
from fulda.render.drawing import fonts, lettering
lettering.measure("Łukasz → Дмитрий", lettering.Font(30))
print(fonts._face.cache_info().currsize, lettering.drawable("王小明 דוד"))
"""
    said = subprocess.check_output([sys.executable, "-Xutf8", "-c", script], encoding="utf-8")
    assert said == "1 WangXiaoMing דוד\n"
    assert fonts.missing() == []
