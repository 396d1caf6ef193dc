"""Saving and loading everything, in a browser."""

import json

from playwright.sync_api import expect

from tests.browser.scorekeeping import begin, scores, tap


def save(page):
    page.goto("/history")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save everything").click()
    return download.value.path()


def load(page, file):
    page.goto("/history")
    page.locator("#archive-file").set_input_files(file)
    return page.locator("[data-loaded]")


def keep_score(page, *names):
    page.goto("/score/sheet?game=all-fours")
    begin(page, *names)
    tap(page, "rest-0", "score-deal")
    return scores(page)


def test_score_sheets_travel_in_the_file_and_replace_no_other(visit):
    phone, tablet, busy = visit(), visit(), visit()
    kept = keep_score(phone, "Ann", "Bob")
    file = save(phone)
    assert json.loads(file.read_text("utf-8"))["sheets"][0]["sheet"]["names"] == ["Ann", "Bob"]
    expect(load(tablet, file)).to_contain_text("and 1 score sheet")
    tablet.goto("/score/sheet?game=all-fours")
    expect(tablet.locator("[data-score]")).to_have_count(2)
    assert scores(tablet) == kept != [0, 0]

    keep_score(busy, "Cy", "Di")
    expect(load(busy, file)).to_contain_text("left out 1 score sheet")
    busy.goto("/score")
    expect(busy.locator("#sheets")).to_contain_text("Cy v Di")


def test_a_refused_file_can_be_chosen_again(visit, tmp_path):
    page = visit("/history")
    (tmp_path / "empty.json").touch()
    page.locator("#archive-file").set_input_files(tmp_path / "empty.json")
    expect(page.locator("#archive-problem")).to_have_text("That file is empty.")
    expect(page.locator("#archive-file")).to_have_value("")
