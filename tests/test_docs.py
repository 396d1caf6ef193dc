"""The docs' examples run, their tables match the code, and their links lead somewhere."""

import importlib
import inspect
import pkgutil
import re
from pathlib import Path
from typing import get_args

import pytest

from allfours import OPTIONS, PRESETS, Record, Rules, View, events
from allfours.core.rules.options import spell

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MOST_WORDS = 23_000
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def test_the_librarys_examples_run(capsys):
    examples = "\n".join(blocks("docs/develop/library.md", "python"))
    exec(examples, {})
    result, count = capsys.readouterr().out.splitlines()
    assert "the game with" in result
    assert examples.endswith(f"# {count}\n")


def names_in(page):
    """Each dotted name in its code that begins with the package's, but for the names of files."""
    text = page.read_text(encoding="utf-8")
    for module, names in re.findall(r"^from (allfours[\w.]*) import ([\w, ]+)", text, re.M):
        yield from (f"{module}:{name.strip()}" for name in names.split(","))
    for name in re.findall(r"(?<![\w/.-])allfours(?:\.\w+)+", text):
        if not name.endswith((".db", ".conf", ".env", ".log")):
            yield name


@each_page
def test_every_name_can_be_imported(page):
    for name in names_in(page):
        if inspect.ismodule(pkgutil.resolve_name(name)) and ":" not in name:
            # Editors and type checkers find only a module that has a file of that name.
            assert importlib.import_module(name).__name__ == name


def test_the_events_that_the_manual_lists_are_in_the_module_that_it_names():
    text = (ROOT / "docs/develop/library.md").read_text(encoding="utf-8")
    module, listed = re.search(r"dataclasses\s+in\s+`(\S+)`:\s(.*?)\.", text, re.S).groups()
    imported = {}
    exec(f"from {module} import {', '.join(re.findall(r'`(.+?)`', listed))}", imported)
    assert set(get_args(events.Event)) <= {each for each in imported.values() if callable(each)}


def test_the_environments_examples_run(capsys):
    exec("\n".join(blocks("docs/develop/environments.md", "python")), {})
    assert "(1024, 917)" in capsys.readouterr().out


def test_the_manual_lists_the_observations_fields_in_order():
    from allfours.envs.encoding import OBSERVATION

    text = (
        (ROOT / "docs/develop/environments.md")
        .read_text(encoding="utf-8")
        .partition("| field |")[2]
    )
    rows = re.findall(r"^\| (`.*?) \|", text.partition("\n\n")[0], re.M)
    assert tuple(re.findall(r"`(\w+)`", " ".join(rows))) == OBSERVATION.names


def test_the_record_and_position_examples_read():
    record, position, exchanged = blocks("docs/develop/formats.md", "text")
    assert len(Record.parse(record).deals) == 2
    assert View.parse(position).legal_actions
    assert View.parse(exchanged).out == {1}


def preset_table():
    rows = [
        "| game | players | target | options that differ from `all-fours`, or for bids `pitch` |",
        "|---|---|---|---|",
    ]
    for name in PRESETS:
        rules = Rules.preset(name)
        base = Rules.preset("pitch" if rules.trump == "bid" and name != "pitch" else "all-fours")
        changes = [
            f"`{option}={spell(value)}`"
            for option, value in rules.options.items()
            if option not in ("players", "sides", "target")
            and (name == "all-fours" or base.options.get(option) != value)
        ]
        rows.append(f"| `{name}` | {rules.players} | {rules.target} | {', '.join(changes)} |")
    return "\n".join(rows)


def option_table():
    games = {"turn-up": "turning up", "first-lead": "Yorkshire", "bid": "bidding"}
    rows = ["| option | games | meaning |", "|---|---|---|"]
    for name, option in OPTIONS.items():
        where = "all" if "stock" in option.methods else ", ".join(map(games.get, option.methods))
        values = [f"`{spell(value)}`: {words}." for value, words in option.choices.items()]
        meaning = "<br>".join([option.explanation, *(values or [f"From {option.allowed}."])])
        rows.append(f"| `{name}` | {where} | {meaning} |")
    return "\n".join(rows)


@pytest.mark.parametrize("table", [preset_table, option_table])
def test_the_options_page_matches_the_code(table):
    assert table() in (ROOT / "docs/develop/options.md").read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def links_in(page):
    """The file and the anchor of each link within the project."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in links_in(page):
        assert target.exists()
        assert not anchor or anchor in anchors_in(target)


def test_the_index_leads_to_every_page():
    index = ROOT / "docs/README.md"
    assert set(PAGES) - {target for target, _ in links_in(index)} == {ROOT / "README.md", index}


def test_the_manual_is_short_enough():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in PAGES) <= MOST_WORDS


def test_each_part_of_verify_has_its_time():
    (parts,) = re.findall(r"^verify: (.*)", (ROOT / "Makefile").read_text("utf-8"), re.M)
    rows = re.findall(
        r"^\| `make (\S+)` \|.*\| \S.* \|$", prose(ROOT / "docs/develop/checks.md"), re.M
    )
    assert rows == parts.split()
