from collections import Counter
from hashlib import sha256

from allfours import PACK
from allfours.core.shuffling import shuffled, uniform


def test_every_card_is_as_likely_in_every_place():
    packs = 10_400
    seen = Counter(pair for n in range(packs) for pair in enumerate(shuffled(b"secret", n)))
    expected = packs / 52
    chi_square = (
        sum((seen[at, card] - expected) ** 2 for at in range(52) for card in PACK) / expected
    )
    # The statistic has mean 52 × 51 and a deviation near 73.
    assert abs(chi_square - 52 * 51) < 300


def test_a_hash_in_the_uneven_remainder_is_passed_over():
    # Under this limit, folding hashes would make the lowest third twice as likely as the others.
    limit = 3 * 2**254
    thirds = Counter(uniform(b"secret", str(n), limit) // 2**254 for n in range(3000))
    assert all(900 < count < 1100 for count in thirds.values())


def test_the_documented_method():
    order = int.from_bytes(sha256(b"7/pack/1/0").digest())
    assert shuffled(b"7", 1)[0] == PACK[order % 52]
