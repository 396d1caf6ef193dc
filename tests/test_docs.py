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
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_python_examples_run(page, capsys):
    exec("\n".join(blocks(page, "python")), {})
    assert re.search("the (game|bullseye) with", capsys.readouterr().out)


def names_in(page):
    """Each dotted name in its code that begins with the package's, but for the names of files."""
    text = page.read_text(encoding="utf-8")
    for module, names in re.findall(r"^from (allfours[\w.]*) import ([\w, ]+)", text, re.M):
        yield from (f"{module}:{name.strip()}" for name in names.split(","))
    for name in re.findall(r"(?<![\w/.-])allfours(?:\.\w+)+", text):
        if not name.endswith((".db", ".conf", ".env", ".log")):
            yield name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_name_can_be_imported(page):
    for name in names_in(page):
        if inspect.ismodule(pkgutil.resolve_name(name)) and ":" not in name:
            # Editors and type checkers find only a module that has a file of that name.
            assert importlib.import_module(name).__name__ == name


def test_the_events_that_the_manual_lists_are_in_the_module_that_it_names():
    text = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    module, listed = re.search(r"dataclasses in `(\S+)`: (.*?)\.", text, re.S).groups()
    imported = {}
    exec(f"from {module} import {', '.join(re.findall(r'`(.+?)`', listed))}", imported)
    assert set(get_args(events.Event)) <= {each for each in imported.values() if callable(each)}


def test_the_scorekeepers_example_runs(capsys):
    (example,) = blocks("docs/scorekeeper.md", "python")
    exec(example, {})
    assert example.endswith(f"# {capsys.readouterr().out}")


def test_the_environments_examples_run(capsys):
    exec("\n".join(blocks("docs/research.md", "python")), {})
    assert "(1024, 917)" in capsys.readouterr().out


def test_the_manual_lists_the_observations_fields_in_order():
    from allfours.envs.encoding import OBSERVATION

    text = (ROOT / "docs/research.md").read_text(encoding="utf-8").partition("| field |")[2]
    rows = re.findall(r"^\| (`.*?) \|", text.partition("\n\n")[0], re.M)
    assert tuple(re.findall(r"`(\w+)`", " ".join(rows))) == OBSERVATION.names


def test_the_record_and_position_examples_read():
    record, position, exchanged = blocks("docs/records.md", "text")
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
def test_the_rules_page_matches_the_code(table):
    assert table() in (ROOT / "docs/rules.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
