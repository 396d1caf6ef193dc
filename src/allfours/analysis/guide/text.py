"""The guide's one page. Its recommendations are read off the figures."""

import json
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from allfours.analysis.guide.charts import Cell, Chart
from allfours.analysis.guide.topics import (
    EARLY_TRICKS,
    GAMES,
    SCORES,
    TEN_POINT_BIDS,
    TRINIDAD_SCORES,
)
from allfours.analysis.wording import often, percent, plus_or_minus
from allfours.core.grammar import listing
from allfours.core.rules.presets import PRESETS

Figure = Sequence[float]
"""A mean gain, and half the width of its 95% interval."""

_SLIGHT = 0.005
_GAME_NAMES = [PRESETS[game].short_title or PRESETS[game].title for game in GAMES]
_WORDS = {
    "Eldest": "The player after the dealer, who is the first to speak and to lead.",
    "Bare": "Your only card of its suit. With a bare jack, you have no other trump to guard it.",
    "Plain": "Not a trump.",
    "x": "A small card: A x x is the ace with two of them.",
    "Gain": "What a choice adds to your chance of winning the game: +5 turns 50% into 55%.",
}
_ADVICE = {
    "Lead trumps early": "Lead trumps early",
    "…with the top trump": "Lead trumps early when you hold the top one",
    "Save aces": "Save your plain aces, instead of leading them early",
    "Save tens": "Save your plain tens, instead of leading them early",
    "Lead plain against High": "Lead plain suits while a higher trump may be out against you",
}


class Section(NamedTuple):
    title: str
    introduction: str
    points: list[str]
    chart: Chart


class Guide(NamedTuple):
    introduction: str
    words: Mapping[str, str]
    sections: list[Section]
    method: str


@cache
def shipped() -> Guide:
    return guide(json.loads(files(__package__).joinpath("figures.json").read_text("utf-8")))


def guide(figures: Mapping[str, Any]) -> Guide:
    """From each chart's measurement, by its name."""
    rows = {name: measured["rows"] for name, measured in figures.items()}
    calls = [name for name in figures if name not in ("race", "advice")]
    widest = max(cell[1] for name in calls for row in rows[name].values() for cell in row if cell)
    hands = listing([str(n) for n in sorted({figures[name]["hands"] for name in calls})], "or")
    two, four = "Two play All Fours to 7", "Partners play to 14, the kick has scored nothing"
    return Guide(
        "When to beg, when to give, what to bid and what to lead, as the expert's simulations see "
        "it. Your score comes first.",
        _WORDS,
        [
            _calls(
                "stand",
                rows,
                "Stand or beg",
                f"{two}, and you are eldest. At 2–5 a begged dealer can spare the point, so he "
                "gives it with any trump and runs with none (5–2 in the next chart). At 2–5, stand "
                "with one trump, or two of 5 to 10, to catch him without. With any other two, "
                "or three, begging is slightly better.",
                SCORES,
            ),
            _calls("give", rows, "Give or run", f"{two}, and you deal and are begged.", SCORES),
            _race(rows["race"]),
            _calls(
                "trinidad-stand",
                rows,
                "Begging in Trinidad",
                f"{four}, and you are eldest, on the dealer's right. A hanged jack costs 3, and "
                "a run gives the dealer another kick.",
                TRINIDAD_SCORES,
            ),
            _calls(
                "trinidad-give",
                rows,
                "Take one or run the pack, in Trinidad",
                f"{four}, and you deal and are begged. To give is to say “take one”.",
                TRINIDAD_SCORES,
            ),
            _bids(
                "bid",
                rows,
                "Bidding in Setback",
                "You speak first, with partners, at 0–0. An x is from 3 to 10, and your other "
                "suits are short, with no ace or king.",
                ["Bid 2", "Bid 3", "Bid 4", "Smudge"],
            ),
            _bids(
                "ten-point-bid",
                rows,
                "Bidding in Ten-Point",
                "You speak first at 0–0, with nine cards and the rest of the stock to come if you "
                "win the bid. An x is from 4 to 9 and ★ is a joker. Your other suits have no ace, "
                "king or jack. Bids above 8 are not charted.",
                [f"Bid {amount}" for amount in TEN_POINT_BIDS],
            ),
            _advice(rows["advice"], figures["advice"]["hands"]),
        ],
        f"Each cell for a call averages {hands} random hands with that holding, "
        f"and its 95% interval is at most ±{100 * widest:.1f}. "
        "A grey cell is too close to call: within its interval, or half a point, of nothing. "
        "The simulated players are about as good as the expert and know what each call suggests; "
        "against other opponents, close cases may go the other way.",
    )


