import re
from pathlib import Path

import pytest

from allfours import Game, Record, RecordError
from allfours.core.notation import MAX_TEXT

# Version 1, as released. It must open for ever, so this file is never edited.
TEXT = (Path(__file__).parents[1] / "data" / "seven-up.txt").read_text(encoding="utf-8")
HEAD, BODY = TEXT.split("\n\n", 1)


def test_a_stored_record_replays_and_is_written_back_the_same():
    game = Game.from_record(Record.parse(TEXT))
    assert (game.scores, game.winner, game.tags) == ((6, 9), 1, {"place": "Café #9"})
    assert str(game.record) == TEXT


def symbols(text, after=""):
    suits = dict(zip("CDHS", "♣♦♥♠", strict=True))
    return re.sub(r"\b([2-9TJQKA])([CDHS])\b", lambda m: m[1] + suits[m[2]] + after, text)


@pytest.mark.parametrize(
    "typed",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        "\ufeff" + TEXT,
        TEXT.lower(),
        TEXT.upper(),
        re.sub(r"\bT([CDHS])", r"10\1", TEXT),
        symbols(TEXT).replace("T♥", "10♥"),
        symbols(TEXT, "\ufe0f"),
        TEXT.replace("\n", '  # a comment: "here\n'),
        TEXT.replace("\n", " \t\n\n"),
        TEXT.replace(" ", "\u00a0"),
        TEXT.replace("\n  ", "\n"),
        TEXT.replace(", ", "\n"),
        TEXT.rstrip(),
        f"Friday: the last game\n=====\n```\n{TEXT}```\n",
        TEXT.replace("deal 2: dealer South, score 5 6", "Deal 2").replace("3 4", "3-4"),
        f"allfours record 1\ngame: Old Sledge\ntarget: 7\n{BODY}",
        TEXT.replace("South:", "seat 0:"),
        TEXT.replace(":", "").replace("tag place", "tag place:"),
        symbols(TEXT).replace("A♥ 5♥ K♦", "A♥5♥K♦"),
        TEXT.replace("play: AH 2H, KD 7D,", "play:\n1. AH-2H, 2) KD/7D,").replace("9D\n", "9D.\n"),
    ],
    ids=range(21),
)
def test_it_reads_the_same_however_it_was_typed(typed):
    record, clean = Record.parse(typed), Record.parse(TEXT)
    assert (record.rules, record.deals) == (clean.rules, clean.deals)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("record 1", "record 2", 1, "version 2, newer"),
        ("record 1", "position 1", 1, "this is a position, not a record"),
        ("allfours record 1", "", 1, "not a record"),
        ("seven-up", "snap", 2, "unknown game 'snap'"),
        ("kick=jack", "kik=jack", 4, "unknown option 'kik'"),
        ("kick=jack", "kick=ace", 4, "kick must be"),
        ("kick=jack", "smudge=true", 4, "smudge does not apply"),
        ("kick=jack", "target=9", 4, "target is given twice"),
        ("tag place", "traget", 7, "did you mean target"),
        ("dealer North", "dealer West", 9, "'west' is not a seat"),
        ("score 3 4", "score 3 7", 9, "below the target"),
        ("2H JH 7D", "2H AH 7D", 11, "the A♥ appears twice (also on line 10)"),
        ("2H JH 7D", "2H 7D", 11, "North should have 6 cards, not 5"),
        ("2H JH 7D", "2H 1H 7D", 11, "'1H' is not a card"),
        ("turned: 9H", "", 9, "needs a line for the turned card"),
        ("calls: stand", "calls: beg run", 13, "more of the pack than the deal lists"),
        ("calls: stand", "cals: stand", 13, "a deal has no 'cals'"),
        ("KD 7D,", "KD 8S,", 14, 'North revokes with 8S: "You hold a diamond'),
        ("KD 7D,", "KD 6D,", 14, "North cannot play 6D"),
        (", KC 4C", "", 16, "the deal before is not finished: North is to act"),
        (", KC 4C", ", KC 4C, 2S", 14, "2S comes after the end of the deal"),
        ("dealer South", "dealer North", 16, "it is South's deal"),
        ("score 5 6", "score 5 5", 16, "makes the score 5 6"),
        ("9H 9D\n", "9H 9D\ndeal 3\n", 23, "the game is already over"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, line, cause):
    with pytest.raises(RecordError, match=f"^line {line}: .*{re.escape(cause)}"):
        Record.parse(TEXT.replace(old, new))


def test_the_size_limit():
    assert Record.parse(TEXT.ljust(MAX_TEXT, "\n"))
    with pytest.raises(RecordError, match="limit is 1,000,000 characters"):
        Record.parse(TEXT.ljust(MAX_TEXT + 1))


@pytest.mark.parametrize(
    "value", ["", " a # b ", 'say "hi"', "a\nplay: AS", "\x1b[2J", "Zoë\\", "`x`"]
)
def test_any_tag_round_trips_as_plain_text(value):
    record = Record.parse(TEXT).tagged({"note": value})
    assert Record.parse(str(record)) == record
    assert str(record).replace("\n", "").isprintable()


def test_a_live_deal_keeps_its_stock_so_that_a_run_replays():
    game = Game(seed=5)
    again = Game.from_record(Record.parse(str(game.record)))
    for action in ("beg", "run"):
        assert again.play(action) == game.play(action)
