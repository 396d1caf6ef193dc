"""Set deals and random games for tests."""

import random
import subprocess
import sys
from pathlib import Path

from hypothesis import strategies as st

from allfours import OPTIONS, PRESETS, Game, Rules, RulesError, View, imagine
from allfours.core.cards import parse_cards
from allfours.core.events import Dealt, Drew
from allfours.core.layout import Layout, completed
from allfours.core.text.notation import steps_of

DATA = Path(__file__).with_name("data")


def random_rules(rng, presets=None):
    """Any preset, with each option that applies changed some of the time."""
    preset = PRESETS[rng.choice(list(presets or PRESETS))]
    players = 2 if preset.trump == "stock" else rng.randint(2, 6)
    sides = rng.choice([n for n in range(2, 7) if players % n == 0])
    table = {"players": players, "sides": sides, "target": rng.choice([1, 3, 7, 11, 21])}
    options = {
        name: rng.choice(option.values_under(preset.trump))
        for name, option in OPTIONS.items()
        if preset.trump in option.methods
        and name not in table
        and rng.random() < (0.5 if option.always_written else 0.25)
    }
    while True:
        try:
            return Rules.preset(preset.name, **table, **options)
        except RulesError as clash:
            del options[next(name for name in reversed(clash.options) if name in options)]


def random_game(seed, actions=None, rules=None):
    """A game of random rules, after up to that many random actions."""
    rng = random.Random(seed)
    game = Game(rules or random_rules(rng), seed=seed)
    for _ in range(rng.randrange(130) if actions is None else actions):
        if game.to_act is not None:
            game.play(rng.choice(game.legal_actions))
    return game


def with_other_hidden_cards(game, seat, rng):
    """The same game as this seat sees it, with other cards wherever it could not see them."""
    decks, actions, rules = [], [], game.rules
    for end in game.deal_ends:
        twin = imagine(View.of(end, seat), rng=rng)
        dealt = [event for event in twin.events if isinstance(event, Dealt)]
        hands = [
            sum((each.cards for each in dealt if each.seat == who and each.source == "deal"), ())
            for who in range(rules.players)
        ]
        taken = sum((each.cards for each in dealt if each.source != "deal"), ())
        taken += tuple(event.card for event in twin.events if isinstance(event, Drew))
        layout = Layout(tuple(hands), View.of(twin, None).turned, taken + twin.stock)
        decks.append(layout.top_of_pack(rules, twin.dealer))
        calls, tricks = steps_of(twin.events)
        actions += calls + [card for trick in tricks for card in trick]
    first = game.record.deals[0]
    twin = Game(rules, dealer=first.dealer, scores=first.scores, decks=decks)
    for action in actions:
        twin.play(action)
    return twin


seeds = st.integers(0, 2**32)
games = seeds.map(random_game)


def set_deal(*hands, turned="", stock="", game="all-fours", dealer=None, scores=None, **options):
    """A game whose first deal gives these hands to seats 0, 1, … Seat 0 is eldest by default."""
    rules = Rules.preset(game, players=len(hands), **options)
    dealer = len(hands) - 1 if dealer is None else dealer
    layout = Layout(tuple(map(parse_cards, hands)), parse_cards(turned), parse_cards(stock))
    pack = completed(layout.top_of_pack(rules, dealer), rules.pack)
    return Game(rules, seed=0, dealer=dealer, scores=scores, decks=[pack])


def play(game, actions):
    """Take actions such as "stand, AH 2H" and return all that happened."""
    steps = []
    for part in actions.split(","):
        steps += [part] if part.split()[0] in ("bid", "trump", "discard") else part.split()
    return [event for step in steps for event in game.play(step)]


def allfours(*arguments, typed="", **options):
    """Run the command to its end."""
    command = [sys.executable, "-m", "allfours", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", **options)


def invoke(*arguments, typed=""):
    """The same in this process, which is far quicker: the kernel is loaded only once."""
    from typer.testing import CliRunner

    from allfours.cli import app

    result = CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)
    return subprocess.CompletedProcess(arguments, result.exit_code, result.stdout, result.stderr)


def chances_of(view, weights):
    """How often the network would take each legal action, with no search."""
    from allfours.kernel.policy.network import move_chances
    from allfours.kernel.rules.transcript import move_of, transcribe

    chances = move_chances(transcribe(view).trail[-1:], weights)[0]
    return {action: chances[move_of(action, view.rules)] for action in view.legal_actions}
