"""Deals and games between two policies, and the lessons that a learner draws from them.

Side 0 plays by `ours` and side 1 by `theirs`.
"""

import math
from typing import Final, NamedTuple

from allfours.kernel.call_features import call_move
from allfours.kernel.calls import deal
from allfours.kernel.compiling import Array, compiled, entry_point, inlined, lowest, size
from allfours.kernel.deep import CALLS, CARDS, is_card_choice
from allfours.kernel.deep_calls import CALL_MOVE, CALL_SITUATION, deep_call_situation
from allfours.kernel.deep_cards import CARD_MOVE, CARD_SITUATION, card_move, card_situation, look
from allfours.kernel.policy import hurry, is_decided, pick, rate, to_chances
from allfours.kernel.position import (
    COUNTED,
    NOBODY,
    Position,
    after,
    random_fraction,
    random_member,
    reseed,
    side_of,
)
from allfours.kernel.referee import legal_moves, make_move
from allfours.kernel.standing import point_lead, winning_chance

MOST_MOVES: Final = 24
"""More than the cards that any hand can hold."""
_LONG_HAND: Final = 8
_POINT: Final = 0.002
"""What a point counts for beside the chance of winning, so that a decided game is played well."""
_SURELY_TRIED: Final = 0.3
_WIDER_FOR_CALLS: Final = 4


class Choices(NamedTuple):
    """Decisions as the network sees them. Each has one situation and some of its moves."""

    counts: Array
    """How many situations and moves are filled in."""
    situations: Array
    moves: Array
    owners: Array
    """Each move's situation."""
    names: Array
    """Each move's number."""
    weights: Array
    targets: Array


class Method(NamedTuple):
    both_learn: bool
    exploration: float
    """How often a move is made at random, so that odd positions are learnt too."""
    focus: float
    """A move that is rated lower by this many points gets e times less weight."""


@entry_point
def study(
    starts: Array,
    worths: Array,
    ours: Array,
    theirs: Array,
    equity: Array,
    method: Method,
    calls: Choices,
    cards: Choices,
    trial: Array,
    scratch: Array,
) -> None:
    """Play these deals. At each choice, play out the likely moves on the same cards and note how
    each did, in points, of which one is worth `worths` at that deal's score."""
    chances, ratings, weights = scratch[0], scratch[1], scratch[2]
    # The deal's own chance is kept for its moves, so the one that is made always leads to `ahead`.
    dice, other, ahead = trial[0], trial[1], trial[2]
    for place in range(len(starts)):
        at, foreseen = starts[place], False
        reseed(dice, at)
        deal(at)
        while at.phase < COUNTED and not is_decided(at):
            legal, side = legal_moves(at), side_of(at, at.to_act)
            if size(legal) == 1:
                make_move(at, lowest(legal))
                continue
            networks, kind = theirs if side else ours, CARDS if is_card_choice(at) else CALLS
            notes, learns = cards if kind == CARDS else calls, method.both_learn or not side
            best, first = rate(at, legal, networks, chances), notes.counts[1]
            # Long hands are dear to play out and have many choices, so only some are studied.
            if (
                learns
                and random_fraction(dice) * at.hand_size**2 < _LONG_HAND**2
                and _has_room(notes)
            ):
                focus = method.focus * (1 if kind == CARDS else _WIDER_FOR_CALLS)
                sharpness = networks[kind].temperature / focus
                note(at, _worth_trying(dice, legal, best, chances, sharpness, weights), notes)
            to_chances(legal, best, chances, 1.0)
            move = pick(at, legal, chances)
            for row in range(first, notes.counts[1]):
                tried = notes.names[row]
                end = ahead if tried == move else other
                if tried != move or not foreseen:
                    trial[2 if tried == move else 1] = starts[place]
                    make_move(end, tried)
                    _finish(end, ours, theirs, ratings)
                    foreseen |= tried == move
                merit = winning_chance(end, side, equity) + _POINT * point_lead(end, side)
                notes.targets[row] = merit / worths[place]
                notes.weights[row] = max(weights[tried], _SURELY_TRIED)
            if learns and random_fraction(dice) < method.exploration:
                move, foreseen = random_member(dice, legal), False
            make_move(at, move)


