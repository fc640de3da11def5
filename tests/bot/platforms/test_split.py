import random

import pytest

from fulda.bot.chat import markup
from fulda.bot.platforms.discord import text
from fulda.bot.platforms.spans import clip, length, parse
from fulda.bot.platforms.split import Limits, split_text


def limits(size):
    return Limits(text=size, width=text.width, files=10, file_bytes=1, post_bytes=1)


def parts(message, size):
    return [text.write(part) for part in split_text(message, limits(size))]


def test_text_breaks_between_lines():
    assert parts("aaaa\nbbbbb\ncc", 10) == ["aaaa\nbbbbb", "cc"]


def test_a_long_line_breaks_at_a_space():
    assert parts("**aaaa bbbb cccc**", 15) == ["**aaaa bbbb **", "**cccc**"]


def test_a_fence_that_fits_stays_whole():
    assert parts("Sheet:\n```\naaaa\nbbbb\n```\nok", 20) == ["Sheet:", "```\naaaa\nbbbb\n```\nok"]


def test_a_longer_fence_is_closed_and_reopened():
    assert parts("```\naaaa\nbbbb\ncccc\n```", 17) == ["```\naaaa\nbbbb\n```", "```\ncccc\n```"]


def test_a_mention_is_never_cut():
    assert parts(f"aaaaaa{markup.mention('12345')}", 10) == ["aaaaaa", "<@12345>"]


@pytest.mark.parametrize(
    ("label", "clipped"), [("abcd", "abcd"), ("abcde", "abc…"), ("🎲🎲🎲", "🎲…")]
)
def test_labels_are_clipped(label, clipped):
    assert clip(label, 4) == clipped


def test_every_part_fits_and_no_word_is_lost():
    def words(passages):
        spans = (span for each in passages for line in each.lines for span in line)
        return "".join("".join(span.text.split()) for span in spans)

    pieces = [
        *("a", "word ", " ", "\n", "**", "`", "\n```\n", "_" * 30, "🎲", "x" * 70, "> ", "# "),
        *(markup.mention("123456789"), markup.plain("*@here* " * 9), markup.moment(0)),
    ]
    dice = random.Random(1)
    for _ in range(500):
        message, size = "".join(dice.choices(pieces, k=40)), dice.randint(30, 200)
        split = split_text(message, limits(size))
        assert all(0 < length(text.write(part)) <= size for part in split), (message, size)
        assert "".join(map(words, split)) == words(parse(message))