def _sign(figure: Figure | None) -> int:
    if figure is None or abs(figure[0]) <= max(figure[1], _SLIGHT):
        return 0
    return 1 if figure[0] > 0 else -1


def _cells(
    rows: Mapping[str, Sequence[Figure | None]], full: float, decimals: int = 0
) -> dict[str, list[Cell]]:
    return {
        name: [
            Cell(plus_or_minus(100 * each[0], decimals), abs(_sign(each)) * each[0] / full)
            if each
            else Cell("n/a")
            for each in row
        ]
        for name, row in rows.items()
    }


def _phrase(holdings: Sequence[str]) -> str:
    return " · ".join(name[0].lower() + name[1:] for name in holdings)


def _calls(
    name: str,
    charts: Mapping[str, Mapping[str, Sequence[Figure | None]]],
    heading: str,
    setting: str,
    scores: Sequence[tuple[int, int]],
) -> Section:
    keep, refuse = ("stand", "beg") if name.endswith("stand") else ("give", "run")
    legal = [any(row[column] for row in charts[name].values()) for column in range(len(scores))]
    rows = {holding: [cell for cell in row if cell] for holding, row in charts[name].items()}
    columns = [f"{us}–{them}" for (us, them), kept in zip(scores, legal, strict=True) if kept]

    def holdings(column: int, sign: int) -> list[str]:
        return [holding for holding, row in rows.items() if _sign(row[column]) == sign]

    calls = {1: keep, -1: refuse}
    points = [
        f"At 0–0, {call} with {_phrase(held)}."
        for sign, call in calls.items()
        if (held := holdings(0, sign))
    ]
    if close := holdings(0, 0):
        points.append(f"At 0–0 it is too close to call with {_phrase(close)}.")
    for column, score in enumerate(columns):
        changes = [
            f"{call} with {_phrase(held)}"
            for sign, call in {**calls, 0: "a toss-up"}.items()
            if (held := [each for each in holdings(column, sign) if each not in holdings(0, sign)])
        ]
        if changes:
            points.append(f"At {score} that changes: {'; '.join(changes)}.")
    if not all(legal):
        points.append("You may not give the point that wins the game, so such scores are left out.")
    title = f"Gain from choosing {keep} over {refuse}, by trumps held and score"
    key = (f"{keep.capitalize()} gains", f"{refuse.capitalize()} gains")
    chart = Chart(name, title, "Your score – theirs", "Trumps", columns, _cells(rows, 0.2), key)
    return Section(heading, f"{setting} Above zero, {keep}; below it, {refuse}.", points, chart)


def _race(chances: Sequence[Sequence[float]]) -> Section:
    rows = {
        str(ours): [Cell(percent(chance), 2 * chance - 1) for chance in row]
        for ours, row in enumerate(chances)
    }
    title, key = "The dealer's chance of winning, by score", ("Dealer ahead", "Eldest ahead")
    points = [
        f"The dealer wins {percent(chances[0][0])} from 0–0 and {percent(chances[6][6])} from 6–6.",
        f"A point gains {plus_or_minus(100 * (chances[1][0] - chances[0][0]))} at "
        f"0–0, and {plus_or_minus(100 * (chances[6][5] - chances[5][5]))} at 5–5.",
        f"From 2–5 down, the dealer still wins {percent(chances[2][5])}.",
    ]
    chart = Chart("race", title, "Eldest's score", "Dealer's", list(rows), rows, key)
    introduction = "Two play All Fours to 7, and the cards are about to be dealt."
    return Section("The chance of winning from each score", introduction, points, chart)


