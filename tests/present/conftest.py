import pytest

from allfours import kernel


@pytest.fixture(params=["app", "server"])
def served(request):
    kernel.warm_up()
    return request.getfixturevalue("server") if request.param == "server" else None
