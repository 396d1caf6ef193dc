"""A visitor's own games: the list, replays, records, and the file that holds them all."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, TypeVar

from allfours.core.errors import RecordError
from allfours.core.fairness import commitment_to
from allfours.core.text.notation import require_utf8
from allfours.core.text.record import Record
from allfours.present import archive, saved
from allfours.present.afterwards.links import address_in
from allfours.present.history import MAX_RECORD, PAGE, StoredGame
from allfours.present.json import Json
from allfours.present.proof import shuffle_proof
from allfours.present.replay import open_scenes, replay_facts
from allfours.present.routes.replies import Answer, GoTo, data, download, page
from allfours.present.routes.routing import Routes, integer, page_number
from allfours.present.routes.visit import Library, Visit, read_form
from allfours.present.statistics import Result, Statistics, by_game, figures_in
from allfours.present.table.ending import as_stored
from allfours.table.errors import Refusal, StoreError

routes = Routes()
_Result = TypeVar("_Result")
_LONG_RECORD = 8000
"""Characters: some 30 deals."""
_MANY_GAMES = 200
_FORM_BYTES_A_BYTE = 3
_MOST_BYTES_A_CHARACTER = 3 * _FORM_BYTES_A_BYTE
"""A suit symbol in a form is three bytes, each written as three."""
_COST_OF_SAVING = 12_500_000
_COUNTED_WITH_PAGE, COUNTED_AT_ONCE = 3, 15


async def _replaying(visit: Visit, text: str, job: Callable[[], _Result]) -> _Result:
    """For a job that goes through all of that record."""
    return await (visit.compute if len(text) > _LONG_RECORD else visit.aside)(job)


@lru_cache(maxsize=32)
def _read_from(text: str) -> dict[object, Any]:
    """What has been worked out from a stored record, which never changes."""
    return {}


async def _kept(visit: Visit, text: str, name: object, job: Callable[[], _Result]) -> _Result:
    if name not in (known := _read_from(text)):
        known[name] = await _replaying(visit, text, job)
    result: _Result = known[name]
    return result


async def find_game(visit: Visit, game_id: str) -> tuple[StoredGame, Record]:
    stored = await visit.library.finished_game(game_id) if game_id.isalnum() else None
    if stored is None:
        raise Refusal("You have no finished game at this address.", "missing")
    return stored, await _kept(visit, stored.text, "record", partial(Record.parse, stored.text))


def sharing(visit: Visit) -> Json:
    """Where a link that is made here leads. In the app, the page knows that itself."""
    base = visit.friends.address() if visit.friends else ""
    return {"base": base or "", "reachable": base is not None}


async def with_figures(
    visit: Visit, library: Library, results: list[Result], most: int
) -> tuple[list[Result], int]:
    """Each game's figures take a replay, so a few more are worked out each time, and kept.

    Also gives the number of that library's results that still wait for theirs.
    """
    waiting = [place for place, result in enumerate(results) if result.awaits_figures]
    for place in waiting[-most:]:
        if stored := await library.finished_game((result := results[place]).id):
            counting = partial(figures_in, stored.text, result.seat)
            figures = await _replaying(visit, stored.text, counting)
            results[place] = result._replace(figures=figures)
    if waiting:
        with suppress(StoreError):
            await library.keep_figures([results[place] for place in waiting[-most:]])
    return results, len(waiting[:-most])


async def _statistics(visit: Visit, most: int) -> Json:
    library = visit.library
    results, uncounted = await with_figures(visit, library, await library.results(), most)
    return {"overall": Statistics(results), "by_game": by_game(results), "uncounted": uncounted}


async def _history(visit: Visit, number: int = 0, typed: str = "", error: str = "") -> Answer:
    games = await visit.library.recent(number)
    counts = [integer(visit.query.get(name, "0")) for name in archive.Loaded._fields]
    return page(
        "history.html",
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


def back_to_list(form: Mapping[str, str]) -> GoTo:
    """The page of games on which a row's button was pressed."""
    path, number = "/" if form.get("from") == "/" else "/history", page_number(form)
    return GoTo(f"{path}?page={number}" if number else path)


@routes.get("/history")
async def history_page(visit: Visit) -> Answer:
    return await _history(visit, page_number(visit.query))


@routes.get("/history/statistics")
async def more_statistics(visit: Visit) -> Answer:
    return page("parts/statistics.html", 200, **await _statistics(visit, COUNTED_AT_ONCE))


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
        record = await _replaying(visit, text, partial(Record.parse, text))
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


@routes.get("/games/{game_id}")
async def replay_page(visit: Visit, game_id: str) -> Answer:
    stored, record = await find_game(visit, game_id)
    facts = await _kept(visit, stored.text, stored.seat, partial(replay_facts, record, stored.seat))
    source = f"/games/{game_id}"
    return page("replay.html", 200, game_id=game_id, source=source, **facts, **sharing(visit))


@routes.get("/games/{game_id}/check")
async def check_page(visit: Visit, game_id: str) -> Answer:
    _, record = await find_game(visit, game_id)
    return page("fair_deal.html", game_id=game_id, rules=record.rules, proof=shuffle_proof(record))


@routes.get("/games/{game_id}/notes")
async def deal_notes(visit: Visit, game_id: str) -> Answer:
    """What this visitor's browsers noted during a game. It is given back only at the end."""
    _, record = await find_game(visit, game_id)
    if (proof := shuffle_proof(record)) is None:
        return data([])
    # From the secret and not the tag, which an opened record could copy from a game in play.
    return data(await visit.library.notes_on(commitment_to(proof["secret"])))


@routes.get("/games/{game_id}/record")
async def download_record(visit: Visit, game_id: str) -> Answer:
    stored, _ = await find_game(visit, game_id)
    return download(f"allfours-{stored.id}.txt", stored.text)


@routes.get("/games/{game_id}/deals/{number}")
async def deal_scenes(visit: Visit, game_id: str, number: str) -> Answer:
    stored, record = await find_game(visit, game_id)
    if not 1 <= (deal := integer(number)) <= len(record.deals):
        raise Refusal("The game has no such deal.", "missing")
    *scenes, last = await visit.aside(partial(open_scenes, record, deal, stored.seat))
    if last["result"]:
        last |= {"result": as_stored(last["result"], record, stored.seat, stored.outcome)}
    return data([*scenes, last])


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
    taken, differing, unfit = saved.arrivals(file.saved, await visit.library.saved())
    loaded = await visit.library.load(file._replace(saved=taken))
    return GoTo(f"/history?{loaded._replace(differing=differing, unfit=unfit).query}")
