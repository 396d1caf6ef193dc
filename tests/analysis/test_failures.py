"""A fault in the coach costs a review one decision at most, and is logged without its values."""

import json

import pytest

from allfours import Record
from allfours.analysis import review
from allfours.analysis.advice import Advice
from allfours.analysis.habits import Judged
from allfours.present.review.review import next_job, progress
from tests.support import DATA, invoke

FILE = DATA / "seven-up.txt"
RECORD = Record.parse(FILE.read_text("utf-8"))
FIRST_LEAD = "AH"


def break_at_the_first_lead(monkeypatch, owner, name):
    sound = getattr(owner, name)

    def broken(subject, action, *more):
        view = getattr(subject, "view", subject)
        if action == FIRST_LEAD and not view.tricks and view.scores == RECORD.deals[0].scores:
            raise IndexError(" ".join(["held", *view.hand]))
        return sound(subject, action, *more)

    monkeypatch.setattr(owner, name, broken)


def on_the_page(seat):
    done = {}
    while job := next_job(RECORD, seat, done):
        done |= job.run()
    return progress(RECORD, (), seat, done)


@pytest.fixture(scope="module")
def whole():
    return review.review(RECORD).as_json()["decisions"]


@pytest.fixture(autouse=True)
def _is_logged(caplog):
    yield
    lines = [record.getMessage() for record in caplog.get_records("call")]
    assert lines
    for line in lines:
        assert line.startswith("the coach failed at deal 1, step 1\n")
        assert "in broken" in line
        assert line.endswith("\nIndexError")
        assert FIRST_LEAD not in line


def test_a_decision_that_cannot_be_weighed_is_left_out_and_owned_up_to(monkeypatch, whole):
    break_at_the_first_lead(monkeypatch, review, "weigh")
    seat = whole[1]["seat"]
    figures = json.loads(invoke("review", FILE, "--json").stdout)
    assert figures["unjudged"] == [{"deal": 1, "step": 1, "seat": seat}]
    assert figures["decisions"] == [whole[0], *whole[2:]]
    owned = "one turn that the coach failed to weigh"
    assert owned in " ".join(invoke("review", FILE).stdout.split())
    page = on_the_page(seat)
    assert [owned in deal["verdict"].lower() for deal in page["deals"]] == [True, False]
    assert page["review"]["ledger"]
    assert Judged(2, seat).further(RECORD.rules, RECORD.deals).is_whole


def test_a_decision_that_cannot_be_worded_keeps_its_figures(monkeypatch, whole):
    break_at_the_first_lead(monkeypatch, Advice, "judge")
    first, failed, *rest = json.loads(invoke("review", FILE, "--json").stdout)["decisions"]
    assert [first, failed | {"reason": whole[1]["reason"]}, *rest] == whole
    assert "could not put this one into words" in failed["reason"]
    assert "Luck: the hands" in invoke("review", FILE, "--all").stdout
    page = on_the_page(failed["seat"])
    assert failed["reason"] in [each["reason"] for each in page["deals"][0]["decisions"]]
    assert page["deals"][1]["decisions"]