@inlined
def _has_room(notes: Choices) -> bool:
    situations, moves = notes.counts[0], notes.counts[1]
    return bool(situations < len(notes.situations) and moves + MOST_MOVES <= len(notes.moves))


@inlined
def _worth_trying(
    dice: Position, legal: int, best: int, ratings: Array, sharpness: float, weights: Array
) -> int:
    """Poor moves are tried only now and then. Gives no moves if there is nothing to compare."""
    tried = 0
    while legal:
        move, legal = lowest(legal), legal & legal - 1
        weights[move] = math.exp(sharpness * (ratings[move] - ratings[best])) + 0.01
        tried |= (random_fraction(dice) * _SURELY_TRIED < weights[move]) << move
    return tried if size(tried) > 1 else 0


@compiled
def note(at: Position, moves: int, notes: Choices) -> None:
    if not moves:
        return
    cards, seen, owner = is_card_choice(at), look(at), notes.counts[0]
    if cards:
        _write(CARD_SITUATION, card_situation(at, seen), notes.situations[owner])
    else:
        _write(CALL_SITUATION, deep_call_situation(at), notes.situations[owner])
    notes.counts[0] += 1
    while moves:
        move, moves, row = lowest(moves), moves & moves - 1, notes.counts[1]
        if cards:
            _write(CARD_MOVE, card_move(at, seen, move), notes.moves[row])
        else:
            _write(CALL_MOVE, call_move(at, move), notes.moves[row])
        notes.owners[row], notes.names[row] = owner, move
        notes.counts[1] += 1


@inlined
def _write(firsts: Array, features: tuple[int, ...], rows: Array) -> None:
    for place, feature in enumerate(features):
        rows[place] = firsts[place] + feature


@entry_point
def note_choices(positions: Array, made: Array, calls: Choices, cards: Choices) -> None:
    """Note every legal move in each position, with a target of 1 for the one that was made."""
    for place in range(len(positions)):
        at = positions[place]
        notes = cards if is_card_choice(at) else calls
        first = notes.counts[1]
        note(at, legal_moves(at), notes)
        for row in range(first, notes.counts[1]):
            notes.targets[row] = notes.names[row] == made[place]


@entry_point
def play_deals(starts: Array, opening: Array, networks: Array, ratings: Array) -> None:
    """Each begins with the moves of `opening`, which must be legal in it."""
    for place in range(len(starts)):
        deal(starts[place])
        for move in opening:
            make_move(starts[place], move)
        _finish(starts[place], networks, networks, ratings)


@entry_point
def play_games(starts: Array, ours: Array, theirs: Array, table: Array, ratings: Array) -> None:
    """Play each game to its end in `table[0]`, and set its `winner`.

    Games that start with the same `random` get the same packs, whatever is played.
    """
    at = table[0]
    for place in range(len(starts)):
        game = starts[place]
        while game.winner == NOBODY:
            table[0] = starts[place]
            reseed(at, game)
            _shuffle(at)
            deal(at)
            _finish(at, ours, theirs, ratings)
            game.winner = at.winner
            game.dealer = after(at, at.dealer) if at.phase == COUNTED else at.dealer
            for side in range(at.sides):
                game.needs[side] = at.needs[side]


@inlined
def _shuffle(at: Position) -> None:
    for place in range(at.settled, 52):
        other = place + int(random_fraction(at) * (52 - place))
        at.pack[place], at.pack[other] = at.pack[other], at.pack[place]
    at.settled = 52


@compiled
def _finish(at: Position, ours: Array, theirs: Array, ratings: Array) -> None:
    while at.phase < COUNTED and not is_decided(at):
        legal = legal_moves(at)
        move = lowest(legal)
        if legal & legal - 1:
            if side_of(at, at.to_act):
                move = rate(at, legal, theirs, ratings)
            else:
                move = rate(at, legal, ours, ratings)
            to_chances(legal, move, ratings, 1.0)
            move = pick(at, legal, ratings)
        make_move(at, move)
    hurry(at)
