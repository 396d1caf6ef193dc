"""The lessons that lead to a first game."""

from typing import Final

from allfours.analysis.lessons.set_deals import Lesson, SetDeal, Step

_TRICKS = SetDeal(
    yours="KD 4D AS 6C AH 3H",
    theirs="7D 2D QC TC 8C 6H",
    turned="8H",
    you_deal=True,
    opening="stand, 7D",
    steps=(
        Step(
            "Each of you plays one card, and that is a trick. North led the 7♦, so you must "
            "follow with a diamond. The higher one wins: take it.",
            "KD",
            "The 4♦ is lower than the 7♦. Cards rank ace, king, queen, jack, ten, down to two.",
        ),
        Step(
            "You won, so you lead to the next trick. Try your A♠, the highest spade.",
            "AS",
            "You may lead any card, but lead the A♠ for now and see what happens to it.",
            then="6H, QC",
        ),
        Step(
            "North had no spade and played a heart. Hearts are trump in this deal, and any trump "
            "beats any other suit. Now a club is led, and you have one to follow with.",
            "6C",
            then="TC",
        ),
        Step(
            "Clubs again, and you have none left, so you may play any card. Win the trick.",
            "3H",
            {
                "4D": "A diamond cannot win a club trick. Your trumps wear a star.",
                "AH": "The A♥ would win it, but so does the 3♥. Keep the better trump.",
            },
        ),
    ),
    moral="Follow suit if you can. The highest trump wins the trick, or else the highest card of "
    "the suit led.",
)

_POINTS = SetDeal(
    yours="AH KH 8H TS 5C 4C",
    theirs="JH 3H AC 6S 9C KD",
    turned="5H",
    opening="stand",
    steps=(
        Step(
            "Tricks score nothing by themselves. A deal has four points, and the first is High, "
            "for holding the highest trump. Hearts are trump: lead yours.",
            "AH",
            {
                "KH, 8H": "That is a trump, but the ace is higher. Lead the A♥.",
                "TS, 5C, 4C": "That is not a trump: yours wear a star. Lead the A♥.",
            },
            then="3H",
        ),
        Step(
            "That 3♥ may be Low, the lowest trump dealt, which scores for whoever held it. Jack "
            "scores for whoever captures the J♥. North may have it: lead a trump that beats it.",
            "KH",
            {
                "8H": "The 8♥ is lower than the jack, so it would lose to it. Lead the K♥.",
                "TS, 5C, 4C": "Only a trump higher than the jack can capture it. Lead the K♥.",
            },
            then="JH",
        ),
        Step(
            "You caught the jack! Game goes to whoever captures the most pips: ten 10, ace 4, "
            "king 3, queen 2, jack 1. Give up the lead with your worst card.",
            "4C",
            {
                "TS": "Keep your 10♠ until it is sure to win. The 4♣ gives nothing away.",
                "8H": "The 8♥ is your last trump, so save it for later. Lead the 4♣.",
                "5C": "The 5♣ is as good. Lead the 4♣ for now.",
            },
            then="AC, 6S",
        ),
        Step(
            "North leads the 6♠, and you play last. Your 10♠ wins: bring its ten pips home.",
            "TS",
        ),
        Step("Nearly there. Lead your last trump.", "8H", "Lead the 8♥ first.", then="KD"),
        Step("Play your last card, and see the count.", "5C", then="9C"),
    ),
    moral="High, Jack and Game are yours. North held the lowest trump, so Low is North's even "
    "though you captured it. The first to seven points wins.",
)

_CALLS = (
    SetDeal(
        yours="AS JS 2S KD 7C 4H",
        theirs="9S QD 8D TC 5C 6H",
        turned="7S",
        steps=(
            Step(
                "The dealer turns up a card to offer its suit as trump. You may stand, which "
                "accepts it, or beg. You hold the A♠, J♠ and 2♠. Which will it be?",
                "stand",
                "With spades as trump you are sure of High and Low, and you hold the jack.",
            ),
        ),
        moral="With three or more trumps, stand, and usually with two. They take tricks, and "
        "they guard each other.",
    ),
    SetDeal(
        yours="AH JH 8C 6C 9D 4D KH 3H 7D",
        theirs="8S QD 5D TC 5C 6H 9C 2D 4S",
        turned="7S 9H",
        steps=(
            Step(
                "Spades are offered again, and this time you have none.",
                "beg",
                "Without a trump you can take neither High nor Low, and North might take all four.",
                then="run",
            ),
        ),
        moral="Begged, the dealer must give you a point or run the cards: three more each, and a "
        "new trump. North ran them, and hearts suit you far better.",
    ),
    SetDeal(
        yours="AD JD 2D KD 8C 5S",
        theirs="9S QH 8H TC 5C 6H",
        turned="7D",
        you_deal=True,
        opening="beg",
        steps=(
            Step(
                "Now you deal, and North begs. Give a point to keep diamonds as trump, or run the "
                "cards for another suit?",
                "give",
                "Your diamonds are sure of High and Low, and nearly sure of Jack. That is well "
                "worth one point.",
            ),
        ),
        moral="Give when your trumps are worth more than the point that it costs. Otherwise run.",
    ),
    SetDeal(
        yours="AC KH JH 3H 8D 5S",
        theirs="KC 9C 4C QD 7S 6H",
        turned="6C",
        steps=(
            Step(
                "A harder one. Clubs are offered at 0–0, and your only club is the ace. It is sure "
                "of High, but of nothing else. What might begging bring?",
                "beg",
                "One trump wins one trick. Beg: you get a point and keep your High, or else a new "
                "trump, which may be hearts.",
                then="give",
            ),
        ),
        moral="North gave, so you have a point, and High to come. Early in a game for two, beg "
        "with a single trump, even the ace or the two, unless it is the jack.",
    ),
)

