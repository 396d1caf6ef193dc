"""The leaderboard and the profiles, which only a server with a lobby has."""

from sqlalchemy import Connection

from allfours.club.ratings.model import FAMILIES, family_named
from allfours.club.ratings.players import Player
from allfours.history.statistics import by_game
from allfours.log.errors import Refusal
from allfours.present.ratings.profile import Profile, change_in
from allfours.present.shared.finished_games import find_game, with_figures
from allfours.present.shared.replies import Answer, GoTo, page
from allfours.present.shared.routing import Routes
from allfours.present.shared.visit import read_form
from allfours.server.base import limits
from allfours.server.history.library import DatabaseLibrary
from allfours.server.ratings import leaderboard, profiles, rated_games
from allfours.server.ratings.leaderboard import Owner
from allfours.server.visit import ServerVisit

routes = Routes()
_COUNTED_WITH_PROFILE = 50


@routes.get("/leaderboard")
async def leaderboard_page(visit: ServerVisit) -> Answer:
    try:
        family = family_named(visit.query.get("family", FAMILIES[0]))
    except ValueError as error:
        raise Refusal(f"There is no such leaderboard: {error}.", "missing") from None
    visit.spend(limits.PROFILES)
    library = visit.library
    ranked, settling = await visit.database.read_slowly(leaderboard.leaders, family)
    return page(
        "ratings/leaderboard.html",
        families=FAMILIES,
        family=family,
        ranked=ranked,
        settling=settling,
        you=(await library.read(leaderboard.owner)).player,
        own=await library.read(rated_games.rating_of, family),
    )


@routes.get("/profile")
async def own_profile(visit: ServerVisit) -> Answer:
    return await _profile(visit, await visit.library.read(leaderboard.owner), is_own=True)


@routes.get("/players/{profile_id}")
async def public_profile(visit: ServerVisit, profile_id: str) -> Answer:
    is_id = profile_id.isascii() and profile_id.isalnum()
    owner = await visit.database.read(leaderboard.owner_of, profile_id) if is_id else None
    is_own = owner is not None and visit.visitor in owner.visitors
    if owner is None or not (is_own or owner.player.is_public):
        raise Refusal("There is no public profile at this address.", "missing")
    return await _profile(visit, owner, is_own)


async def _profile(visit: ServerVisit, owner: Owner, is_own: bool) -> Answer:
    def read(connection: Connection) -> tuple[Profile, dict[str, Player | None]]:
        profile = Profile(rated_games.games_of(connection, owner.ids), owner.ids)
        return profile, leaderboard.players_with(connection, profile.others)

    visit.spend(limits.PROFILES)
    profile, players = await visit.database.read_slowly(read)
    theirs = DatabaseLibrary(visit.database, owner.visitors[0])
    results, uncounted = await with_figures(
        visit, theirs, profile.among(await theirs.results()), _COUNTED_WITH_PROFILE
    )
    return page(
        "ratings/profile.html",
        player=owner.player,
        is_own=is_own,
        profile=profile,
        players=players,
        by_game=by_game(results),
        uncounted=uncounted,
    )


@routes.post("/profile/listing")
async def choose_listing(visit: ServerVisit) -> Answer:
    listed = (await read_form(visit)).get("listed")
    if listed not in ("yes", "no"):
        raise Refusal("Choose whether to be listed: yes or no.")
    visit.spend(limits.PROFILES)
    await visit.library.write(profiles.hide, listed == "no")
    return GoTo("/profile")


@routes.get("/games/{game_id}/rating")
async def change_of_rating(visit: ServerVisit, game_id: str) -> Answer:
    finished, _ = await find_game(visit, game_id)
    game = await visit.database.read(rated_games.game_with_id, game_id)
    shown = change_in(game, finished.seat)
    return page("ratings/parts/rating_change.html", 200, **shown)