def _bids(
    name: str,
    charts: Mapping[str, Mapping[str, Sequence[Figure]]],
    heading: str,
    setting: str,
    columns: Sequence[str],
) -> Section:
    """A bid's figure ends with how often it is made."""
    rows, either = charts[name], [f"Pass or {bid.lower()}" for bid in columns]
    best: dict[str, dict[str, float]] = {call: {} for call in ("Pass", *either, *columns)}
    for holding, row in rows.items():
        clear = [place for place, figure in enumerate(row) if _sign(figure) > 0]
        place = max(clear or range(len(row)), key=lambda place: row[place][0])
        call = columns[place] if clear else "Pass" if _sign(row[place]) else either[place]
        best[call][holding] = row[place][2]
    points = [
        f"{call} with {' · '.join(made)}." + (_how_often(made) if call in columns else "")
        for call, made in best.items()
        if made
    ]
    title = "Gain from each opening bid over passing, by best suit"
    key, cells = ("Bid gains", "Pass gains"), _cells(rows, 0.1, 1)
    chart = Chart(name, title, "Gain over passing", "Best suit", columns, cells, key)
    return Section(heading, setting, points, chart)


def _how_often(made: Mapping[str, float]) -> str:
    worst, best = (often(pick(made.values())) for pick in (min, max))
    if worst == best:
        return f" You make it {best}."
    return f" You make it {worst} with the weakest of these, and {best} with the best."


def _advice(rows: Mapping[str, Sequence[Figure]], positions: int) -> Section:
    points = []
    for name, row in rows.items():
        verdicts = [
            f"{verdict} in {listing(games)}"
            for verdict, sign in (("holds", 1), ("makes no clear difference", 0), ("fails", -1))
            if (
                games := [
                    g for g, each in zip(_GAME_NAMES, row, strict=True) if _sign(each) == sign
                ]
            )
        ]
        points.append(f"{_ADVICE[name]}: {'; '.join(verdicts)}.")
    title, key = "Gain from following each piece of advice, by game", ("It holds", "It fails")
    chart = Chart(
        "advice", title, "Gain from following it", "Advice", _GAME_NAMES, _cells(rows, 0.03, 1), key
    )
    widest = max(each[1] for row in rows.values() for each in row)
    introduction = (
        f"The best lead that follows the advice is set against the best that does not, in the "
        f"first {EARLY_TRICKS} tricks of a game's first deal. Each cell has {positions} positions "
        f"in which trump was made and both kinds of lead were held (±{100 * widest:.1f} at most)."
    )
    return Section("Does the usual advice hold?", introduction, points, chart)


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in (heads, *rows))
    return "\n".join([head, "|---" * len(heads) + "|", *body])


def markdown(page: Guide) -> str:
    """With each chart at `charts/NAME.svg`, and its figures folded away beneath it."""
    blocks = ["# Strategy", textwrap.fill(page.introduction, 100)]
    blocks.append(_table(["word", "means"], page.words.items()))
    for section in page.sections:
        chart = section.chart
        rows = [[name, *(cell.text for cell in cells)] for name, cells in chart.rows.items()]
        blocks += [
            f"## {section.title}",
            textwrap.fill(section.introduction, 100),
            f"![{chart.title}](charts/{chart.name}.svg)",
            "\n".join(textwrap.fill(f"- {p}", 100, subsequent_indent="  ") for p in section.points),
            "<details><summary>The chart as a table</summary>",
            _table([chart.down, *chart.columns], rows),
            "</details>",
        ]
    made = "`allfours study guide` writes this page and its charts."
    return "\n\n".join([*blocks, "## Method", textwrap.fill(f"{page.method} {made}", 100)]) + "\n"
