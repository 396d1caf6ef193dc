"""The secret part of the organiser's link and of each table's."""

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
    seed = tournament.seeds.get(table, tournament.seeds[0])
    return hashlib.blake2b(str(table).encode(), key=seed.encode(), digest_size=12).hexdigest()


def is_organisers(tournament: Tournament, key: str) -> bool:
    return secrets.compare_digest(hash_of(key), tournament.key_hashes[-1])


def is_tables(tournament: Tournament, table: int, key: str) -> bool:
    return secrets.compare_digest(key.encode(), table_key(tournament, table).encode())
