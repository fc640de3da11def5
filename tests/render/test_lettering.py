import pytest
from PIL import Image

from fulda.render.drawing.lettering import Font, drawable, shorten, wrap, write_within


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Łukasz Żółć", "Łukasz Żółć"),
        ("Дмитрий", "Дмитрий"),
        ("Ko\u0308ln", "Köln"),
        ("two\nlines\u202e\x00", "two lines"),
        ("𝐀𝐧𝐧", "Ann"),
        ("さくら", "さくら"),
        ("王小明", "王小明"),
        ("देवी", "देवी"),
        ("ᏣᎳᎩ", "TsaLaGi"),
        ("Z\u0336e\u0336d\u200d", "Zed"),
        ("A → B", "A › B"),
    ],
)
def test_text_is_put_in_glyphs_that_the_font_has(typed, drawn):
    assert drawable(typed) == drawn


@pytest.mark.parametrize(
    "text",
    ["W" * 5000, "Дмитрий Дмитриевич Шостакович", "🎲" * 90, "عبد الرحمن " * 9, "山田" * 400],
)
def test_long_text_stays_in_its_width(text):
    page = Image.new("RGB", (600, 100))
    write_within(page, (100, 50), text, Font(36), 300)
    left, _, right, _ = page.getbbox()
    assert 98 <= left < 110
    assert 350 < right <= 402


def test_only_text_that_is_cut_gets_an_ellipsis():
    assert shorten("Hannover", Font(30), 200) == "Hannover"
    assert shorten("Hannover " * 5, Font(30), 200).endswith("…")


def test_wrapping_loses_no_word_while_there_are_lines():
    text = "one column left if every attacker crosses a river"
    lines = wrap(text, Font(30), 300, 5)
    assert len(lines) > 1
    assert " ".join(lines) == text
