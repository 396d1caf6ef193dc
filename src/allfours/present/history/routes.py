"""A visitor's own games: the list, their records, what pages save, and the file of it all."""

from functools import partial

from allfours.core.errors import RecordError
from allfours.core.text.notation import require_utf8
from allfours.core.text.record import Record
from allfours.history import days, saved
from allfours.history import saved_file as archive
from allfours.history.games import MAX_RECORD, PAGE
from allfours.history.statistics import Statistics, by_game
from allfours.log.errors import Refusal
from allfours.log.json import Json, read_json
from allfours.present.replay.links import address_in
from allfours.present.shared.finished_games import (
    COUNTED_AT_ONCE,
    back_to_list,
    find_game,
    replaying,
    with_figures,
)
from allfours.present.shared.replies import Answer, GoTo, data, download, page
from allfours.present.shared.routing import Routes, integer, page_number
from allfours.present.shared.visit import Visit, read_form

routes = Routes()
_MANY_GAMES = 200
_FORM_BYTES_A_BYTE = 3
_MOST_BYTES_A_CHARACTER = 3 * _FORM_BYTES_A_BYTE
"""A suit symbol in a form is three bytes, each written as three."""
_COST_OF_SAVING = 12_500_000
_COUNTED_WITH_PAGE = 3
MAX_SAVING = 64_000
"""Bytes in one request."""
MAX_SAVED_AT_ONCE = 100


async def _statistics(visit: Visit, most: int) -> Json:
    library = visit.library
    results, uncounted = await with_figures(visit, library, await library.results(), most)
    return {"overall": Statistics(results), "by_game": by_game(results), "uncounted": uncounted}


async def _history(visit: Visit, number: int = 0, typed: str = "", error: str = "") -> Answer:
    games = await visit.library.recent(number)
    counts = [integer(visit.query.get(name, "0")) for name in archive.Loaded._fields]
    return page(
        "history/history.html",
        422 if error else 200,
        games=games[:PAGE],
        more=len(games) > PAGE,
        number=number,
        **await _statistics(visit, _COUNTED_WITH_PAGE),
        other_devices=await visit.friends.other_devices() if visit.friends else 0,
        has_account=visit.friends is not None and await visit.friends.has_account(),
        typed=typed,
        error=error,
        most=MAX_RECORD,
        largest_archive=archive.LARGEST,
        loaded=archive.Loaded._make(counts).words if "added" in visit.query else "",
    )


@routes.get("/history")
async def history_page(visit: Visit) -> Answer:
    return await _history(visit, page_number(visit.query))


@routes.get("/history/statistics")
async def more_statistics(visit: Visit) -> Answer:
    return page("history/parts/statistics.html", 200, **await _statistics(visit, COUNTED_AT_ONCE))


@routes.get("/home-screen")
async def home_screen(visit: Visit) -> Answer:
    return page("history/home_screen.html", largest_archive=archive.LARGEST)


@routes.post("/games")
async def open_record(visit: Visit) -> Answer:
    text = (await read_form(visit, _MOST_BYTES_A_CHARACTER * MAX_RECORD)).get("record", "")
    if len(text) > MAX_RECORD:
        raise Refusal(f"A record opened here can have {MAX_RECORD:,} characters.", "oversized")
    if "\n" not in text.strip() and (address := address_in(text)):
        return GoTo(address)
    visit.spend("records")
    try:
        require_utf8(text)
        record = await replaying(visit, text, partial(Record.parse, text))
    except RecordError as error:
        return await _history(visit, typed=text, error=str(error))
    return GoTo(f"/games/{await visit.library.keep_opened(record)}")


@routes.post("/games/{game_id}/delete")
async def delete_record(visit: Visit, game_id: str) -> Answer:
    """A record that has gone already is no mistake: the first reply may have been lost."""
    form = await read_form(visit)
    if game_id.isalnum():
        await visit.library.delete_opened(game_id)
    return back_to_list(form)


@routes.get("/games/{game_id}/record")
async def download_record(visit: Visit, game_id: str) -> Answer:
    stored, _ = await find_game(visit, game_id)
    return download(f"allfours-{stored.id}.txt", stored.text)


async def saved_file(visit: Visit, **besides: object) -> Answer:
    """The part that the address names. Nearly every file has only one."""
    part, kept = integer(visit.query.get("part", "1")), await visit.library.archive()
    is_long = len(kept.games) > _MANY_GAMES
    writing = partial(archive.write, kept, part, **besides)
    text = await (visit.compute if is_long else visit.aside)(writing)
    return download(archive.file_name(visit.host.clock.now(), part), text, "application/json")


@routes.get("/archive")
async def save_archive(visit: Visit) -> Answer:
    visit.spend("archives", _COST_OF_SAVING)
    return await saved_file(visit)


@routes.post("/archive")
async def load_archive(visit: Visit) -> Answer:
    body = await visit.body(_FORM_BYTES_A_BYTE * archive.LARGEST, "archives")
    file = await archive.read(body, visit.compute)
    tries = [item for item in file.saved if item.collection == saved.DAYS]
    others = [item for item in file.saved if item.collection != saved.DAYS]
    taken, differing, unfit = saved.arrivals(others, await visit.library.saved())
    taken += days.news_among(tries, await visit.library.tries())
    loaded = await visit.library.load(file._replace(saved=taken))
    return GoTo(f"/history?{loaded._replace(differing=differing, unfit=unfit).query}")


@routes.post("/saved")
async def save(visit: Visit) -> Answer:
    """Any page made after the time in the answer carries these changes."""
    body = await visit.body(MAX_SAVING)
    visit.spend("saving", len(body))
    try:
        changes = read_json(body)
        if not isinstance(changes, list) or len(changes) > MAX_SAVED_AT_ONCE:
            raise ValueError(f"send a list of at most {MAX_SAVED_AT_ONCE} items")
        items = list(map(saved.item_from, changes))
    except ValueError as error:
        raise Refusal(f"That could not be saved: {error}.") from None
    if any(item.collection == saved.SETUPS for item in items):
        raise Refusal("A set-up is saved by making a table with it.")
    if any(item.collection == saved.DAYS for item in items):
        raise Refusal("A day's deals are saved by playing them.")
    await visit.library.save(items)
    return data({"at": visit.host.clock.now()})
