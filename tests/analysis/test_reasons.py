import itertools
import random
import re
from collections import Counter

import pytest

from allfours import PRESETS, Game, Rules, View
from allfours.analysis.advice import Advice, advise
from allfours.analysis.reasons import study
from allfours.analysis.reasons.claims import Kind
from allfours.analysis.reasons.explaining import explain
from allfours.analysis.reasons.faults import Fault
from allfours.analysis.reasons.voice import Voice
from allfours.analysis.story import Story
from allfours.analysis.wording import often
from allfours.bots.search import ActionValue
from allfours.core.cards import Suit
from tests.analysis.claim_checks import CHECKS, Scene, worlds_of
from tests.support import play, random_rules, set_deal


def made_up_values(view, rng):
    """Figures of any kind, in any order: no claim about the cards may depend on them."""
    top = rng.choice([0.01, 0.4, 0.6, 0.98, 1])
    values = []
    for place, action in enumerate(rng.sample(view.legal_actions, len(view.legal_actions))):
        loss = top * rng.choice([0, 0.1]) if place else 0
        suits = [card.suit for card in view.hand if card.suit]
        values.append(
            ActionValue(
                *(action, top - loss, 0, loss, 0, *[0] * 5, rng.random(), 0, 0),
                taken=tuple(rng.random() for _ in view.rules.point_row),
                own_bid=rng.choice([0, 0.3, 1]),
                own_bid_made=rng.random(),
                own_suit=rng.choice(suits or list(Suit)),
                points_loss=place,
            )
        )
    return tuple(values)