_FINISH = (
    SetDeal(
        yours="AC 9D 7D 8S 5S 4H",
        theirs="JC 2C TD KD AS TH",
        turned="6C",
        scores=(6, 6),
        steps=(
            Step(
                "Six all, and seven wins. Points count in order: High, Low, Jack, Game. Your hand "
                "is poor, apart from one card.",
                "stand",
                "The A♣ is sure to be High, and High counts first. Begging could lose you that.",
            ),
            Step(
                "Nothing can stop you now. Lead the A♣ and watch the rest.",
                "AC",
                "Any card wins from here, but lead the A♣ to see how.",
                then="2C, 7D, TD, AS, 5S, TH, 4H, KD, 9D, JC, 8S",
            ),
        ),
        moral="North took three points to your one, and lost: High brought you to seven first.",
    ),
    SetDeal(
        yours="2S 9D 7D 8C 5C 4H",
        theirs="AS JS TD KD AC TH",
        turned="6S",
        scores=(6, 5),
        steps=(
            Step(
                "You lead by six to five, and your only trump is the 2♠. Count in order: can "
                "North get two points before you get one?",
                "stand",
                "The 2♠ is sure to be Low. Only High comes before it, and North needs two.",
            ),
        ),
        moral="High may bring North to six, but then your Low wins. Near the end, ask which point "
        "comes first.",
    ),
)

_BIDDING = (
    SetDeal(
        game="pitch",
        yours="9C 7D 5D 8H 6S 4S",
        theirs="AH KH 2H TC QS 3D",
        turned="",
        you_deal=True,
        opening="bid 2",
        steps=(
            Step(
                "In Pitch no card is turned. You bid how many of the four points you can take, and "
                "the high bidder chooses trump. North bids 2. Can you promise 3?",
                "pass",
                "You have no ace, two or jack. A bidder who falls short loses the whole bid.",
                then="trump H",
            ),
        ),
        moral="Pass with a weak hand. You still score whatever points you take.",
    ),
    SetDeal(
        game="pitch",
        yours="AS KS JS 2S 7D 4H",
        theirs="8S TD 8D 9H 5C 3C",
        turned="",
        you_deal=True,
        opening="bid 2",
        steps=(
            Step(
                "North bids 2 again. Count the points that your spades should take, and bid that.",
                "bid 3",
                {
                    "pass": "Passing lets North choose trump. With spades as trump you are sure of "
                    "High and Low, and nearly sure of Jack: bid 3.",
                    "bid 4": "High, Low and Jack should be yours, but Game may not be. You score "
                    "all that you take, so there is no need to bid more than 3.",
                },
            ),
            Step("The bid is yours. Name trump.", "trump S", "Your points are all in spades."),
            Step(
                "The bidder leads. Draw North's trumps with your best one.",
                "AS",
                {
                    "KS": "The K♠ is as good, since you hold the ace. Lead the A♠ for now.",
                    "JS, 2S": "A higher trump could take that. Nothing can beat the A♠.",
                    "7D, 4H": "That is not a trump, so it would not draw North's. Lead the A♠.",
                },
                then="8S, KS, 3C, JS, 5C, 7D, TD, 9H, 4H, 8D, 2S",
            ),
        ),
        moral="You bid 3 and made it. With only two points you would have been set back by 3.",
    ),
)

FIRST: Final = (
    Lesson("tricks", "Tricks and trumps", "Follow suit, and trump when you cannot.", (_TRICKS,)),
    Lesson("points", "High, Low, Jack and Game", "The four points of every deal.", (_POINTS,)),
    Lesson("begging", "Standing and begging", "How trump is settled.", _CALLS),
    Lesson("finish", "The close finish", "Why the order of the count matters.", _FINISH),
    Lesson("bidding", "Bidding for Pitch", "Promise points, and choose trump.", _BIDDING),
)
