import gzip
import os
import random
import subprocess
import sys

import numpy as np
import pytest

from allfours.kernel.policy.weights import (
    FAMILIES,
    SHAPE,
    SHIPPED,
    WeightsFile,
    family,
    read_cached,
)
from tests.support import random_rules

BLANK = np.zeros(SHAPE, np.int16)


def test_the_shipped_weights_serve_all_rules_and_are_small_enough_for_a_phone():
    used = {family(random_rules(random.Random(seed))) for seed in range(200)}
    assert used == set(FAMILIES) == set(WeightsFile.read(SHIPPED).arrays)
    assert len(gzip.compress(SHIPPED.read_bytes())) < 2_000_000


def test_numpy_alone_reads_them():
    program = "import sys, allfours.kernel.policy.weights as w; w.read_cached(w.SHIPPED)"
    subprocess.run(
        [sys.executable, "-c", f"{program}; sys.exit('numba' in sys.modules)"], check=True
    )


def test_one_family_is_replaced_and_the_others_are_kept(tmp_path):
    shipped, path = read_cached(SHIPPED), tmp_path / "mine.npz"
    path.write_bytes(
        shipped.updated("bid-two", np.concatenate([BLANK + 1, BLANK + 2]), "a\ncommand").as_bytes()
    )
    read = WeightsFile.read(path)
    assert read.arrays["bid-two"].mean(axis=(1, 2, 3)).tolist() == [1, 1, 2, 2]
    assert read.command == "a\ncommand"
    assert (read.arrays["stock-two"] == shipped.arrays["stock-two"]).all()


@pytest.mark.parametrize("keep", [0, 100, 500_000])
def test_a_file_that_holds_no_weights_is_named(keep, tmp_path):
    (path := tmp_path / "cut.npz").write_bytes(SHIPPED.read_bytes()[:keep])
    with pytest.raises(ValueError, match=r"cut\.npz does not hold weights"):
        WeightsFile.read(path)


@pytest.mark.parametrize(
    "faulty",
    [
        {},
        *(
            {"stock-two": each}
            for each in (BLANK[:1], BLANK + 0.5, BLANK + 900, "text", np.array([print]))
        ),
    ],
)
def test_unusable_weights_are_refused_and_a_changed_file_is_read_again(faulty, tmp_path):
    others, path = {name: BLANK for name in FAMILIES if name != "stock-two"}, tmp_path / "mine.npz"
    np.savez(path, **others, **{"stock-two": BLANK})
    assert read_cached(path) is read_cached(path)
    np.savez(path, **others, **faulty)
    os.utime(path, (0, 0))  # Two writes may fall within one tick of the file system's clock.
    with pytest.raises(ValueError, match="does not hold weights"):
        read_cached(path)