def positions(seed):
    """One deal's calls and some of its cards, under a preset or any rules, at any score."""
    rng = random.Random(seed)
    rules = random_rules(rng) if seed % 2 else Rules.preset(list(PRESETS)[seed // 2 % len(PRESETS)])
    needs = [1, 2, 3, 8] + [0] * (rules.going_out == "bidder-only")
    scores = [max(0, rules.target - rng.choice(needs)) for _ in range(rules.sides)]
    game = Game(rules, seed=seed, scores=scores)
    while game.to_act is not None and game.deal_number == 1:
        state = game.state
        scoring = {point.card(state.trump) for point in rules.point_row} if state.trump else set()
        in_sight = {*game.legal_actions, *(play.card for play in state.trick)}
        if rng.random() < (0.5 if scoring & in_sight or not state.trump else 0.12):
            yield state
        legal = game.legal_actions
        game.play(rng.choice(legal[:3] if state.phase == "bid" and rng.random() < 0.9 else legal))


def sweep(seeds):
    """Checks every claim made for every action, and counts their kinds and the faults."""
    met = Counter()
    for seed in seeds:
        for place, state in enumerate(positions(seed)):
            view, rng = View.of(state, state.to_act), random.Random(f"{seed}/{place}")
            values, worlds = made_up_values(view, rng), worlds_of(state, 4)
            advice = Advice(view, values)
            for action in view.legal_actions:
                met[advice.fault(action)] += 1
                for reason in {explain(view, values, action), *advice.claims(action)}:
                    scene = Scene(view, worlds, values, reason)
                    said = Voice(view, listener=rng.randrange(view.rules.players)).say(reason)
                    assert re.fullmatch(r"[A-Z][^{}_]+[\w♣♦♥♠]\.", said), said
                    assert not re.search(r"\d\.\d|  | ,|None|zero|\b0 t", said), said
                    for claim in reason.claims:
                        met[claim.kind] += 1
                        try:
                            CHECKS[claim.kind](scene, claim)
                        except AssertionError as error:
                            error.add_note(f"{said}\n{claim}\n{view}")
                            raise
    return met


def test_every_claim_is_true_of_its_position():
    assert set(CHECKS) == set(Kind)
    met = sweep(range(52))
    assert len(set(Kind) - set(met)) < len(Kind) / 5
    assert len(set(Fault) - set(met)) < len(Fault) / 5


@pytest.mark.slow
def test_every_claim_is_true_in_many_more():
    assert len({*Kind, *Fault} - set(sweep(range(1000, 1600)))) <= 4


def hint(link):
    return advise(Story.read(dict(part.split("=") for part in link.split("&"))).view(), 0.5)


def test_a_jack_in_your_own_hand_is_not_one_to_go_after():
    stand = hint("dealer=North&score=6 5&cards=7C QC KC QH 3S JS&turned=5S")
    assert stand.reason.startswith("Stand: you hold the jack and three of spades, and your jack")
    give = hint("dealer=South&cards=7C QC AS QH 2S JS&turned=5S&actions=beg")
    assert give.reason.startswith(
        "Give: you hold the ace, jack and two of spades, and you are sure of High and Low."
    )


def test_a_first_lead_says_what_it_makes_trump():
    lead = hint("game=yorkshire&cards=AS 2S JS 4D 7H 9C")
    assert re.match(r"The .♠ makes spades trump.*\. You hold the ace, jack and two\.", lead.reason)


def test_a_bid_names_its_suit_and_how_often_it_is_made():
    bid = hint("game=setback&dealer=South&cards=AS JS KS 2S 7H 9C&actions=pass pass bid 3")
    assert bid.reason.startswith(
        "Bid 3 in spades: you hold the ace, king, jack and two, and you make it n"
    )


def test_far_behind_a_smudge_is_still_worse_than_a_pass_and_has_one_name():
    advice = hint(
        "game=setback&score=-30 20&cards=9S 7S 8H 6H 4D 5C&dealer=South&actions=bid 2 pass pass"
    )
    assert advice.best.chance < 0.01
    assert "bid 5" not in [value.action for value in advice.contenders]
    assert advice.fault("bid 5") is Fault.OVERBID
    said = f"{advice.verdict} {advice.judge('bid 5')}"
    assert "smudge" in said
    assert not re.search(r"%|\b5\b", said)


@pytest.mark.parametrize(
    ("hands", "actions", "wrong", "fault", "said"),
    [
        (
            ("JH 3H 9D 7D 8S 5S", "AH 2C TD KD AS TC"),
            "stand, AH",
            "JH",
            Fault.RISKED_POINT,
            "The J♥ puts your jack under North's A♥. "
            "The 3♥ gives nothing away and keeps your jack for a safer trick.",
        ),
        (
            ("AH 3H 9D 7D 8S 5S", "JH 2C TD KD AS TC"),
            "stand, JH",
            "3H",
            Fault.MISSED_CAPTURE,
            "The 3♥ lets North's jack get away. "
            "The A♥ hangs North's jack and banks five toward Game.",
        ),
        (
            ("TD 3D 9C 7C 8S 5S", "JH 2C 9D KD AS TC"),
            "stand, 9D",
            "3D",
            Fault.MISSED_TRICK,
            "The 3♦ lets an empty trick go. The 10♦ wins the trick and banks ten toward Game.",
        ),
    ],
)
def test_a_mistake_is_told_by_what_it_did_and_what_was_better(hands, actions, wrong, fault, said):
    game = set_deal(*hands, turned="6H", dealer=0)
    play(game, actions)
    advice = advise(game.view(0), 0.5)
    assert advice.judge(wrong).startswith(said)
    assert (advice.fault(wrong), advice.fault(advice.best.action)) == (fault, None)


def test_a_bot_speaks_of_itself_and_to_its_listener():
    hands = "AH 3H 9D 7D 8S 5S", "2H 2C TD KD AS TC", "JH 4C 5C 6C 7C 8C", "4H 2D 3D 4D 5D 6D"
    game = set_deal(*hands, turned="6H", game="trinidad")
    play(game, "stand, AH 2H")
    view = game.view(2)
    reason = explain(view, made_up_values(view, random.Random(0)), game.legal_actions[0])
    said = [Voice(view, listener=seat).say(reason).split(".")[0] for seat in (2, 0, 1)]
    assert [re.sub("trick|lift", "trick", each) for each in said] == [
        "The J♥ puts your jack safely on your partner's trick",
        "The J♥ puts my jack safely on your trick",
        "The J♥ puts my jack safely on my partner's trick",
    ]


def test_a_frequency_is_never_far_from_its_chance():
    assert [often(each) for each in (0, 0.26, 0.52, 0.81, 1)] == [
        "almost never",
        "one time in four",
        "half the time",
        "four times in five",
        "nearly every time",
    ]


def test_reasons_vary_and_carry_no_decimals():
    views = [
        view
        for game in ("all-fours", "trinidad", "setback")
        for view in itertools.islice(study.positions(Rules.preset(game), 0), 25)
    ]
    found = study.summary(advise(view, 0.02).reason for view in views)
    assert found["decimals"] <= study.MOST_DECIMALS
    assert found["share"] <= study.MOST_ALIKE


def test_the_study_sees_through_cards_seats_and_numbers():
    alike = [
        "The 10♦ beats North's 9♦ and banks ten. So it goes.",
        "The A♠ beats your partner's K♠ and banks 14.",
        "Pass: you net −0.74.",
    ]
    found = study.summary(alike)
    assert (found["share"], found["decimals"], found["wordings"]) == (2 / 3, 1 / 3, 2)
