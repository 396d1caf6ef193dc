"""Work that is done both natively and under Pyodide, so it imports only what both have."""

import gc
import itertools
import sys
import time

from allfours import PRESETS, Game, Rules, kernel
from allfours.analysis.hindsight import with_open_cards
from allfours.analysis.review import review
from allfours.bots import create

HOUSE_RULES = (Rules.preset(target=5, kick="jack"), Rules.preset("pitch", players=3, min_bid=2))
"""No table of a score's value comes with these, and each is worked out by another method."""


def processor_time():
    if sys.platform != "emscripten":
        return time.process_time()
    from js import process

    used = process.cpuUsage()
    return (used.user + used.system) / 1e6


def real_choices(rules):
    """Games between casual bots, each time that there is more than one thing to do."""
    for seed in itertools.count():
        game, bot = Game(rules, seed=seed), create("casual", seed)
        while game.to_act is not None:
            if len(game.legal_actions) > 1:
                yield game
            game.play(bot.choose(game.view(game.to_act)))


def choices(count, games=PRESETS):
    """For each game, the expert's move in that many positions, and the seconds that each took."""
    kernel.warm_up()
    found = {}
    for game in games:
        rules = Rules.preset(game) if game in PRESETS else game
        moves, seconds = [], []
        for seed, table in enumerate(itertools.islice(real_choices(rules), 0, 3 * count, 3)):
            view, began = table.view(table.to_act), processor_time()
            moves.append(create("expert", seed).choose(view))
            seconds.append(processor_time() - began)
        found[repr(rules)] = {"moves": moves, "seconds": seconds}
    return found


def tables_worked_out():
    """How many of the presets' tables did not come with the bundle."""
    from allfours.kernel.search.equity import precomputed, summary_name

    usual = [*map(Rules.preset, PRESETS), Rules.preset(players=5), Rules.preset("pitch", players=6)]
    return sum(summary_name(rules) not in precomputed for rules in usual)


def refusals():
    """The errors for arrays that the module would misread: by type, shape and layout."""
    import numpy as np

    from allfours.kernel.rules.transcript import undealt
    from allfours.kernel.search.equity import chances_at

    table, errors = np.ones((2, 46, 46)), []
    for wrong in (table.astype(int), table[0], table.transpose(0, 2, 1)):
        try:
            chances_at(undealt(Rules.preset(), 1), wrong)
        except TypeError as error:
            errors.append(str(error))
    return errors


def finished(rules, seed):
    game, bot = Game(rules, seed=seed), create("beginner", seed)
    while game.to_act is not None:
        game.play(bot.choose(game.view(game.to_act)))
    return game


def coaching():
    """A review, and what the solver makes of a lead."""
    game = finished(HOUSE_RULES[0], 1)
    state = next(state for state, *_ in game.replay() if state.phase.name == "PLAY")
    hindsight = with_open_cards(state, *state.hands[state.to_act][:2])
    return {"review": review(game.record).as_json(), "hindsight": hindsight}


def memory_in_use():
    """Bytes that Pyodide's allocator has handed out, and the size of its whole memory."""
    import ctypes

    import numpy as np
    import pyodide_js

    class Usage(ctypes.Structure):
        # With one array for these, the call gives back garbage under WebAssembly.
        _fields_ = [(f"word{index}", ctypes.c_size_t) for index in range(10)]

    mallinfo = ctypes.CDLL(None).mallinfo
    mallinfo.restype = Usage
    # Bounded caches would pass for a leak: fill NumPy's of small buffers, and empty Python's.
    for size in range(1, 1024):
        [np.empty(size, np.uint8) for _ in range(7)]
    sys._clear_internal_caches()
    gc.collect()
    return mallinfo().word7, pyodide_js._module.HEAPU8.length


def memory_taken_by(size):
    """What `memory_in_use` makes of that many bytes being held."""
    before, _ = memory_in_use()
    _held = bytearray(size)
    return memory_in_use()[0] - before


def memory_over(games):
    """After each game and its review."""
    sizes = []
    for seed in range(games):
        review(finished(Rules.preset(), seed).record)
        sizes.append(memory_in_use())
    return sizes
