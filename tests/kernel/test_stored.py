import numpy as np
import pytest

from allfours.kernel import cache
from allfours.kernel.stored import stored_array


@pytest.mark.parametrize("share_kept", [0, 0.01, 0.5, 0.99])
def test_a_table_is_worked_out_once_and_again_if_it_is_cut_short(share_kept, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    assert stored_array(b"rules", lambda: np.full(99, 1))[0] == 1
    assert stored_array(b"rules", lambda: np.full(99, 2))[0] == 1
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[: int(share_kept * file.stat().st_size)])
    assert stored_array(b"rules", lambda: np.full(99, 3))[0] == 3
    assert stored_array(b"other rules", lambda: np.full(99, 4))[0] == 4
