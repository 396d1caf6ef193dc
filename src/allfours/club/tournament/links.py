"""The secret part of the organiser's link, and of each table's and each entrant's."""

import hashlib
import secrets

from allfours.club.tournament.state import Tournament

KEY_PATTERN = "[0-9a-f]{32}"


def new_key() -> str:
    return secrets.token_hex(16)


def hash_of(key: str) -> str:
    """All that is stored of the organiser's."""
    return hashlib.sha256(f"organiser/{key}".encode()).hexdigest()


def table_key(tournament: Tournament, table: int) -> str:
    """It can be made again, since the organiser may print a card at any time."""
    return _derived(str(table), tournament.seeds.get(table, tournament.seeds[0]))


def entrant_key(tournament: Tournament, entrant: int) -> str:
    seed = tournament.entrant_seeds.get(entrant, tournament.seeds[0])
    return _derived(f"entrant/{entrant}", seed)


def _derived(whose: str, seed: str) -> str:
    return hashlib.blake2b(whose.encode(), key=seed.encode(), digest_size=12).hexdigest()


def is_organisers(tournament: Tournament, key: str) -> bool:
    return secrets.compare_digest(hash_of(key), tournament.key_hashes[-1])


def is_tables(tournament: Tournament, table: int, key: str) -> bool:
    return secrets.compare_digest(key.encode(), table_key(tournament, table).encode())


def is_entrants(tournament: Tournament, entrant: int, key: str) -> bool:
    is_right = secrets.compare_digest(key.encode(), entrant_key(tournament, entrant).encode())
    return is_right and entrant in range(len(tournament.names))
